#include "core/model/wire.h"

#include <algorithm>

namespace counterfoil {
namespace {

struct FactToJson {
    json::value operator()(const std::string& text) const { return json::string(text); }
    json::value operator()(std::int64_t number) const { return number; }
    json::value operator()(const std::vector<std::string>& texts) const {
        return json::array(texts.begin(), texts.end());
    }
};

struct CellToJson {
    json::value operator()(std::monostate /*empty*/) const { return nullptr; }
    json::value operator()(const std::string& text) const { return json::string(text); }
    json::value operator()(const Message& message) const { return json::string(message.english()); }
    json::value operator()(std::int64_t number) const { return number; }
    json::value operator()(Date date) const { return json::string(formatDate(date)); }
    json::value operator()(Instant instant) const { return instant.time_since_epoch().count(); }
    // Digits in a string, since a total can pass 64 bits.
    json::value operator()(const Amount& amount) const {
        return json::array{formatDecimal(amount.minor, 0), amount.currency.code()};
    }
};

json::array columnsToJson(const std::vector<Column>& columns) {
    json::array all;
    for (const Column& column : columns) {
        json::object one{{"name", column.name},           {"type", wordOf(column.type)},
                         {"shown", wordOf(column.shown)}, {"sortable", column.sortable},
                         {"totalled", column.totalled},   {"identifies", column.identifies}};
        if (!column.sense.empty()) {
            one["sense"] = column.sense;
        }
        if (!column.members.empty()) {
            one["members"] = columnsToJson(column.members);
        }
        all.push_back(std::move(one));
    }
    return all;
}

} // namespace

json::value toJson(const Message& message) {
    json::parse_options options;
    // What the program makes itself has no limit; the reader's limits apply.
    options.max_depth = 1024;
    return json::parse(message.wireText(), {}, options);
}

void putMessage(json::object& object, std::string_view name, const Message& message) {
    object[name] = message.english();
    if (!message.isVerbatim()) {
        object[std::string(name) + "_message"] = toJson(message);
    }
}

json::object toJson(const Problem& problem) {
    std::string title(problem.code.word);
    std::ranges::replace(title, '_', ' ');
    title.front() = static_cast<char>(title.front() - 'a' + 'A');
    json::object body{{"type", "urn:counterfoil:problem:" + std::string(problem.code.word)},
                      {"title", title},
                      {"status", problem.code.status},
                      {"code", problem.code.word},
                      {"detail", problem.detail.english()}};
    for (const Fact& fact : problem.facts) {
        body.emplace(fact.name, std::visit(FactToJson{}, fact.value));
    }
    return body;
}

json::array toJson(const Names& names) {
    json::array entries;
    for (const auto& [thing, name] : names.given()) {
        entries.push_back(json::array{wordOf(thing.kind), thing.owner, thing.code, name});
    }
    return entries;
}

json::object toJson(const Table& table) {
    json::array rows;
    json::array messages;
    for (const Row& row : table.rows) {
        json::array cells;
        for (const Cell& cell : row) {
            if (const auto* message = std::get_if<Message>(&cell); message != nullptr && !message->isVerbatim()) {
                messages.push_back(json::array{rows.size(), cells.size(), toJson(*message)});
            }
            cells.push_back(std::visit(CellToJson{}, cell));
        }
        rows.push_back(std::move(cells));
    }
    json::object page;
    page["columns"] = columnsToJson(table.columns);
    page["rows"] = std::move(rows);
    if (!messages.empty()) {
        page["messages"] = std::move(messages);
    }
    if (!table.names.given().empty()) {
        page["names"] = toJson(table.names);
    }
    if (table.next) {
        page["next"] = *table.next;
    }
    if (table.searched) {
        page["searched"] = *table.searched;
    }
    return page;
}

} // namespace counterfoil
