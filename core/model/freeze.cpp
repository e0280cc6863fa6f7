#include "core/model/freeze.h"

#include "core/values/mention.h"

namespace counterfoil {

std::optional<Problem> freezeOn(const Merchant& merchant) {
    if (!merchant.frozen) {
        return std::nullopt;
    }
    return Problem{Code::MerchantFrozen, Message::of("The platform has frozen this merchant.")};
}

std::optional<Problem> freezeOn(const Merchant& merchant, const Account& account) {
    if (merchant.frozen || !account.frozen) {
        return freezeOn(merchant);
    }
    return Problem{Code::AccountFrozen,
                   Message::of("The platform has frozen account %1.", quotedAccount(merchant.code, account.key.name)),
                   {{"account", account.key.name.value}}};
}

} // namespace counterfoil
