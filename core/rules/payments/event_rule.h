#pragma once

#include "core/model/kinds.h"
#include "core/model/provider.h"
#include "core/rules/engine/rule.h"

namespace counterfoil::rules {

inline constexpr std::string_view refundStuckCode = "refund_stuck";
inline constexpr std::string_view unknownRefundCode = "unknown_refund";
inline constexpr std::string_view unknownChargebackCode = "unknown_chargeback";

/// The number that tells an event from others of its type: the chargeback's or refund's, or else the payment's.
const std::string& subjectOf(const ProviderEvent& event);

/// A kind that a provider's event causes. It is made from the event and not parsed, because the provider's time is no
/// part of the content: a callback, a query and a bill may each give another, and are still one voucher.
class EventRule : public Rule {
public:
    EventRule(ChannelName from, ProviderEvent told) : channel(std::move(from)), event(std::move(told)) {}

    /// Whose voucher it is depends on what is read, so needsOfEvent names the rows beforehand.
    void needs(MerchantId /*merchant*/, Needs& /*needs*/) const override {}
    std::optional<std::pair<Money, Currency>> faceValue() const override {
        return std::pair(event.amount, event.currency);
    }

protected:
    /// Adds the provider's numbers and time, and dates the voucher by that time as nearly as the book allows. A date
    /// that the effects have is the earliest.
    Effects described(const Context& context, Effects effects) const;
    /// The same for an event that moved money at the provider, and so belongs on its bill for that day.
    Effects withMoney(const Context& context, Effects effects) const;

    ChannelName channel;
    ProviderEvent event;
};

// Each is defined in the file of its name.
std::shared_ptr<const Rule> paymentRule(const ChannelName& channel, const ProviderEvent& event);
std::shared_ptr<const Rule> paymentFailedRule(const ChannelName& channel, const ProviderEvent& event);
std::shared_ptr<const Rule> refundResultRule(const ChannelName& channel, const ProviderEvent& event);
std::shared_ptr<const Rule> refundDivertedRule(const ChannelName& channel, const ProviderEvent& event);
std::shared_ptr<const Rule> refundOutsideRule(const ChannelName& channel, const ProviderEvent& event);
std::shared_ptr<const Rule> chargebackRule(const ChannelName& channel, const ProviderEvent& event);
/// See asNotice.
std::shared_ptr<const Rule> noticeRule(const ChannelName& channel, const ProviderEvent& event, StaffException exception,
                                       std::string_view waitsAs);

} // namespace counterfoil::rules
