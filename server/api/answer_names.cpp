#include "server/api/answer_names.h"

#include "core/model/wire.h"
#include "core/store/ledger/names.h"
#include "core/values/mention.h"

#include <set>

namespace counterfoil::api {
namespace {

constexpr std::size_t mostNamesInAnswer = 2000;

/// The members in which the staff API gives a user, besides those that end in `_by`.
constexpr std::array<std::string_view, 7> userMembers{"user",     "by",      "actor",   "maker",
                                                      "approver", "decider", "proposer"};

/// An account is that of the nearest `merchant` around it, or the platform's. Asking for both is cheaper than knowing.
void gatherNameables(const json::value& value, MerchantCode owner, std::set<Nameable>& things) {
    if (const json::array* elements = value.if_array()) {
        for (const json::value& element : *elements) {
            gatherNameables(element, owner, things);
        }
    }
    const json::object* object = value.if_object();
    if (object == nullptr || things.size() >= mostNamesInAnswer) {
        return;
    }
    if (const json::value* merchant = object->if_contains("merchant"); merchant != nullptr && merchant->is_string()) {
        owner = MerchantCode(stringOf(*merchant));
        things.insert(Nameable::merchant(owner));
    }
    for (const auto& member : *object) {
        const std::string_view key = member.key();
        if (!member.value().is_string()) {
            gatherNameables(member.value(), owner, things);
        } else if (key == "account" || key.ends_with("_account")) {
            const AccountName name(stringOf(member.value()));
            things.insert({Nameable::account(owner, name), Nameable::account({}, name)});
        } else if (const auto thing = key == "word" ? mentionedBy(stringOf(member.value())) : std::nullopt) {
            things.insert({*thing, Nameable::merchant(MerchantCode(thing->owner))});
        } else if (key == "gl_code") {
            things.insert(Nameable::ledgerCode(stringOf(member.value())));
        } else if (key.ends_with("_by") || std::ranges::count(userMembers, key) > 0) {
            things.insert(Nameable::user(stringOf(member.value())));
        }
    }
}

} // namespace

void addNames(store::Connection& db, const office::Actor& reader, json::object& answer) {
    std::set<Nameable> things{Nameable::book(), Nameable::user(reader.name)};
    gatherNameables(answer, {}, things);
    answer["names"] = toJson(store::namesOf(db, {things.begin(), things.end()}));
}

} // namespace counterfoil::api
