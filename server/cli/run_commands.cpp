#include "core/office/payouts/bank_details.h"
#include "core/office/payouts/results.h"
#include "core/office/payouts/run_file.h"
#include "core/office/payouts/runs.h"
#include "core/office/payouts/showing.h"
#include "core/store/bank/lines.h"
#include "core/store/payouts/runs.h"
#include "core/tables/output_file.h"
#include "server/cli/command.h"

#include <iostream>

namespace counterfoil::cli {
namespace {

RunId runIn(const Invocation& call) {
    return RunId(call.integer("ID").value());
}

office::RunChoice runChoiceIn(const Invocation& call) {
    office::RunChoice choice{call.name<AccountName>("--account")};
    for (const std::string& code : call.texts("--except")) {
        choice.except.emplace_back(code);
    }
    return choice;
}

std::string gatheringInWords(const office::Gathering& gathering, const BookInfo& book) {
    const auto money = [&](Money amount) { return formatMoney(amount, book.currency); };
    const PayoutRun& run = gathering.run;
    std::string text = "count " + std::to_string(run.count) + ", amount " + money(run.amount) + "\nThe account " +
                       run.account.value + " holds " + money(gathering.bankBalance) + " by the book";
    text += gathering.inOtherRuns > Money() ? ", of which other runs will take " + money(gathering.inOtherRuns) : "";
    text += run.amount > gathering.bankBalance - gathering.inOtherRuns ? ". That is not enough." : ".";
    for (const auto& [merchant, payee, amount] : gathering.newPayees) {
        text.append("\nNew payee: ").append(merchant.value).append(", ").append(money(amount)).append(" to ");
        text.append(payee.shown()).append(", set at ").append(book.zone.format(payee.changedAt));
    }
    for (const auto& [payout, cause, detail] : gathering.leftOut) {
        text.append("\nLeft out: ").append(payout.merchantCode.value).append(" ").append(payout.key.name.value);
        text.append(", ").append(money(payout.amount)).append(", ").append(cause).append(". ").append(detail.english());
    }
    return text;
}

json::object wholeGathering(const office::Gathering& gathering, const BookInfo& book) {
    return office::showGathering(gathering, book.currency, std::numeric_limits<std::size_t>::max());
}

int runRunPreview(Invocation& call) {
    const office::SealingKey key = call.sealingKey();
    const office::Gathering gathering = call.book().read([&](store::Snapshot& snapshot) {
        return office::gatherPayouts(snapshot.db, snapshot.book, key, runChoiceIn(call));
    });
    const BookInfo& book = call.book().info();
    call.print(wholeGathering(gathering, book),
               gatheringInWords(gathering, book) + (gathering.paused ? "\nA restore has paused payouts." : ""));
    return 0;
}

int runRunCreate(Invocation& call) {
    const office::SealingKey key = call.sealingKey();
    const BookInfo& book = call.book().info();
    const office::Gathering gathering = call.perform([&](const office::Deed& deed) {
        office::Gathering gathered = office::gatherPayouts(deed.db(), book, key, runChoiceIn(call));
        if (!gathered.payouts.empty()) {
            gathered.run = office::approveRun(deed, gathered);
        }
        return gathered;
    });
    json::object shown = wholeGathering(gathering, book);
    if (gathering.payouts.empty()) {
        // No run was made, but the causes are still wanted.
        call.print(shown, gatheringInWords(gathering, book));
        office::requireApprovable(gathering);
    }
    const json::object run = office::showRun(gathering.run, book.currency);
    shown.insert(run.begin(), run.end());
    call.print(shown, "id " + std::to_string(gathering.run.id.value) + ", " + gatheringInWords(gathering, book));
    return 0;
}

int runRunExport(Invocation& call) {
    const office::SealingKey key = call.sealingKey();
    const RunFormat format = office::parseRunFormat(call.text("--format").value());
    // Opened first, since a run whose save has been noted can no longer be cancelled.
    const std::string path = call.outputFile();
    tables::OutputFile file(path);
    std::optional<RunSave> before;
    PayoutRun run;
    const RunSave save = call.perform([&](const office::Deed& deed) {
        run = store::requireRun(deed.db(), runIn(call));
        before = run.lastSave;
        return run.lastSave.emplace(office::noteSave(deed, key, run.id, format, std::nullopt));
    });
    file.write(office::runFile(call.book(), call.actor(), key, run.id, save.number));
    file.commit();

    const BookInfo& book = call.book().info();
    json::object shown = office::showRun(run, book.currency);
    shown["saves"] = save.number;
    if (before) {
        shown["saved_before"] = {{"at", formatInstant(before->at)}, {"by", before->by}};
        std::cerr << "This run's file was saved before, last at " << book.zone.format(before->at) << " by "
                  << before->by << ". A bank that gets it twice may pay it twice.\n";
    }
    call.print(shown, "Wrote " + std::to_string(run.count) + " payouts of " + formatMoney(run.amount, book.currency) +
                          " to " + path + ".");
    return 0;
}

int runRunCancel(Invocation& call) {
    const PayoutRun run = call.perform(office::cancelRun, runIn(call));
    call.print(office::showRun(run, call.book().info().currency), "It is cancelled. Its payouts wait for another run.");
    return 0;
}

template <office::PayoutEnd End>
int runRunResults(Invocation& call) {
    std::vector<Seq> except;
    for (const std::string& text : call.texts("--except")) {
        const auto seq = parseInteger(text);
        if (!seq) {
            throw Failure(Code::InvalidRequest, "--except must be a payout's seq, not " + quote(text) + ".");
        }
        except.emplace_back(*seq);
    }
    const office::PayoutResult each{.end = End,
                                    .date = call.date("--date"),
                                    .bankReference = call.text("--reference").value(),
                                    .memo = call.text("--memo").value_or("")};
    const std::vector<Voucher> vouchers = call.perform([&](const office::Deed& deed) {
        std::vector<office::PayoutResult> results;
        for (const BankPayout& payout : office::stillWaitingIn(deed.db(), deed.group.book(), runIn(call), except)) {
            results.emplace_back(each).payout = payout.seq;
        }
        return office::enterResults(deed, results, std::nullopt);
    });
    Money amount;
    for (const Voucher& voucher : vouchers) {
        amount += voucher.amount;
    }
    call.print({{"id", runIn(call).value}, {"count", vouchers.size()}, {"amount", amount.minor()}},
               "Booked " + std::to_string(vouchers.size()) + " results, for " +
                   formatMoney(amount, call.book().info().currency) + ".");
    return 0;
}

/// HEADING=FIELD, or HEADING=text:WORDS
SheetColumn sheetColumnOf(const std::string& typed) {
    const std::size_t equals = typed.find('=');
    if (equals == std::string::npos) {
        throw Failure(Code::InvalidRequest, "--column must be HEADING=FIELD, not " + quote(typed) + ".");
    }
    const std::size_t colon = std::min(typed.find(':', equals), typed.size());
    return {typed.substr(0, equals), parseSheetField(typed.substr(equals + 1, colon - equals - 1)),
            colon < typed.size() ? typed.substr(colon + 1) : ""};
}

int runRunSheet(Invocation& call) {
    BankSheet sheet{parseSheetFile(call.text("--file").value_or("xlsx"))};
    std::ranges::transform(call.texts("--column"), std::back_inserter(sheet.columns), sheetColumnOf);
    call.perform(office::setBankSheet, call.name<AccountName>("--account"), sheet);
    call.print(toJson(sheet), "`--format sheet` now writes " + sheet.shown() + ".");
    return 0;
}

int runRunResume(Invocation& call) {
    const std::size_t unbooked = call.perform([](const office::Deed& deed) {
        office::resumePayouts(deed);
        return store::unmatchedDebitReferences(deed.db()).size();
    });
    call.print(
        {{"paused", false}, {"debits_not_booked", unbooked}},
        "Runs can be made, and schedules ask for payouts." +
            (unbooked == 0
                 ? ""
                 : " The bank has debited " + std::to_string(unbooked) +
                       " that are not booked, so their merchants' balances are too high: see `report bank-lines`."));
    return 0;
}

} // namespace

void addRunCommands(Commands& commands) {
    using enum Option::Use;
    const Option id{"ID", "", "The run's id", Required};
    const Option account{"--account", "NAME", "The platform's account that pays [bank]"};
    const std::vector<Option> gathering{account, {"--except", "CODE", "A merchant to leave out", Repeated}};
    const std::vector<Option> results{
        id,
        {"--date", "DATE", "The bank's date", Required},
        {"--reference", "TEXT", "The bank's reference", Required},
        {"--memo", "TEXT", "Kept with each voucher, where its merchant can read it"},
        {"--except", "SEQ", "A payout to leave waiting, as `report run-payouts --search ID` shows it", Repeated}};
    std::string fields;
    for (const std::string_view field : storedWords<SheetField>) {
        fields.append(fields.empty() ? "" : ", ").append(field);
    }
    commands.insert(
        commands.end(),
        {{"payout-run", "Pay waiting payouts through one file for the bank; `report payout-runs` lists the runs"},
         {"payout-run preview", "Show what a run would take, and change nothing", gathering, runRunPreview},
         {"payout-run create", "Fix a run of every waiting payout that can be paid", gathering, runRunCreate},
         {"payout-run export",
          "Write a run's file, which is the same each time",
          {id,
           {"--format", "FORMAT", "pain.001, xlsx, csv, or sheet for the columns arranged for the bank", Required},
           {"--out", "FILE", "It holds the payees' whole account numbers", Required}},
          runRunExport},
         {"payout-run cancel", "Free the payouts of a run whose file has never been saved", {id}, runRunCancel},
         {"payout-run confirm", "The bank has paid all of a run that still waits", results,
          runRunResults<office::PayoutEnd::Paid>},
         {"payout-run fail", "The bank has refused them; the money goes back to the merchants", results,
          runRunResults<office::PayoutEnd::Failed>},
         {"payout-run sheet",
          "Arrange the columns in which a bank takes payments",
          {account,
           {"--file", "TYPE", "xlsx or csv [xlsx]"},
           {"--column", "HEADING=FIELD", "In order. FIELD is one of " + fields + ":WORDS", Repeated}},
          runRunSheet},
         {"payout-run resume", "After a restore, once the book has been held against the bank", {}, runRunResume}});
}

} // namespace counterfoil::cli
