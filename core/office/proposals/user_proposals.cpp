#include "core/crypto/digest.h"
#include "core/office/ledger/naming.h"
#include "core/office/proposals/types.h"
#include "core/office/staff/one_time_codes.h"
#include "core/office/staff/users.h"
#include "core/store/staff/proposals.h"
#include "core/values/mention.h"
#include "core/values/message.h"

namespace counterfoil::office {
namespace {

ProposedChange oneTimeCodeChange(const Message& before) {
    return {Message::of("Password"), before,
            Message::of("Set by the user, with a code of which the maker and the approver each get half")};
}

/// Whoever held the whole code could become a second person.
Done doneWithCode(const OneTimeCode& code) {
    json::object result = showUser(code.user);
    result["code_expires_at"] = formatInstant(code.expiresAt);
    return {std::move(result), code.firstHalf, code.secondHalf};
}

/// Not "has none now", or an admin could get there by disabling or demoting them all.
bool isFirstApprover(store::Connection& db, Role role) {
    return role == Role::Approver && !store::hasHadApprover(db);
}

bool givesNoPower(Role before, Role after) {
    return std::ranges::all_of(permissionNames, [&](const auto& named) {
        return !Actor{.role = after}.may(named.first) || Actor{.role = before}.may(named.first);
    });
}

Plan planOnUser(const User& user, ProposedChange change, std::function<Done(const Deed&)> act) {
    // A user who has set a password since is no longer the one who was locked out.
    const json::array state{user.role, user.disabled, toHex(crypto::sha256(user.passwordHash))};
    return {.subject = subjectOf("user", user.name.value),
            .state = state,
            .about = Message::list({mention(Nameable::Kind::User, user.name.value), Message::word(Word(user.role))}),
            .changes = {std::move(change)},
            .concerns = user.name.value,
            .act = std::move(act)};
}

Plan planUser(const Planning& planning) {
    const auto name = planning.terms.required("user").name<UserName>();
    const Role role = parseRole(planning.terms.required("role").name());
    const std::string fullName = planning.text("name");
    const Message roleWord = Message::word(Word(nameOf(role)));
    return {.subject = subjectOf("user", name.value),
            .about = Message::list({mention(Nameable::Kind::User, name.value), roleWord}),
            .changes = {{Message::of("User"),
                         {},
                         Message::verbatim(fullName.empty() ? name.value : fullName + " (" + name.value + ')')},
                        {Message::of("Role"), {}, roleWord},
                        oneTimeCodeChange({})},
            .actsAtOnce = isFirstApprover(planning.db, role),
            .act = [=](const Deed& deed) {
                const OneTimeCode code = inviteUser(deed, name, role);
                setName(deed, Nameable::user(name.value), fullName);
                return doneWithCode(code);
            }};
}

Plan planRole(const Planning& planning) {
    const Role role = parseRole(planning.terms.required("role").name());
    const User user = requireUser(planning.db, planning.named<UserName>("user"));
    Plan plan =
        planOnUser(user, {Message::of("Role"), Message::word(Word(user.role)), Message::word(Word(nameOf(role)))},
                   [name = user.name, role](const Deed& deed) { return Done{showUser(setRole(deed, name, role))}; });
    plan.actsAtOnce = givesNoPower(parseRole(user.role), role) || isFirstApprover(planning.db, role);
    return plan;
}

Plan planEnabling(const Planning& planning) {
    const User user = requireUser(planning.db, planning.named<UserName>("user"));
    return planOnUser(user,
                      {Message::of("State"), Message::word(Word(user.state())), Message::word(Word(User().state()))},
                      [name = user.name](const Deed& deed) { return Done{showUser(setDisabled(deed, name, false))}; });
}

Plan planReset(const Planning& planning) {
    const User user = requireUser(planning.db, planning.named<UserName>("user"));
    return planOnUser(user, oneTimeCodeChange(Message::of("The present one ends, as do sessions and a second factor")),
                      [name = user.name](const Deed& deed) { return doneWithCode(resetUser(deed, name)); });
}

} // namespace

extern const ProposalType userProposal{"new_user", Permission::Administer, planUser};
extern const ProposalType roleProposal{"role", Permission::Administer, planRole};
extern const ProposalType enablingProposal{"enabling", Permission::Administer, planEnabling};
extern const ProposalType resetProposal{"password_reset", Permission::Administer, planReset};

} // namespace counterfoil::office
