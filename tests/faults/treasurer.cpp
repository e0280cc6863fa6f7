#include "tests/faults/treasurer.h"

#include "tests/faults/waiting.h"

namespace counterfoil::faults {

void Treasurer::act() {
    proposeRun();
    sendRuns();
    importStatement();
}

void Treasurer::finish() {
    sendRuns();
    if (!site_.bank.payments().empty()) {
        test::writeFile(site_.book->scratch("statement.csv"), site_.bank.statement());
        site_.book->run({"bank", "import", site_.book->scratch("statement.csv"), "--account", Bank::account});
    }
}

/// A freeze or a result may have come between, and then it is rejected.
void Treasurer::decide(const json::value& proposal) {
    const std::string path = "/proposals/" + json::serialize(proposal);
    if (!approver_.submit(path + "/approve").done) {
        approver_.submit(path + "/reject", R"({"reason":"It has changed."})");
    }
}

void Treasurer::proposeRun() {
    const auto [done, answer, hasStragglers] =
        clerk_.submit("/payout-runs", json::serialize(json::object{{"account", Bank::account}}));
    // A refusal names the proposal that a straggler has made.
    if (const json::value* proposal = answer.if_contains("proposal")) {
        decide(done ? proposal->at("id") : *proposal);
    }
}

void Treasurer::sendRuns() {
    for (const json::object& row : clerk_.rows("payout-runs?after=" + std::to_string(dealtWith_))) {
        const std::string run = "/payout-runs/" + json::serialize(row.at("id"));
        const std::int64_t saves = row.at("saves").as_int64();
        if (const auto file = saveFile(run, saves)) {
            if (saveFile(run, saves + 1).value_or(*file) != *file) {
                throw std::runtime_error("The file of " + run + " has changed.");
            }
            site_.bank.pay(*file);
        } else if (!clerk_.submit(run + "/cancel").done) {
            return;
        }
        dealtWith_ = row.at("id").as_int64();
    }
}

std::optional<std::string> Treasurer::saveFile(const std::string& run, std::int64_t saves) {
    const json::object save{{"format", "pain.001"}, {"saves", saves}};
    return clerk_.submit(run + "/saves", json::serialize(save)).done
               ? clerk_.fetch(run + "/saves/" + std::to_string(saves + 1))
               : std::nullopt;
}

/// Each overlaps the one before. What a fault keeps from being booked is left for the last.
void Treasurer::importStatement() {
    const std::size_t paid = site_.bank.payments().size();
    if (paid == statedUpTo_) {
        return;
    }
    const json::object started =
        clerk_.insist(std::string("/bank-statements?file_name=statement.csv&account=") + Bank::account,
                      site_.bank.statement(statedUpTo_ - std::min<std::size_t>(statedUpTo_, 2)));
    std::optional<json::object> task;
    waitUntil("a statement is read", [&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        task = clerk_.find("/tasks/" + json::serialize(started.at("id")));
        return !task || site_.board.abandoned || !isAmong(task->at("state").as_string(), {"queued", "running"});
    });
    statedUpTo_ = paid;
    if (task && task->at("state") == "done" && task->at("result").as_object().contains("proposal_id")) {
        decide(task->at("result").at("proposal_id"));
    }
}

} // namespace counterfoil::faults
