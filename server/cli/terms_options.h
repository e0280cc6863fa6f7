#pragma once

#include "server/cli/payout_options.h"

// What `merchant add` and `merchant set` take for a merchant's orders.
namespace counterfoil::cli {

/// Those that a new merchant can be given too.
std::vector<Option> withTermsOptions(std::vector<Option> options);
/// A channel's own fee, and the ways back to the usual terms.
std::vector<Option> withTermsChangeOptions(std::vector<Option> options);

Setter termsSetter(const Invocation& call, const MerchantCode& merchant);

} // namespace counterfoil::cli
