#include "core/values/table.h"

#include "core/values/mention.h"
#include "core/values/words.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QVariant>

#include <set>
#include <stdexcept>

namespace counterfoil {
namespace {

constexpr std::array<std::string_view, 7> columnTypeNames{"text", "id", "word", "integer", "amount", "date", "instant"};
constexpr std::array<std::string_view, 17> shownNames{
    "plain",   "debit", "credit", "balance", "limit", "serial",  "change",      "basis_points", "merchant",
    "account", "user",  "toned",  "details", "owner", "gl_code", "voucher_key", "title"};

struct CellToText {
    const Zone& zone;

    std::string operator()(std::monostate /*empty*/) const { return {}; }
    std::string operator()(const std::string& text) const { return text; }
    std::string operator()(const Message& message) const { return message.english(); }
    std::string operator()(std::int64_t number) const { return std::to_string(number); }
    std::string operator()(const Amount& sum) const { return formatDecimal(sum.minor, sum.currency.decimals()); }
    std::string operator()(Date date) const { return formatDate(date); }
    std::string operator()(Instant instant) const { return zone.format(instant); }
};

void requireOfTable(bool holds) {
    if (!holds) {
        throw std::runtime_error("The answer is not a table.");
    }
}

template <class Value>
Value wellFormed(const std::optional<Value>& value) {
    requireOfTable(value.has_value());
    return value.value();
}

std::string wireString(const QJsonValue& value) {
    requireOfTable(value.isString());
    return value.toString().toStdString();
}

QJsonArray wireArray(const QJsonValue& value) {
    requireOfTable(value.isArray());
    return value.toArray();
}

std::int64_t wireInteger(const QJsonValue& value) {
    // Qt calls every number a double, and would give 0 for a fraction or one past 64 bits.
    requireOfTable(value.toVariant().typeId() == QMetaType::LongLong);
    return value.toInteger();
}

Cell cellFromWire(const QJsonValue& value, ColumnType type) {
    if (value.isNull()) {
        return {};
    }
    switch (type) {
    case ColumnType::Integer:
        return wireInteger(value);
    case ColumnType::Amount:
        return Amount(parseWideSum(wireString(value[0])), wellFormed(Currency::parse(wireString(value[1]))));
    case ColumnType::Date:
        return wellFormed(parseDate(wireString(value)));
    case ColumnType::Instant:
        return Instant(std::chrono::milliseconds(wireInteger(value)));
    default:
        return wireString(value);
    }
}

Column columnFromWire(const QJsonValue& wire) {
    Column column{wireString(wire[u"name"]), wellFormed(enumOf<ColumnType>(columnTypeNames, wireString(wire[u"type"]))),
                  // A newer server may know more ways than this program.
                  enumOf<Shown>(shownNames, wire[u"shown"].toString().toStdString()).value_or(Shown::Plain),
                  wire[u"sortable"].toBool(), wire[u"totalled"].toBool()};
    std::ranges::transform(wire[u"members"].toArray(), std::back_inserter(column.members), columnFromWire);
    column.sense = wire[u"sense"].toString().toStdString();
    column.identifies = wire[u"identifies"].toBool();
    return column;
}

} // namespace

std::string_view wordOf(ColumnType type) {
    return columnTypeNames.at(static_cast<std::size_t>(type));
}

std::string_view wordOf(Shown shown) {
    return shownNames.at(static_cast<std::size_t>(shown));
}

Table tableFromWire(const QJsonValue& wire) {
    Table table;
    std::ranges::transform(wireArray(wire[u"columns"]), std::back_inserter(table.columns), columnFromWire);
    for (const auto& element : wireArray(wire[u"rows"])) {
        const QJsonArray cells = wireArray(element);
        Row& row = table.rows.emplace_back();
        row.reserve(table.columns.size());
        for (const Column& column : table.columns) {
            row.push_back(cellFromWire(cells.at(std::ssize(row)), column.type));
        }
    }
    for (const auto& element : wire[u"messages"].toArray()) {
        const QJsonArray entry = wireArray(element);
        const auto row = static_cast<std::size_t>(wireInteger(entry.at(0)));
        const auto column = static_cast<std::size_t>(wireInteger(entry.at(1)));
        requireOfTable(row < table.rows.size() && column < table.columns.size());
        // The cell keeps its English if the message is past a limit.
        if (auto message = Message::fromWire(entry.at(2))) {
            table.rows[row][column] = std::move(*message);
        }
    }
    if (wire[u"searched"].isDouble()) {
        table.searched = wire[u"searched"].toInt();
    }
    if (wire[u"next"].isString()) {
        table.next = wireString(wire[u"next"]);
    }
    table.names = Names::fromWire(wire[u"names"]);
    return table;
}

std::optional<Nameable> nameableIn(const Row& row, const std::vector<Column>& columns, std::size_t at) {
    const auto* code = std::get_if<std::string>(&row.at(at));
    if (code == nullptr) {
        return std::nullopt;
    }
    const auto beside = [&](Shown shown) {
        const auto column = std::ranges::find(columns, shown, &Column::shown);
        const auto* text =
            column == columns.end() ? nullptr : std::get_if<std::string>(&row.at(column - columns.begin()));
        return text == nullptr ? std::string() : *text;
    };
    switch (columns.at(at).shown) {
    case Shown::Merchant:
        return Nameable::merchant(MerchantCode(*code));
    case Shown::Account:
        return Nameable::account(MerchantCode(beside(Shown::Owner) == "platform" ? "" : beside(Shown::Merchant)),
                                 AccountName(*code));
    case Shown::User:
        return Nameable::user(*code);
    case Shown::LedgerCode:
        return Nameable::ledgerCode(*code);
    default:
        return std::nullopt;
    }
}

std::vector<Nameable> nameablesIn(const std::vector<Row>& rows, const std::vector<Column>& columns) {
    std::set<Nameable> things;
    for (const Row& row : rows) {
        for (std::size_t at = 0; at < columns.size(); ++at) {
            if (auto thing = nameableIn(row, columns, at); thing && !thing->code.empty()) {
                things.insert(std::move(*thing));
            } else if (const auto* message = std::get_if<Message>(&row[at])) {
                std::ranges::move(nameablesIn(*message), std::inserter(things, things.end()));
            }
        }
    }
    return {things.begin(), things.end()};
}

void Totals::add(const std::vector<Column>& columns, const Row& row) {
    for (std::size_t at = 0; at < columns.size(); ++at) {
        const auto* amount = std::get_if<Amount>(&row.at(at));
        if (amount != nullptr && columns[at].totalled) {
            Cell& total = rows_.try_emplace(amount->currency, columns.size()).first->second[at];
            const auto* sofar = std::get_if<Amount>(&total);
            total = Amount(amount->minor + (sofar != nullptr ? sofar->minor : 0), amount->currency);
        }
    }
}

std::string cellText(const Cell& cell, const Zone& zone) {
    return std::visit(CellToText{zone}, cell);
}

bool readsAsFormula(std::string_view cell) {
    cell.remove_prefix(std::min(cell.find_first_not_of(' '), cell.size()));
    const char first = cell.empty() ? ' ' : cell.front();
    // Spreadsheets set up for Chinese or Japanese take the full-width signs as well.
    if (first == '\xEF') {
        return cell.starts_with("＝") || cell.starts_with("＋") || cell.starts_with("－") || cell.starts_with("＠");
    }
    return first == '=' || first == '+' || first == '-' || first == '@' || (first >= '\t' && first <= '\r');
}

} // namespace counterfoil
