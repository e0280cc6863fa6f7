#include "core/office/ledger/freezing.h"

#include "core/office/ledger/accounts.h"
#include "core/office/proposals/overtaking.h"
#include "core/store/ledger/accounts.h"
#include "core/store/ledger/holdings.h"
#include "core/store/ledger/merchants.h"
#include "core/values/message.h"

#include <utility>

namespace counterfoil::office {
namespace {

/// Whether anything changed.
bool storeFreeze(store::Connection& db, const Freeze& freeze) {
    Merchant merchant = store::requireMerchant(db, freeze.merchant);
    if (!freeze.account) {
        const bool was = std::exchange(merchant.frozen, freeze.frozen);
        store::updateMerchant(db, merchant);
        return was != freeze.frozen;
    }
    Account account = store::requireAccount(db, {merchant.id, *freeze.account});
    const Holding before = holdingIn(account);
    const bool was = std::exchange(account.frozen, freeze.frozen);
    store::updateAccountTerms(db, account);
    store::Script script(db);
    store::addToHoldings(script, {{{merchant.id, account.currency}, holdingIn(account) - before}});
    script.run();
    return was != freeze.frozen;
}

} // namespace

std::string Freeze::subject() const {
    return account ? NamedAccount{merchant, *account}.label() : merchant.value;
}

void setFrozen(const Deed& deed, const Freeze& freeze) {
    if (freeze.frozen) {
        deed.actor.require(Permission::Approve);
    } else {
        deed.requireApproved(Permission::Prepare);
    }
    if (freeze.reason.size() > rules::maxMemoBytes || !QByteArrayView(freeze.reason).isValidUtf8()) {
        throw Failure(Code::InvalidRequest,
                      Message::of("A reason is UTF-8 text of at most %1 bytes.", rules::maxMemoBytes));
    }
    overtakeProposal(deed, subjectOf("freeze", freeze.subject()));
    if (storeFreeze(deed.db(), freeze)) {
        deed.recordSetting(Setting::Frozen, freeze.subject(), freeze.frozen);
        deed.log(freeze.frozen ? "frozen" : "unfrozen", freeze.subject(), {{"reason", freeze.reason}});
    }
}

} // namespace counterfoil::office
