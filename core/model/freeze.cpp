#include "core/model/freeze.h"

#include "core/values/message.h"

namespace counterfoil {

std::optional<Problem> freezeOn(const Merchant& merchant) {
    if (!merchant.frozen) {
        return std::nullopt;
    }
    return Problem{Code::MerchantFrozen, Message::of("The platform has frozen this merchant.")};
}

std::optional<Problem> freezeOn(const Account& account) {
    if (!account.frozen) {
        return std::nullopt;
    }
    return Problem{Code::AccountFrozen,
                   Message::of("The platform has frozen account %1.", quote(account.key.name.value)),
                   {{"account", account.key.name.value}}};
}

std::optional<Problem> freezeOn(const Merchant& merchant, const Account& account) {
    return merchant.frozen ? freezeOn(merchant) : freezeOn(account);
}

} // namespace counterfoil
