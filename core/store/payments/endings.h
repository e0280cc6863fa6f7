#pragma once

#include "core/store/payments/tracked.h"

#include <map>

namespace counterfoil::store {

/// What can be over and done with about a voucher.
enum class Matter { State, Exception };

/// By the seq of each subject, the voucher that brought it to its present state, or that settled its exception.
/// A subject that no later voucher has changed so is left out.
std::map<Seq, Voucher> endingsOf(Connection& db, const std::vector<Tracked>& subjects, Matter matter);

} // namespace counterfoil::store
