#include "core/reports/bank_position.h"
#include "core/reports/ledger_month.h"
#include "core/reports/report.h"
#include "core/store/bank/lines.h"
#include "core/store/bank/matches.h"
#include "core/store/bank/statements.h"

#include <algorithm>

namespace counterfoil::reports {
namespace {

store::Page<Row> bankLinesPage(store::Snapshot& snapshot, const Filter& filter) {
    store::Connection& db = snapshot.db;
    const auto only = filter.account ? std::optional(store::requireBankAccount(db, filter.account).id) : std::nullopt;
    store::Page<BankLine> page = store::listBankLines(db, only, filter);
    std::vector<BankLineId> matches;
    for (const BankLine& line : page.rows) {
        if (line.match) {
            matches.push_back(*line.match);
        }
    }
    const auto vouchers = store::vouchersOfMatches(db, matches);
    const auto accounts = platformAccounts(db);
    return rowsOf(std::move(page), [&](const BankLine& line) -> Row {
        const Account& account = accounts.at(line.account);
        const auto matched = line.match ? vouchers.find(*line.match) : vouchers.end();
        const bool any = matched != vouchers.end();
        return {line.date,
                Amount(line.amount, account.currency),
                std::string(wordOf(line.state)),
                line.reference,
                line.counterparty,
                line.memo,
                line.balance ? Cell(Amount(*line.balance, account.currency)) : Cell(),
                line.bankReference,
                line.id.value,
                account.key.name.value,
                std::string(account.currency.code()),
                std::string(line.lead ? wordOf(line.lead->kind) : ""),
                line.lead ? line.lead->subject : "",
                cellOf(line.note),
                any ? Cell(matched->second.first.value) : Cell(),
                any ? matched->second.voucherNo : "",
                any ? Cell(matched->second.count) : Cell(),
                line.matchedBy};
    });
}

Row rowOfBankStatement(store::Connection& db, const BankStatement& statement, const StatementRun& run) {
    std::vector<StatementSpan> spans;
    std::ranges::copy_if(run.spans(), std::back_inserter(spans),
                         [&](const StatementSpan& span) { return span.statement == statement.id; });
    const StatementSpan& first = spans.front();
    const StatementSpan& last = spans.back();
    std::vector<Message> gaps;
    for (const StatementGap& gap : run.gaps()) {
        if (gap.before >= first.first && gap.before <= last.last && gaps.size() < 10) {
            gaps.push_back(explainGap(gap, statement.currency));
        }
    }
    const store::LineCounts counts = store::countLines(db, statement.id);
    return {statement.id.value,
            statement.accountName.value,
            first.first,
            last.last,
            std::string(statement.currency.code()),
            first.balances ? Cell(Amount(first.balances->opening, statement.currency)) : Cell(),
            last.balances ? Cell(Amount(last.balances->closing, statement.currency)) : Cell(),
            counts.lines,
            counts.matched(),
            counts.unmatched,
            gaps.empty() ? Cell() : Cell(Message::list(std::move(gaps), " ")),
            statement.fileName,
            std::string(wordOf(statement.layout)),
            statement.actor,
            statement.at,
            toHex(statement.digest)};
}

store::Page<Row> bankStatementsPage(store::Snapshot& snapshot, const Filter& filter) {
    std::map<AccountId, StatementRun> runs;
    return rowsOf(store::listStatements(snapshot.db, filter), [&](const BankStatement& statement) {
        return rowOfBankStatement(snapshot.db, statement,
                                  runs.try_emplace(statement.account, snapshot.db, statement.account).first->second);
    });
}

} // namespace

extern const Report bankLinesReport{
    "bank-lines",
    "Bank lines",
    Permission::Read,
    {"account", "from", "to", "state", "search", "min_amount", "max_amount", "descending"},
    {column::date("date"), column::totalled(column::amount("amount")), column::toned("state"), column::id("reference"),
     column::text("counterparty"), column::text("memo"), column::amount("balance"), column::id("bank_reference"),
     column::sortable(column::identifying(column::serial("id"))), column::account("account"), column::id("currency"),
     column::word("taken_for"), column::id("subject"), column::text("suggestion"), column::serial("seq"),
     column::id("voucher_no"), column::integer("vouchers"), column::user("matched_by")},
    bankLinesPage,
    wordsOf<BankLineState>()};

extern const Report bankStatementsReport{
    "bank-statements",
    "Bank statements",
    Permission::Read,
    {"account", "from", "to", "descending"},
    {column::sortable(column::identifying(column::serial("id"))), column::account("account"), column::date("from"),
     column::date("to"), column::id("currency"), column::amount("opening"), column::amount("closing"),
     column::integer("lines"), column::integer("matched"), column::integer("unmatched"), column::text("gap"),
     column::text("file_name"), column::word("layout"), column::user("imported_by"), column::instant("imported_at"),
     column::id("sha256")},
    bankStatementsPage};

} // namespace counterfoil::reports
