#include "core/office/ledger/naming.h"

#include "core/store/ledger/accounts.h"
#include "core/store/ledger/merchants.h"
#include "core/store/ledger/names.h"
#include "core/store/staff/users.h"

namespace counterfoil::office {
namespace {

void requireNameable(const Deed& deed, const Nameable& thing) {
    using enum Nameable::Kind;
    store::Connection& db = deed.db();
    if ((thing.kind != Account && !thing.owner.empty()) || (thing.kind == Book) != thing.code.empty()) {
        throw Failure(Code::InvalidRequest,
                      Message::of("Give a code for anything but the book, and a merchant only for an account."));
    }
    if (thing.kind == Merchant) {
        store::requireMerchant(db, MerchantCode(thing.code));
    } else if (thing.kind == Account) {
        const auto owner = store::merchantIn(db, {.merchant = MerchantCode(thing.owner)});
        // One that this deed has opened is not in the database yet.
        if (const AccountKey key{owner.value(), AccountName(thing.code)}; deed.group.rows().account(key) == nullptr) {
            store::requireAccount(db, key);
        }
    } else if (thing.kind == User && !store::findUser(db, UserName(thing.code))) {
        throw Failure(Code::NotFound, Message::of("There is no user %1.", quote(thing.code)));
    } else if (thing.kind == LedgerCode) {
        requireName(Message::of("A general-ledger code"), thing.code);
    }
}

} // namespace

std::string givenName(store::Connection& db, const Nameable& thing) {
    const Names names = store::namesOf(db, {thing});
    return names.given().empty() ? "" : names.given().begin()->second;
}

std::string setName(const Deed& deed, const Nameable& thing, const std::string& typed) {
    deed.actor.require(Permission::Administer);
    std::string name = checkedName(typed);
    requireNameable(deed, thing);
    if (const std::string before = givenName(deed.db(), thing); before != name) {
        store::putName(deed.db(), thing, name);
        deed.recordSetting(Setting::Name, thing.label(), json::string(name));
        deed.log("name_changed", thing.owner.empty() ? thing.code : thing.owner + '/' + thing.code,
                 {{"kind", wordOf(thing.kind)}, {"name", name}, {"former_name", before}});
    }
    return name;
}

} // namespace counterfoil::office
