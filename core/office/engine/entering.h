#pragma once

#include "core/office/engine/deed.h"

// What the vouchers that staff enter by hand have in common.
namespace counterfoil::office {

/// Stands where a provider's message would. It is on the chain, but no part of the content that a repeat must match.
Message enteredBy(const Deed& deed);

/// Once staff have reversed a voucher, the same deed can be done anew, under its number with /2, /3 and so on.
VoucherKey unreversed(const Deed& deed, MerchantId owner, const std::string& number);

} // namespace counterfoil::office
