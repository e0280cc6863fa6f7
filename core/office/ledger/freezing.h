#pragma once

#include "core/office/engine/deed.h"

namespace counterfoil::office {

struct Freeze {
    MerchantCode merchant;
    /// Empty for the merchant as a whole.
    std::optional<AccountName> account;
    /// False to lift it.
    bool frozen = true;
    /// For the staff log; the merchant does not see it.
    std::string reason;

    /// "shop" or "shop/wallet".
    std::string subject() const;
};

/// Holds at once on every server, and is recorded as a voucher. Harmless to repeat.
void setFrozen(const Deed& deed, const Freeze& freeze);

} // namespace counterfoil::office
