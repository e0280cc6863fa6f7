#pragma once

#include "core/office/actor.h"
#include "core/posting/book.h"

namespace counterfoil::office {

/// A staff operation under way, inside its transaction.
struct Deed {
    posting::Group& group;
    const Actor& actor;

    store::Connection& db() const { return group.db(); }
    /// Writes the staff log. Never pass a secret.
    void log(std::string action, std::string subject, const json::object& details = {}) const;
    /// Posts a change of fee, overdraft or role as a voucher of the platform's, so that it is on the chain.
    void recordSetting(std::string_view setting, std::string_view subject, const json::value& value) const;
};

/// The actor with the role that the user has now, which work that has waited must go by.
/// Throws the Failure `forbidden` if the user has been disabled.
Actor actorNow(store::Connection& db, const Actor& actor);

/// Checks the actor's role, again under the head lock, and runs work(Deed&) in a transaction of its own.
template <class Work>
auto perform(posting::Book& book, const Actor& actor, Permission permission, Work work) {
    actor.require(permission);
    return book.transact([&](posting::Group& group) {
        const Actor current = actorNow(group.db(), actor);
        current.require(permission);
        Deed deed{group, current};
        return work(deed);
    });
}

/// Throws the Failure `invalid_request` unless the text passes isName. `what` is such as "A merchant's code".
void requireName(std::string_view what, std::string_view text);
/// The same unless it says something: what staff do by hand needs its reason written down.
void requireText(std::string_view what, const std::string& text);

} // namespace counterfoil::office
