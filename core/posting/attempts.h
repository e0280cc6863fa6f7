#pragma once

#include "core/model/attempt.h"
#include "core/posting/outcome.h"
#include "core/posting/wire.h"
#include "core/rules/engine/request.h"

namespace counterfoil::posting {

/// The record of a request that was replayed or had a problem.
Attempt attemptOf(const rules::Request& request, const Outcome& outcome, const Caller& caller, Instant now,
                  Currency bookCurrency);

/// Merges a group's attempts that are alike, and drops the request of those past the cap on stored variants.
std::vector<Attempt> condense(std::vector<Attempt> attempts, Wire& wire);

} // namespace counterfoil::posting
