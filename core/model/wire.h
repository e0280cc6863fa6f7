#pragma once

#include "core/model/json.h"
#include "core/values/problem.h"
#include "core/values/table.h"

// The values of core/values as the server sends them. The desk reads them with Qt's JSON.
namespace counterfoil {

/// See Message::toWire.
json::value toJson(const Message& message);
/// For the staff API: sets `name` to the English and, unless that is verbatim, `name_message` to the message.
void putMessage(json::object& object, std::string_view name, const Message& message);

/// RFC 9457 problem details, in English.
json::object toJson(const Problem& problem);

/// See tableFromWire.
json::object toJson(const Table& table);
/// As Names::fromWire reads it.
json::array toJson(const Names& names);

} // namespace counterfoil
