#include "core/channels/webhook_call.h"
#include "core/office/payments/webhooks.h"
#include "core/rules/engine/receipt.h"
#include "core/store/ledger/vouchers.h"
#include "core/values/message.h"
#include "server/payments/courier.h"

#include <algorithm>

namespace counterfoil::payments {
namespace {

std::string webhookType(const store::Tracked& about) {
    std::string type = about.voucher.kind;
    if (type == kinds::payment) {
        // A merchant must never take money that went to suspense for its order's payment.
        return about.posting.details.result == PaymentResult::Paid ? "payment.succeeded" : "payment.suspended";
    }
    std::ranges::replace(type, '_', '.');
    return type == about.voucher.kind ? type + ".posted" : type;
}

/// Names the order, hold or payout that a voucher goes back to. A ref never leads to another merchant's voucher, so a
/// share's receiver learns nothing here but what its share says.
std::string webhookEnvelope(store::Connection& db, const store::Tracked& about) {
    Voucher first = about.voucher;
    Posting posting = about.posting;
    while (posting.ref) {
        first = store::findVoucher(db, posting.ref->seq).value();
        posting = decodePosting(first.posting);
    }
    json::object envelope{{"type", webhookType(about)}, {"timestamp", formatInstant(about.voucher.postedAt)}};
    if (first.kind == kinds::share) {
        envelope["order_no"] = posting.details.fromOrderNo.value;
        envelope["from_merchant"] = posting.details.fromMerchant.value;
    } else {
        envelope["order_no"] = first.key.name.value;
    }
    std::string text = json::serialize(envelope);
    if (!first.byPlatform()) {
        rules::appendMetadata(text, first.request);
    }
    return text;
}

class WebhookCourier : public Courier {
public:
    WebhookCourier(Gateways& gateways, std::optional<store::Webhook> webhook, std::stop_token stop)
        : book_(gateways.book()), webhook_(std::move(webhook)),
          secrets_(webhook_ ? office::unsealWebhook(*webhook_, gateways.key()) : std::vector<std::string>()),
          client_({.screen = webhook_ && webhook_->unguarded ? nullptr : outbound::isPublic}, std::move(stop)) {}

    Result carry(const OutboxMessage& /*message*/, const store::Tracked& about) override {
        if (!webhook_) {
            return {Next::GiveUp, Message::of("The merchant's webhook was removed.")};
        }
        if (webhook_->gone) {
            return {Next::GiveUp, Message::of("The merchant's webhook is stopped, since it answered 410.")};
        }
        // Joined as text, so that `data` is the receipt byte for byte.
        std::string body = book_.withConnection([&](store::Connection& db) { return webhookEnvelope(db, about); });
        body.insert(body.size() - 1, R"(,"data":)" + rules::receiptOf(about.voucher));
        const outbound::Answer answer =
            client_.send(channels::webhookCall(webhook_->url, secrets_, about.voucher.number(), body));
        const Message note = Message::of("It answered %1.", answer.status);
        if (answer.status == channels::webhookGoneStatus) {
            webhook_->gone = true;
            book_.withConnection([&](store::Connection& db) { store::markWebhookGone(db, *webhook_); });
            return {Next::GiveUp, note};
        }
        return {.next = answer.succeeded() ? Next::Done : Next::TryAgain,
                .note = note,
                .restUntil = channels::retryAfterIn(answer)};
    }

private:
    posting::Book& book_;
    std::optional<store::Webhook> webhook_;
    std::vector<std::string> secrets_;
    outbound::Client client_;
};

} // namespace

std::unique_ptr<Courier> webhookCourier(Gateways& gateways, const MerchantCode& merchant, std::stop_token stop) {
    auto webhook =
        gateways.book().withConnection([&](store::Connection& db) { return store::findWebhook(db, merchant); });
    return std::make_unique<WebhookCourier>(gateways, std::move(webhook), std::move(stop));
}

} // namespace counterfoil::payments
