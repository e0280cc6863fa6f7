#include "core/reports/bank_reconciliation.h"

#include "core/reports/bank_position.h"
#include "core/reports/papers/bank_reconciliation_sheet.h"
#include "core/reports/report.h"
#include "core/store/bank/statements.h"
#include "core/store/ledger/kept_messages.h"

namespace counterfoil::reports {
namespace {

/// Under each heading. The rest are summed in one row.
constexpr std::size_t mostItemsListed = 1000;

using Part = ReconciliationHeading::Part;

Part partOf(const BankLine& line) {
    return {
        line.date, line.number(),
        Message::verbatim(line.counterparty + (line.counterparty.empty() || line.memo.empty() ? "" : " ") + line.memo),
        std::abs(line.amount.minor()), line.id};
}

Part partOf(const BankEntry& entry) {
    return {entry.date,
            entry.voucherNo,
            entry.memo.empty() ? Message::word(Word(entry.kind)) : Message::verbatim(entry.memo),
            std::abs(entry.amount.minor()),
            std::nullopt,
            entry.seq};
}

/// A heading says whether to add or subtract, so its figures have no sign.
template <class Item>
ReconciliationHeading headingOver(std::string_view word, const std::vector<Item>& items, bool in) {
    ReconciliationHeading heading{.item = word, .count = 0};
    WideSum unlisted = 0;
    for (const Item& item : items) {
        if ((item.amount > Money()) != in) {
            continue;
        }
        ++*heading.count;
        heading.amount += std::abs(item.amount.minor());
        if (heading.parts.size() < mostItemsListed) {
            heading.parts.push_back(partOf(item));
        } else {
            unlisted += std::abs(item.amount.minor());
        }
    }
    if (unlisted != 0) {
        heading.parts.push_back(
            {.memo = Message::of("%1 more", *heading.count - std::ssize(heading.parts)), .amount = unlisted});
    }
    return heading;
}

void restoreMemos(store::Connection& db, std::vector<Part>& parts) {
    std::vector<Seq> seqs;
    for (const Part& part : parts) {
        if (part.voucher) {
            seqs.push_back(*part.voucher);
        }
    }
    const store::KeptMessages kept(db, seqs);
    for (Part& part : parts) {
        if (part.voucher && part.memo.isVerbatim()) {
            part.memo = kept.memo(*part.voucher, part.memo.english());
        }
    }
}

/// One page holds it all.
store::Page<Row> bankReconciliationPage(store::Snapshot& snapshot, const Filter& filter) {
    const BankReconciliation whole = bankReconciliationOf(snapshot, filter);
    const Currency currency = whole.account.currency;
    const std::string code(currency.code());
    const std::string& account = whole.account.key.name.value;
    store::Page<Row> page;
    for (const auto& [side, headings] : {std::pair("book_side", &whole.book), {"bank_side", &whole.bank}}) {
        for (const ReconciliationHeading& heading : *headings) {
            page.rows.push_back({side,
                                 std::string(heading.item),
                                 Amount(heading.amount, currency),
                                 cellOf(heading.count),
                                 cellOf(heading.date),
                                 {},
                                 cellOf(heading.note),
                                 {},
                                 {},
                                 {},
                                 account,
                                 code});
            for (const Part& part : heading.parts) {
                page.rows.push_back({side,
                                     "",
                                     {},
                                     {},
                                     cellOf(part.date),
                                     part.reference,
                                     cellOf(part.memo),
                                     Amount(part.amount, currency),
                                     part.line ? Cell(part.line->value) : Cell(),
                                     part.voucher ? Cell(part.voucher->value) : Cell(),
                                     account,
                                     code});
            }
        }
    }
    return page;
}

} // namespace

BankReconciliation bankReconciliationOf(store::Snapshot& snapshot, const Filter& filter) {
    const Date day = filter.to.value_or(snapshot.today());
    const BankPosition position = bankPositionOf(snapshot, store::requireBankAccount(snapshot.db, filter.account), day);
    BankReconciliation whole{position.account, day, {{"book_balance", position.book, day}}};
    if (!position.statedUpTo) {
        whole.book.front().note = Message::of("No statement of this account reaches back to this day.");
        return whole;
    }
    whole.book.push_back(headingOver("bank_received", position.lines, true));
    whole.book.push_back(headingOver("bank_paid", position.lines, false));
    if (position.openingDifference() != 0) {
        whole.book.push_back(
            {"opening_difference", position.openingDifference(), position.firstDay, explainOpening(position)});
    }
    for (const StatementGap& gap : position.gaps) {
        whole.book.push_back(
            {"statement_gap", gap.amount.value_or(0), gap.before, explainGap(gap, position.account.currency)});
    }
    whole.book.push_back({"adjusted_balance", position.adjustedBook(), day});

    whole.bank = {{"bank_balance", position.bank, position.statedUpTo},
                  headingOver("book_received", position.entries, true),
                  headingOver("book_paid", position.entries, false)};
    if (!position.bankIsStated) {
        whole.bank.front().note = Message::of(
            "No statement has balances, so this is the book's opening balance with the bank's lines since.");
    } else if (position.statedUpTo < day) {
        whole.bank.front().note = Message::of("The last statement ends on %1.", *position.statedUpTo);
    }
    for (ReconciliationHeading& heading : whole.bank) {
        restoreMemos(snapshot.db, heading.parts);
    }
    if (const WideSum left = position.adjustedBook() - position.adjustedBank(); left != 0) {
        whole.bank.push_back({"unexplained", left, day});
    }
    whole.bank.push_back({"adjusted_balance", position.adjustedBank(), day});
    return whole;
}

extern const Report bankReconciliationReport{
    .name = "bank-reconciliation",
    .title = "Bank reconciliation",
    .readers = Permission::Read,
    .criteria = {"account", "to"},
    .columns = {column::identifying(column::word("side")), column::identifying(column::word("item")),
                column::amount("amount"), column::integer("count"), column::date("date"), column::id("reference"),
                column::text("memo"), column::amount("item_amount"), column::identifying(column::serial("bank_line")),
                column::identifying(column::serial("seq")), column::account("account"), column::id("currency")},
    .page = bankReconciliationPage,
    .paper = papers::bankReconciliationSheet};

} // namespace counterfoil::reports
