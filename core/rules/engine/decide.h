#pragma once

#include "core/rules/engine/request.h"

namespace counterfoil::rules {

struct Decision {
    Posted posted;
    std::vector<FollowOn> followOns;
};

/// Turns a request whose order number is free into the book's next voucher, or throws the Failure that refuses it.
/// Changes nothing.
Decision decide(const Request& request, const Context& context);

Request requestOf(const FollowOn& followOn, const Request& cause);

} // namespace counterfoil::rules
