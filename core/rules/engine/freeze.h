#pragma once

#include "core/rules/engine/request.h"

namespace counterfoil::rules {

/// Throws a Failure if staff have frozen the request's merchant, or an account that its effects touch.
///
/// This stops only what the merchant asks for. Money that a provider has taken or returned is always booked, staff can
/// still correct the account, and the merchant can still void, release and close. Funds says what a freeze keeps in.
void requireNotFrozen(const Request& request, const Effects& effects, const Context& context);

} // namespace counterfoil::rules
