#include "core/store/ledger/vouchers.h"
#include "core/values/message.h"
#include "server/payments/courier.h"

namespace counterfoil::payments {
namespace {

constexpr std::chrono::days overdueAfter(3);

/// Takes refunds to a provider and follows them. Only the provider or a person can end a refund, so one that it gives
/// up on stays pending, with an exception.
class RefundCourier : public ProviderCourier {
public:
    using ProviderCourier::ProviderCourier;

    Result carry(const OutboxMessage& message, const store::Tracked& about) override {
        if (about.standing.state != RefundState::Pending) {
            return {};
        }
        const ProviderEvent known = refundEvent(about.voucher, about.posting);
        const channels::Refund refund{known.outRefundNo, known.amount,  known.currency,
                                      known.outTradeNo,  known.tradeNo, about.posting.details.paid.value()};
        const auto tellStaff = [&](const Message& trouble) {
            if (!about.standing.exception) {
                book(refund.event(ProviderEvent::Type::RefundStuck, trouble));
            }
        };
        if (now() - about.voucher.postedAt > overdueAfter) {
            tellStaff(Message::of("It has not ended in three days. %1", message.note));
        }
        // A checkout that has accepted the request is not sent it again, unless staff ask for a retry.
        if (message.state == OutboxState::Watched) {
            return about.standing.exception ? Result{Next::Done, message.note} : leftToCheckout();
        }
        // One that a provider may be working on is still followed. With an exception, staff have been told, and a retry
        // is their word to send it.
        const bool unsent = channel->isSentRefunds() && (message.tries == 0 || !channel->canBeAsked());
        if (unsent && !about.standing.exception && isOvertaken(about, refund.paid)) {
            const Message why = Message::of(
                "A chargeback or a refund at the provider has taken this money since. Check with the provider, then "
                "fail this refund or retry it.");
            tellStaff(why);
            return {Next::GiveUp, why};
        }
        std::optional<ProviderEvent> event;
        try {
            event = channel->pursue(client, refund, message.tries > 0);
        } catch (const channels::ProviderRefusal& refusal) {
            // Providers' codes are coarse, and refunds of one trade must be a minute apart, so a refusal is made sure
            // of.
            constexpr int triesPastAMinute = 3;
            tellStaff(refusal.message());
            const bool again = channel->canBeAsked() && message.tries + 1 < triesPastAMinute;
            return {again ? Next::TryAgain : Next::GiveUp, refusal.message()};
        } catch (const channels::ProviderError& error) {
            if (!error.notBefore()) {
                throw;
            }
            return {.next = Next::TryAgain, .note = error.message(), .restUntil = error.notBefore()};
        }
        if (!event) {
            return channel->canBeAsked() ? Result{Next::TryAgain, Message::of("The provider is working on it.")}
                                         : leftToCheckout();
        }
        if (event->type != ProviderEvent::Type::RefundStuck || !about.standing.exception) {
            book(*event);
        }
        // The voucher that ends a refund also ends its message.
        return {Next::TryAgain, event->reason};
    }

    std::optional<int> pauseAfter(int tries) const override {
        // Usually the 10 seconds that Alipay needs before a query, then each minute for an hour, then hourly for 30
        // days.
        constexpr int minutelyTries = 60;
        constexpr int mostTries = minutelyTries + 30 * 24;
        if (tries > mostTries) {
            return std::nullopt;
        }
        if (tries == 1) {
            return 2;
        }
        return tries <= minutelyTries ? 12 : 720;
    }

private:
    /// Whether the buyer would get back more than was paid.
    bool isOvertaken(const store::Tracked& refund, Money paid) const {
        const Standing source = ledger.read(
            [&](store::Snapshot& snapshot) { return store::standingOf(snapshot.db, refund.posting.ref->seq); });
        return source.refunded + source.chargedBack > paid;
    }

    static Result leftToCheckout() {
        return {Next::Watch, Message::of("The checkout has to report its end."),
                static_cast<int>(overdueAfter / usualFirstRetry)};
    }
};

} // namespace

std::unique_ptr<Courier> refundCourier(Gateways& gateways, const ChannelName& channel, std::stop_token stop) {
    return std::make_unique<RefundCourier>(gateways, channel, std::move(stop));
}

} // namespace counterfoil::payments
