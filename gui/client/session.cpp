#include "gui/client/session.h"

#include "gui/client/answer.h"

#include <array>

namespace counterfoil::gui {

bool Session::may(Need need) const {
    constexpr std::array<std::string_view, 5> names{"read", "prepare", "approve", "audit", "administer"};
    return permissions.contains(names.at(static_cast<std::size_t>(need)));
}

Session sessionFromJson(const json::value& value) {
    Session session{.user = textAt(value, "/user"),
                    .role = textAt(value, "/role"),
                    .book = textAt(value, "/book/id"),
                    .zone = Zone::parse(textAt(value, "/book/zone")).value(),
                    .currency = Currency::parse(textAt(value, "/book/currency")).value(),
                    .start = parseDate(textAt(value, "/book/start")).value(),
                    .today = parseDate(textAt(value, "/book/today")).value(),
                    .firstOpenDay = parseDate(textAt(value, "/book/first_open_date")).value()};
    for (const json::value& permission : listAt(value, "/permissions")) {
        session.permissions.insert(stringOf(permission));
    }
    return session;
}

} // namespace counterfoil::gui
