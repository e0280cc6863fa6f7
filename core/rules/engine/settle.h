#pragma once

#include "core/rules/engine/rule.h"

namespace counterfoil::rules {

/// Holds effects against the book's accounts and stock, and works out the figures after them. Throws the first
/// refusal that applies, in the order that the API promises.
Posting settle(Effects effects, Currency currency, Date date, const Context& context);

/// The sum of the debits.
Money debitsOf(const Posting& posting);

} // namespace counterfoil::rules
