#pragma once

#include "core/model/merchant.h"
#include "core/office/engine/deed.h"

// What a merchant's orders are subject to: fees, splits, the delay on its receipts, and the channels that may pay.
namespace counterfoil::office {

/// What is left out stays as it is.
struct TermsChange {
    /// Makes the fee one for this channel alone. A new one has no fixed part unless it is given.
    std::optional<ChannelName> channel;
    std::optional<std::int64_t> feeBps;
    std::optional<Money> feeFixed;
    /// Puts that channel back on the usual fee.
    bool usualFee = false;
    std::optional<bool> maySplit;
    std::optional<std::int64_t> delayDays;
    /// Empty for all.
    std::optional<std::set<ChannelName>> channels;

    bool touchesFee() const { return channel || feeBps || feeFixed || usualFee; }
};

/// Changes nothing in the book. Throws a Failure for a term that is out of range, or a channel that there is not.
Merchant withTerms(store::Connection& db, Merchant merchant, const TermsChange& change);
/// False if it only forbids splits, lengthens the delay or allows fewer channels.
bool takesTwoPeople(const Merchant& before, const Merchant& after);
/// Returns the merchant as it now is.
Merchant setTerms(const Deed& deed, const MerchantCode& code, const TermsChange& change);

/// A disabled channel opens no trade and pays no order. Its refunds and bills go on.
void setChannelDisabled(const Deed& deed, const ChannelName& channel, bool disabled);

} // namespace counterfoil::office
