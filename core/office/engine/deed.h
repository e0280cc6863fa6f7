#pragma once

#include "core/office/engine/actor.h"
#include "core/posting/book.h"

namespace counterfoil::office {

/// What staff can change that goes on the chain.
enum class Setting {
    Fee,
    FeeFixed,
    MaySplit,
    Delay,
    Channels,
    ChannelState,
    Overdraft,
    Frozen,
    Role,
    UserState,
    Password,
    Approval,
    Name,
    Payee,
    BankAccount,
    BankSheet,
    Settle,
    Minimum,
    Keep,
    PayoutRun,
};

/// A staff operation under way, inside its transaction. A function that takes one checks the actor's role itself.
struct Deed {
    posting::Group& group;
    /// As the user is under the head lock.
    const Actor& actor;
    /// Set while a proposal is carried out, whose maker is then the actor.
    const Actor* approver = nullptr;

    store::Connection& db() const { return group.db(); }
    /// For what takes two people. Throws the Failure `forbidden` unless the actor has the permission, and either has an
    /// approver or is the operator.
    void requireApproved(Permission permission) const;
    /// The operator is its own.
    const std::string& approverName() const { return approver != nullptr ? approver->name : actor.name; }

    /// Writes the staff log. Never pass a secret.
    void log(std::string action, std::string_view subject, const json::object& details = {}) const;
    /// Posts the change as a voucher of the platform's.
    void recordSetting(Setting setting, const Message& subject, const json::value& value) const;
    void recordSetting(Setting setting, std::string_view subject, const json::value& value) const;
};

/// The actor with the role that the user has now, which work that has waited must go by.
/// Throws the Failure `forbidden` if the user has been disabled.
Actor actorNow(store::Connection& db, const Actor& actor);

/// Runs work(const Deed&, arguments...) in a transaction of its own, as Book::transact does.
template <class Work, class... Arguments>
auto perform(posting::Book& book, const Actor& actor, const Work& work, const Arguments&... arguments) {
    return book.transact([&](posting::Group& group) {
        const Actor current = actorNow(group.db(), actor);
        return work(Deed{group, current}, arguments...);
    });
}

/// A staff operation on many rows, which locks the head only for its last step. See Book::transactBeside.
struct LongDeed {
    posting::SideTransaction& transaction;
    const Actor& actor;
    const Actor* approver = nullptr;

    store::Connection& db() const { return transaction.db(); }

    /// Locks the head, checks the role that the user has by then, and runs work(const Deed&).
    template <class Work>
    auto finish(Permission permission, const Work& work) const {
        posting::Group& group = transaction.lockHead();
        const Actor current = actorNow(db(), actor);
        current.require(permission);
        return work(Deed{group, current, approver});
    }
};

/// As perform, for work(const LongDeed&, arguments...).
template <class Work, class... Arguments>
auto performLong(posting::Book& book, const Actor& actor, const Work& work, const Arguments&... arguments) {
    return book.transactBeside(
        [&](posting::SideTransaction& transaction) { return work(LongDeed{transaction, actor}, arguments...); });
}

/// Throws the Failure `invalid_request` unless the text passes isName. `what` is such as "A merchant's code".
void requireName(const Message& what, std::string_view text);
/// The same unless it says something: what staff do by hand needs its reason written down.
void requireText(const Message& what, const std::string& text);

} // namespace counterfoil::office
