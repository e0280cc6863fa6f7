#pragma once

// A provider's trade, as the book has it.

#include "core/channels/provider_type.h"
#include "core/model/provider.h"
#include "core/rules/engine/original.h"

namespace counterfoil::rules {

const channels::ProviderType& providerOf(Rows& rows, const ChannelName& channel);

/// Whether a trade number means the same on both channels. Who stands behind a generic channel is not known.
bool ofOneProvider(Rows& rows, const ChannelName& one, const ChannelName& other);

/// The vouchers of one kind that this channel, or another of its provider, has booked under a number. Oldest first.
std::vector<Original> bookedAtProvider(Rows& rows, const ChannelName& channel, const std::string& number,
                                       std::string_view kind);

/// Whether a voucher has the event's trade numbers. One that either side lacks is no disagreement.
bool isOfTrade(const Posting& posting, const ProviderEvent& event);

/// The payment that holds the money of the event's trade. Empty if the book has none, or cannot tell which.
std::optional<Original> findPayment(Rows& rows, const ChannelName& channel, const ProviderEvent& event);

/// Where a payment's money went, and so where a provider takes it back from.
struct Takings {
    Original payment;
    /// Counts what has been given back: the order, or else the payment itself.
    Original holder;
    /// The order's, or else suspense.
    AccountKey account;

    Takings(const Context& context, Original paid);

    Money paid() const { return payment.voucher->amount; }
    bool ofOrder() const { return holder.voucher != payment.voucher; }
    /// What staff should know about who has borne money that the provider took, once `holder` counts it.
    Message whoBearsIt() const;
};

/// Brings the state of an order, or of a payment in suspense, into line with what its standing counts as given back.
void followMoney(Standing& holder, Money paid);

} // namespace counterfoil::rules
