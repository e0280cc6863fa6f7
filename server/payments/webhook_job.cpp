#include "core/office/payments/webhooks.h"
#include "core/values/message.h"
#include "server/payments/payment_jobs.h"
#include "server/payments/webhook_sender.h"

#include <QLoggingCategory>

#include <algorithm>
#include <set>
#include <thread>

namespace counterfoil::payments {
namespace {

Q_LOGGING_CATEGORY(webhookLog, "counterfoil.outbox")

/// Their vouchers are in memory together.
constexpr std::size_t lettersWrittenAtOnce = 200;
constexpr int settledAtOnce = 1000;

/// What ends and what falls due meanwhile is recorded and read together. Each merchant that has messages due adds to
/// the work of a feed, even if its endpoint is silent.
std::chrono::milliseconds feedInterval(std::int64_t merchants) {
    return std::chrono::milliseconds(std::min<std::int64_t>(50 + merchants / 5, 500));
}

std::vector<MerchantCode> merchantsWithDueWebhooks(store::Connection& db) {
    std::vector<MerchantCode> merchants;
    for (const Lane& lane : store::dueLanes(db)) {
        if (lane.topic == topics::webhook) {
            merchants.emplace_back(lane.name);
        }
    }
    return merchants;
}

/// One run of the job: it feeds the sender from the outbox, and records what comes back, while it holds the lease.
class WebhookRun {
public:
    WebhookRun(Gateways& gateways, FirstRetry firstRetry, jobs::Run& run)
        : gateways_(gateways), firstRetry_(firstRetry), run_(run) {}

    void untilIdle() {
        for (feed(); !run_.stopping() && (!sender_.isIdle() || !tries_.empty());) {
            std::this_thread::sleep_for(feedInterval(merchantsDue_));
            record();
            feed();
        }
        sender_.stop();
        record();
    }

private:
    void feed() {
        const std::vector<MerchantCode> merchants = merchantsWithDueWebhooks(run_.connection());
        merchantsDue_ = std::ssize(merchants);
        if (merchants.empty()) {
            sender_.callOnly({});
            return;
        }
        // Read through the book, which waits until they are on disk: nothing may leave that a crash could undo.
        gateways_.book().read([&](store::Snapshot& snapshot) { feedFrom(snapshot.db, merchants); });
    }

    /// One snapshot for both, so that no message meets an address that was replaced or stopped before it fell due.
    void feedFrom(store::Connection& db, const std::vector<MerchantCode>& merchants) {
        const auto addresses = addressesOf(db, merchants);
        sender_.callOnly(addresses);
        std::vector<OutboxMessage> due;
        for (const MerchantCode& merchant : merchants) {
            const auto appetite =
                addresses.contains(merchant) ? sender_.appetiteOf(merchant) : WebhookSender::Appetite();
            if (appetite.wanted > 0) {
                std::ranges::move(dueFor(db, merchant, appetite.wanted + appetite.held), std::back_inserter(due));
            }
        }
        send(db, due);
    }

    void send(store::Connection& db, std::span<const OutboxMessage> due) {
        while (!due.empty()) {
            const auto next = due.first(std::min(due.size(), lettersWrittenAtOnce));
            due = due.subspan(next.size());
            std::vector<OutboxMessage> some(next.begin(), next.end());
            sender_.keepWanted(some);
            std::vector<Letter> letters;
            const auto write = [&](std::span<const OutboxMessage> part) {
                std::ranges::move(writeLetters(db, part), std::back_inserter(letters));
            };
            std::ranges::move(readAllThatCanBe(some, firstRetry_, write), std::back_inserter(tries_));
            sender_.add(std::move(letters));
        }
    }

    std::vector<OutboxMessage> dueFor(store::Connection& db, const MerchantCode& merchant, int limit) {
        auto due = store::dueMessages(db, {std::string(topics::webhook), merchant.value}, limit);
        sender_.keepWanted(due);
        return due;
    }

    /// Of those that can be called. The others' messages are settled here.
    std::map<MerchantCode, WebhookSender::Address> addressesOf(store::Connection& db,
                                                               const std::vector<MerchantCode>& merchants) {
        const std::vector<store::Webhook> webhooks = store::findWebhooks(db, merchants);
        std::set<MerchantCode> removed(merchants.begin(), merchants.end());
        std::map<MerchantCode, WebhookSender::Address> addresses;
        for (const store::Webhook& webhook : webhooks) {
            removed.erase(webhook.merchantCode);
            if (webhook.gone) {
                giveUp(db, webhook.merchantCode,
                       Message::of("The merchant's webhook is stopped, since it answered 410."));
                continue;
            }
            try {
                addresses[webhook.merchantCode] = {webhook, office::unsealWebhook(webhook, gateways_.key())};
            } catch (const std::exception& error) {
                qCWarning(webhookLog, "A webhook for %s failed: %s", webhook.merchantCode.value.c_str(), error.what());
                settle(db, webhook.merchantCode, {Courier::Next::NotTried, messageOf(error)});
            }
        }
        for (const MerchantCode& merchant : removed) {
            giveUp(db, merchant, Message::of("The merchant's webhook was removed."));
        }
        return addresses;
    }

    void giveUp(store::Connection& db, const MerchantCode& merchant, Message why) {
        settle(db, merchant, {Courier::Next::GiveUp, std::move(why)});
    }

    void settle(store::Connection& db, const MerchantCode& merchant, const Courier::Result& result) {
        for (OutboxMessage& message : dueFor(db, merchant, settledAtOnce)) {
            tries_.push_back(afterTry(std::move(message), result, std::nullopt, firstRetry_));
        }
    }

    void record() {
        std::vector<store::Webhook> gone;
        std::map<std::string, Message> unanswered;
        for (WebhookSender::Ended& ended : sender_.takeEnded()) {
            if (ended.gone) {
                gone.push_back(std::move(*ended.gone));
            }
            if (!ended.wasAnswered) {
                unanswered[ended.message.lane.name] = ended.result.note;
            }
            const std::optional<int> pause = usualPauseAfter(ended.message.tries + 1);
            tries_.push_back(afterTry(std::move(ended.message), ended.result, pause, firstRetry_));
        }
        for (const auto& [merchant, why] : unanswered) {
            qCWarning(webhookLog, "A webhook for %s failed: %s", merchant.c_str(), why.english().c_str());
        }
        if (tries_.empty()) {
            return;
        }
        run_.commit([&](store::Connection& db) {
            store::recordTries(db, tries_);
            for (const store::Webhook& webhook : gone) {
                store::markWebhookGone(db, webhook);
            }
        });
        tries_.clear();
    }

    Gateways& gateways_;
    FirstRetry firstRetry_;
    jobs::Run& run_;
    std::int64_t merchantsDue_ = 0;
    std::vector<store::Tried> tries_;
    WebhookSender sender_;
};

} // namespace

jobs::Periodic webhookJob(Gateways& gateways, FirstRetry firstRetry) {
    return {"webhooks", outboxPoll,
            [&gateways, firstRetry](jobs::Run& run) { WebhookRun(gateways, firstRetry, run).untilIdle(); },
            [](store::Connection& db) { return !merchantsWithDueWebhooks(db).empty(); }};
}

} // namespace counterfoil::payments
