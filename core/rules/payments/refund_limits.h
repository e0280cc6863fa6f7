#pragma once

#include "core/rules/engine/original.h"

namespace counterfoil::rules {

/// Refuses with `provider_refused` a further refund of the order that its payment's provider is known not to make.
void requireProviderRefunds(const Context& context, const Original& order, const Original& payment);

} // namespace counterfoil::rules
