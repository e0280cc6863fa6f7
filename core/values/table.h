#pragma once

#include "core/values/message.h"
#include "core/values/money.h"
#include "core/values/names.h"
#include "core/values/time.h"

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace counterfoil {

/// What a column's cells hold, which tells each format and screen how to show them.
enum class ColumnType {
    Text,    ///< std::string written by people: never a formula or markup
    Id,      ///< std::string that stays text even when it looks like a number
    Word,    ///< std::string from a fixed set, such as a kind or state, which screens translate
    Integer, ///< std::int64_t
    Amount,
    Date,
    Instant,
};

/// What people are shown for a column's cells, where its type does not say it all.
enum class Shown {
    Plain,
    Debit,       ///< Amount: blank if zero
    Credit,      ///< Amount: blank if zero
    Balance,     ///< Amount of credits less debits: Dr or Cr, with no sign
    Limit,       ///< Amount: an empty cell is "unlimited"
    Serial,      ///< Integer that is a name, and is not grouped
    Change,      ///< Integer with its sign, even a plus
    BasisPoints, ///< Integer: 60 is 0.60%
    Merchant,    ///< Id: the empty code is the platform
    Account,     ///< Id: of the row's merchant, unless the row has none or its Owner is the platform
    User,        ///< Id: "(operator)" is whoever ran a command on the server
    Toned,       ///< Word in the colour of its meaning, as a state is
    Details,     ///< Text that is a JSON object: see Column::members
    Owner,       ///< Word: `platform` or `merchant`, whose the row's account is
    LedgerCode,  ///< Id in the general ledger's chart
    VoucherKey,  ///< Id: an order number, which the platform may have made
    Title,       ///< Text that is a name, which every format puts in the language asked for
};

/// Which part of a journal entry a column holds, for a format that writes entries rather than rows.
enum class EntryPart { None, Seq, Date, VoucherNo, Merchant, OrderNo, Kind, Account, Owner, Debit, Credit, Memo };
inline constexpr auto entryParts = static_cast<std::size_t>(EntryPart::Memo);

struct Column {
    std::string name;
    ColumnType type = ColumnType::Text;
    Shown shown = Shown::Plain;
    /// An index lets the report be ordered by this column.
    bool sortable = false;
    /// Formats with room for totals sum this column, per currency.
    bool totalled = false;
    /// For Shown::Details: the members, at any depth, that are more than plain text, integers or truths.
    std::vector<Column> members;
    /// For words that have a sense of their own here: a month that is `closed` is not an order that is. A vocabulary
    /// is asked for SENSE/word first.
    std::string sense;
    /// With the other such columns, it tells a row from the rest.
    bool identifies = false;
    /// Not sent to the desk.
    EntryPart part = EntryPart::None;

    friend bool operator==(const Column&, const Column&) = default;
};

/// std::monostate is an empty cell, allowed in any column. A Message, which the server wrote, can stand for a string.
using Cell = std::variant<std::monostate, std::string, std::int64_t, Amount, Date, Instant, Message>;
using Row = std::vector<Cell>;

/// One page of a report.
struct Table {
    std::vector<Column> columns;
    std::vector<Row> rows;
    /// Pass as Filter::after for the next page; empty on the last one.
    std::optional<std::string> next;
    /// Of what its cells hold.
    Names names;
    /// For a search that is not at its end: how much of the book it has covered, in percent.
    std::optional<int> searched;

    friend bool operator==(const Table&, const Table&) = default;
};

/// The merchant, account, user or general-ledger code that a cell holds, if its column says that it holds one.
std::optional<Nameable> nameableIn(const Row& row, const std::vector<Column>& columns, std::size_t at);
/// The same for every cell, each once.
std::vector<Nameable> nameablesIn(const std::vector<Row>& rows, const std::vector<Column>& columns);

/// Reads a page as the staff API sends it: `columns`, `rows` whose cells are in English, `next`, and `messages`, which
/// has [row, column, message] for each cell that is one. Throws std::runtime_error if it is no table.
Table tableFromWire(const QJsonValue& wire);
/// As they are spelt on the wire.
std::string_view wordOf(ColumnType type);
std::string_view wordOf(Shown shown);

/// The sums of the totalled columns, one row per currency.
class Totals {
public:
    void add(const std::vector<Column>& columns, const Row& row);
    /// Each row is as wide as the table, and empty in the other columns.
    const std::map<Currency, Row>& byCurrency() const { return rows_; }

private:
    std::map<Currency, Row> rows_;
};

/// A cell as people read it: amounts as decimals, instants on the zone's clock, messages in English.
std::string cellText(const Cell& cell, const Zone& zone);
/// Whether a spreadsheet would run the text instead of showing it.
bool readsAsFormula(std::string_view cell);

} // namespace counterfoil
