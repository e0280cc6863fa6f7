#pragma once

#include "core/model/bank.h"
#include "core/office/engine/deed.h"

// Matching by hand. It moves no money, so one person can do it.
namespace counterfoil::office {

inline constexpr std::size_t maxMatchedByHand = 1000;

/// The lines must come to what the vouchers did to their account. Lines that cancel each other need no voucher.
/// A voucher is named by its voucher_no or seq. Returns how many lines and entries are in the match.
json::object matchByHand(const LongDeed& longDeed, const std::vector<BankLineId>& ids,
                         const std::vector<std::string>& vouchers);

/// Undoes the line's match, for every line in it. Vouchers stay as they are.
json::object undoMatch(const LongDeed& longDeed, BankLineId id);

} // namespace counterfoil::office
