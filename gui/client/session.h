#pragma once

#include "core/values/money.h"
#include "core/values/time.h"
#include "gui/client/known_names.h"

#include <QJsonValue>

#include <memory>
#include <set>
#include <vector>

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
    /// The kinds of voucher that the server knows.
    std::vector<std::string> kinds;
    /// The window makes these its Api's.
    std::shared_ptr<const KnownNames> names = std::make_shared<KnownNames>();

    bool may(Need need) const;
};

Session sessionFromJson(const QJsonValue& value);

} // namespace counterfoil::gui
