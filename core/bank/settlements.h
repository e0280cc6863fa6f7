#pragma once

#include "core/bank/matching.h"

// What a line of money in has to do with a channel.
namespace counterfoil::bank {

/// Runs of the characters that names and numbers are made of, in capitals.
std::vector<std::string> tokensIn(std::string_view text);

/// Whether the line has the channel's name, or the platform's number at its provider.
bool namesChannel(const BankMovement& line, const ChannelSide& channel);
/// Whether it is from the company behind the channel's type, which other channels may share.
bool namesProvider(const BankMovement& line, const ChannelSide& channel);
/// Whether its amount is all that was unsettled at the end of a recent day, or what some such days in a row took.
bool isSumOfTakings(const BankMovement& line, const ChannelSide& channel);

} // namespace counterfoil::bank
