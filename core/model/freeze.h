#pragma once

#include "core/model/account.h"
#include "core/model/merchant.h"
#include "core/values/problem.h"

namespace counterfoil {

/// The refusal that a freeze gives. Empty if staff have frozen nothing here.
std::optional<Problem> freezeOn(const Merchant& merchant);
std::optional<Problem> freezeOn(const Merchant& merchant, const Account& account);

} // namespace counterfoil
