#pragma once

#include "core/model/json.h"
#include "core/model/money.h"
#include "core/model/time.h"

#include <set>

namespace counterfoil::gui {

/// What a role may do. The server enforces it; the desk only hides what would be refused.
enum class Need { Read, Prepare, Approve, Audit, Administer };

/// Who is signed in, and to which book.
struct Session {
    std::string user;
    std::string role;
    std::set<std::string, std::less<>> permissions;
    std::string book;
    Zone zone;
    Currency currency;
    Date start;
    Date today;
    Date firstOpenDay;

    bool may(Need need) const;
};

Session sessionFromJson(const json::value& value);

} // namespace counterfoil::gui
