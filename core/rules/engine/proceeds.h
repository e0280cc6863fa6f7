#pragma once

// What a payment or a share credits may be held for a time. While it is, the hold follows the money by itself, so no
// rule that takes some of it or puts some back has to think of it.

#include "core/rules/engine/rule.h"

namespace counterfoil::rules {

/// Holds what the voucher being decided credits to the account, if the order asks for that or its merchant has a delay.
void holdProceeds(const Context& context, const AccountName& account, std::optional<Instant> releaseAt,
                  Standing& standing);

/// Frees all that the standing holds.
void freeProceeds(const Context& context, Standing& standing, Effects& effects);

/// For each of the effects' standings that holds proceeds: holds what their legs add, and frees what they take.
void followProceeds(const Context& context, Effects& effects);

} // namespace counterfoil::rules
