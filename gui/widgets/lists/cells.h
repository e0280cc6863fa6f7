#pragma once

#include "core/values/table.h"
#include "gui/client/json.h"
#include "gui/client/session.h"
#include "gui/widgets/look/theme.h"

#include <QString>

namespace counterfoil::gui {

inline bool isNumber(const Column& column) {
    return column.type == ColumnType::Amount || column.type == ColumnType::Integer;
}

/// Keeps a number in a table apart from the text of the next column.
inline constexpr const char* numberMargin = "\u00A0\u00A0";

/// 1,234.50
QString showNumber(WideSum units, int decimals = 0);
/// 1,234.50 CNY
QString showMoney(const Amount& amount);
/// Empty if it has none.
QString showName(const Nameable& thing, const Session& session);
/// Tea House (tea)
QString showNamed(const Nameable& thing, const Session& session);
/// An order number, which the platform may have made.
QString showVoucherKey(std::string_view orderNo);
/// A cell on one line, as the screen shows it.
QString showCell(const Cell& cell, const Column& column, const Session& session);
/// The same for a cell of a row. Only the row tells whose an account is.
QString showCell(const Row& row, const std::vector<Column>& columns, std::size_t at, const Session& session);
/// All of a cell's text, with its line breaks. Empty for a word, number or time.
QString fullTextOf(const Cell& cell, const Column& column, const Session& session);
/// A cell for pasting into a spreadsheet: no grouping, and never a formula.
QString copyCell(const Cell& cell, const Column& column, const Session& session);
Tone toneOfCell(const Cell& cell, const Column& column);

/// A column whose cells are found in JSON objects, under its name unless a pointer is given.
struct JsonColumn {
    std::string name;
    ColumnType type = ColumnType::Id;
    Shown shown = Shown::Plain;
    std::string pointer;

    Column column() const { return {name, type, shown}; }
};

/// A JSON value as a cell of that type. Throws if it is none.
Cell cellOf(const QJsonValue& value, ColumnType type, Currency currency);
/// Amounts are in the object's own `currency` or, if it has none, in the one given. Text that has a message beside it
/// is that message.
Cell cellIn(const QJsonValue& object, const JsonColumn& column, Currency currency);
/// A column that none of the objects has is left out.
Table tableOf(const QJsonArray& objects, std::vector<JsonColumn> columns, Currency currency);
/// Captions and values for Facts.
std::vector<std::pair<QString, QString>> factsOf(const QJsonValue& object, const std::vector<JsonColumn>& columns,
                                                 const Session& session);
Currency currencyIn(const QJsonValue& object, Currency otherwise);

} // namespace counterfoil::gui
