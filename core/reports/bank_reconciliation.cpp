// The 银行存款余额调节表: each balance, adjusted by what only the other side has.

#include "core/reports/bank_position.h"
#include "core/reports/report.h"
#include "core/store/bank/statements.h"
#include "core/store/ledger/kept_messages.h"

#include <algorithm>

namespace counterfoil::reports {
namespace {

/// Under each heading. The rest are summed in one row.
constexpr std::size_t mostItemsListed = 1000;

class ReconciliationRows {
public:
    ReconciliationRows(store::Connection& db, BankPosition position) : db_(db), position_(std::move(position)) {}

    std::vector<Row> make() {
        heading("book_balance", position_.book, position_.day);
        if (!position_.statedUpTo) {
            rows_.back()[Memo] = Message::of("No statement of this account reaches back to this day.");
            return std::move(rows_);
        }
        items("bank_received", position_.lines, true);
        items("bank_paid", position_.lines, false);
        if (position_.openingDifference() != 0) {
            heading("opening_difference", position_.openingDifference(), position_.firstDay, explainOpening(position_));
        }
        for (const StatementGap& gap : position_.gaps) {
            heading("statement_gap", gap.amount.value_or(0), gap.before, explainGap(gap, position_.account.currency));
        }
        heading("adjusted_balance", position_.adjustedBook(), position_.day);

        side_ = "bank_side";
        heading("bank_balance", position_.bank, position_.statedUpTo,
                position_.bankIsStated ? Message()
                                       : Message::of("No statement has balances, so this is the book's opening balance "
                                                     "with the bank's lines since."));
        items("book_received", position_.entries, true);
        items("book_paid", position_.entries, false);
        heading("adjusted_balance", position_.adjustedBank(), position_.day);
        if (const WideSum left = position_.adjustedBank() - position_.adjustedBook(); left != 0) {
            heading("unexplained", left, position_.day);
        }
        return std::move(rows_);
    }

private:
    /// Places in a row.
    enum : std::size_t { Count = 3, Day, Reference, Memo, ItemAmount, LineId, VoucherSeq };

    Amount amount(WideSum sum) const { return {sum, position_.account.currency}; }

    Row& addRow(std::string item, Cell sum) {
        return rows_.emplace_back(Row{side_,
                                      std::move(item),
                                      std::move(sum),
                                      {},
                                      {},
                                      {},
                                      {},
                                      {},
                                      {},
                                      {},
                                      position_.account.key.name.value,
                                      std::string(position_.account.currency.code())});
    }

    void heading(std::string item, WideSum sum, std::optional<Date> date, const Message& memo = {}) {
        Row& row = addRow(std::move(item), amount(sum));
        row[Day] = cellOf(date);
        row[Memo] = memo.empty() ? Cell() : Cell(memo);
    }

    static void describe(Row& row, const BankLine& line, const store::KeptMessages& /*kept*/) {
        row[Reference] = line.number();
        row[Memo] = line.counterparty + (line.counterparty.empty() || line.memo.empty() ? "" : " ") + line.memo;
        row[LineId] = line.id.value;
    }

    static void describe(Row& row, const BankEntry& entry, const store::KeptMessages& kept) {
        row[Reference] = entry.voucherNo;
        row[Memo] =
            entry.memo.empty() ? Cell(Message::word(Word(entry.kind))) : cellOf(kept.memo(entry.seq, entry.memo));
        row[VoucherSeq] = entry.seq.value;
    }

    /// A heading says whether to add or subtract, so its figures have no sign.
    template <class Item>
    void items(std::string item, const std::vector<Item>& all, bool in) {
        std::vector<Item> listed;
        std::int64_t count = 0;
        WideSum sum = 0;
        for (const Item& one : all) {
            if ((one.amount > Money()) == in) {
                ++count;
                sum += std::abs(one.amount.minor());
                if (listed.size() < mostItemsListed) {
                    listed.push_back(one);
                }
            }
        }
        addRow(std::move(item), amount(sum))[Count] = count;
        const store::KeptMessages kept = keptFor(listed);
        for (const Item& one : listed) {
            Row& row = addRow("", {});
            row[Day] = one.date;
            row[ItemAmount] = amount(std::abs(one.amount.minor()));
            describe(row, one, kept);
            sum -= std::abs(one.amount.minor());
        }
        if (count > std::ssize(listed)) {
            Row& row = addRow("", {});
            row[Memo] = Message::of("%1 more", count - std::ssize(listed));
            row[ItemAmount] = amount(sum);
        }
    }

    store::KeptMessages keptFor(const std::vector<BankEntry>& entries) const {
        return store::KeptMessages::ofMemos(db_, entries);
    }
    store::KeptMessages keptFor(const std::vector<BankLine>& /*lines*/) const { return {db_, {}}; }

    store::Connection& db_;
    BankPosition position_;
    std::string side_ = "book_side";
    std::vector<Row> rows_;
};

/// One page holds it all.
store::Page<Row> bankReconciliationPage(store::Snapshot& snapshot, const Filter& filter) {
    const Account account = store::requireBankAccount(snapshot.db, filter.account);
    return {ReconciliationRows(snapshot.db, bankPositionOf(snapshot, account, filter.to.value_or(snapshot.today())))
                .make()};
}

} // namespace

extern const Report bankReconciliationReport{
    "bank-reconciliation",
    "Bank reconciliation",
    Permission::Read,
    {"account", "to"},
    {column::identifying(column::word("side")), column::identifying(column::word("item")), column::amount("amount"),
     column::integer("count"), column::date("date"), column::id("reference"), column::text("memo"),
     column::amount("item_amount"), column::identifying(column::serial("bank_line")),
     column::identifying(column::serial("seq")), column::account("account"), column::id("currency")},
    bankReconciliationPage};

} // namespace counterfoil::reports
