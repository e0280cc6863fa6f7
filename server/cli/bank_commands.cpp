#include "core/office/bank/booking.h"
#include "core/office/bank/matches.h"
#include "core/office/bank/statements.h"
#include "server/cli/command.h"
#include "server/cli/meter.h"

namespace counterfoil::cli {
namespace {

int printStatement(Invocation& call, const office::StatementResult& result) {
    const json::object shown = office::toJson(result);
    std::string text =
        "Statement " + std::to_string(result.statement.id.value) + " of " + result.statement.accountName.value;
    const auto addCount = [&](std::string_view count) {
        text.append("\n").append(count).append(": ").append(json::serialize(shown.at(count)));
    };
    for (const std::string_view count : {"lines", "matched", "unmatched"}) {
        addCount(count);
    }
    for (const std::string_view count : {"added", "passed_over", "other_statements", "gaps"}) {
        if (shown.at(count) != 0) {
            addCount(count);
        }
    }
    for (const Message& warning : result.warnings) {
        text.append("\n").append(warning.english());
    }
    const bool clean = result.counts.unmatched == 0;
    call.print(shown,
               text +
                   (clean ? "" : "\n`counterfoil report bank-lines --state unmatched` lists them, with suggestions."));
    return clean ? 0 : 2;
}

int runBankImport(Invocation& call) {
    const std::filesystem::path path = call.text("FILE").value();
    const office::StatementOrder order{call.name<AccountName>("--account"), path, path.filename(),
                                       call.text("--encoding"), call.texts("--ignore-column")};
    return printStatement(call, office::importStatement(call.book(), call.actor(), order, Meter().progress()));
}

int runBankRematch(Invocation& call) {
    return printStatement(
        call, office::matchStatement(call.book(), call.actor(), StatementId(call.integer("STATEMENT").value())));
}

int runBankWithdraw(Invocation& call) {
    const json::object done =
        office::performLong(call.book(), call.actor(), office::withdrawStatement,
                            StatementId(call.integer("STATEMENT").value()), call.text("--note").value());
    call.print(done,
               "The statement is withdrawn.\nLines removed: " + json::serialize(done.at("lines_removed")) +
                   "\nEntries that stay in the book, now unmatched: " + json::serialize(done.at("entries_unmatched")));
    return 0;
}

int runBankMatch(Invocation& call) {
    std::vector<BankLineId> lines{BankLineId(call.integer("LINE").value())};
    for (const std::string& other : call.texts("--line")) {
        const auto id = parseInteger(other);
        if (!id) {
            throw Failure(Code::InvalidRequest, "--line must be a whole number, not " + quote(other) + ".");
        }
        lines.emplace_back(*id);
    }
    call.print(office::performLong(call.book(), call.actor(), office::matchByHand, lines, call.texts("--voucher")),
               "Matched.");
    return 0;
}

int runBankUnmatch(Invocation& call) {
    call.print(
        office::performLong(call.book(), call.actor(), office::undoMatch, BankLineId(call.integer("LINE").value())),
        "The match is undone. Its vouchers stay in the book.");
    return 0;
}

std::optional<Lead> leadInOptions(const Invocation& call) {
    using enum LeadKind;
    std::optional<Lead> lead;
    for (const auto& [option, kind] : {std::pair("--account", Account),
                                       {"--payout", Payout},
                                       {"--returned", Return},
                                       {"--run", Run},
                                       {"--channel", Settlement}}) {
        if (const auto subject = call.text(option)) {
            if (lead) {
                throw Failure(Code::InvalidRequest,
                              "Give one of --account, --payout, --returned, --run and --channel.");
            }
            lead = {kind, *subject};
        }
    }
    if (const auto merchant = call.text("--merchant")) {
        if (!lead || lead->kind != Account) {
            throw Failure(Code::InvalidRequest, "--merchant goes with --account.");
        }
        lead->subject.insert(0, *merchant + '/');
    }
    return lead;
}

int runBankBook(Invocation& call) {
    const BankLineId id(call.integer("LINE").value());
    const auto named = leadInOptions(call);
    const json::object done = office::performLong(call.book(), call.actor(), [&](const office::LongDeed& longDeed) {
        const Lead lead = office::lockLineToBook(longDeed.db(), id, named).lead.value();
        if (lead.kind == LeadKind::Voucher) {
            return office::matchByHand(longDeed, {id}, {lead.subject});
        }
        return longDeed.finish(Permission::Prepare, [&](const office::Deed& deed) {
            return office::bookLine(deed, id, lead, call.text("--memo").value_or(""));
        });
    });
    call.print(done, "Line " + std::to_string(id.value) + " is matched.");
    return 0;
}

} // namespace

void addBankCommands(Commands& commands) {
    using enum Option::Use;
    const Option statement{"STATEMENT", "", "Its id in `report bank-statements`", Required};
    const Option line{"LINE", "", "Its id in `report bank-lines`", Required};
    commands.insert(
        commands.end(),
        {{"bank", "Reconcile the platform's bank accounts; `report bank-reconciliation` explains what differs"},
         {"bank import",
          "Read a bank statement, match its lines and book what they prove; exit 2 if any is unmatched",
          {{"FILE", "", "camt.053, CSV or xlsx", Required},
           {"--account", "NAME", "The platform's account whose statement it is [bank]"},
           {"--encoding", "NAME", "Of a CSV file, such as GB18030 [UTF-8]"},
           {"--ignore-column", "NAME", "A column that does not matter", Repeated}},
          runBankImport},
         {"bank rematch", "Match a statement's open lines with the book as it is now", {statement}, runBankRematch},
         {"bank withdraw",
          "Take back a wrong statement; vouchers that were booked from it stay",
          {statement, {"--note", "TEXT", "Why", Required}},
          runBankWithdraw},
         {"bank book",
          "Book a line as is suggested, or as one option says, and match it",
          {line,
           {"--account", "NAME", "The other side of a new voucher: the platform's, or with --merchant that merchant's"},
           {"--merchant", "CODE", "Whose account that is"},
           {"--payout", "SEQ", "The payout that it pays"},
           {"--returned", "SEQ", "The payout that has come back"},
           {"--run", "ID", "The payout run whose single debit it is"},
           {"--channel", "NAME", "The channel whose settlement it is"},
           {"--memo", "TEXT", "Of a new voucher [the line's own words]"}},
          runBankBook},
         {"bank match",
          "Match lines with vouchers that are on the bank account already",
          {line,
           {"--voucher", "VOUCHER", "Its voucher_no or seq", Repeated},
           {"--line", "LINE", "A further line of the same match", Repeated}},
          runBankMatch},
         {"bank unmatch", "Undo a line's match; its vouchers stay", {line}, runBankUnmatch}});
}

} // namespace counterfoil::cli
