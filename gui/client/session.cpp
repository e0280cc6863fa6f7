#include "gui/client/session.h"

#include "gui/client/json.h"

#include <array>

namespace counterfoil::gui {
namespace {

/// Windows lacks many names, such as Asia/Kolkata and PRC. The status bar then says which offset times are in.
Zone zoneOfBook(const QJsonValue& session) {
    const auto named = Zone::parse(textAt(session, "/book/zone"));
    return named ? *named : Zone::parse(textAt(session, "/book/zone_offset")).value();
}

} // namespace

bool Session::may(Need need) const {
    constexpr std::array<std::string_view, 5> names{"read", "prepare", "approve", "audit", "administer"};
    return permissions.contains(names.at(static_cast<std::size_t>(need)));
}

Session sessionFromJson(const QJsonValue& value) {
    Session session{.user = textAt(value, "/user"),
                    .role = textAt(value, "/role"),
                    .book = textAt(value, "/book/id"),
                    .zone = zoneOfBook(value),
                    .currency = Currency::parse(textAt(value, "/book/currency")).value(),
                    .start = parseDate(textAt(value, "/book/start")).value(),
                    .today = parseDate(textAt(value, "/book/today")).value(),
                    .firstOpenDay = parseDate(textAt(value, "/book/first_open_date")).value()};
    for (const auto& permission : listAt(value, "/permissions")) {
        session.permissions.insert(textAt(permission, ""));
    }
    for (const auto& kind : listAt(value, "/kinds")) {
        session.kinds.push_back(textAt(kind, ""));
    }
    return session;
}

} // namespace counterfoil::gui
