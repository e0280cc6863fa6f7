#pragma once

#include "core/office/payouts/gathering.h"

// As the command line and the staff API give them.
namespace counterfoil::office {

json::object showRun(const PayoutRun& run, Currency currency);
/// Lists at most `most` of those left out and of the new payees, and counts them all.
json::object showGathering(const Gathering& gathering, Currency currency, std::size_t most);

} // namespace counterfoil::office
