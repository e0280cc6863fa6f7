#pragma once

#include "core/model/voucher.h"

#include <functional>

namespace counterfoil::rules {

/// Whether staff can reverse a voucher as the book stands, given the funds and stock.
bool isCorrectable(const Voucher& voucher, const Posting& posting, const std::function<Standing(Seq)>& standingOf);

} // namespace counterfoil::rules
