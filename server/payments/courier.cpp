#include "server/payments/courier.h"

#include "core/office/payments/provider_events.h"
#include "core/store/engine/damaged_rows.h"

#include <QLoggingCategory>
#include <QRandomGenerator>

namespace counterfoil::payments {
namespace {

Q_LOGGING_CATEGORY(courierLog, "counterfoil.outbox")

/// Usually a minute.
constexpr int pauseAfterOwnFault = 12;

} // namespace

std::optional<int> usualPauseAfter(int tries) {
    // Usually 5 seconds, 1, 5 and 30 minutes, and 2, 5, 10, 14, 20 and 24 hours: three days in all.
    constexpr std::array pauses{1, 12, 60, 360, 1440, 3600, 7200, 10'080, 14'400, 17'280};
    return tries <= std::ssize(pauses) ? std::optional(pauses.at(tries - 1)) : std::nullopt;
}

store::Tried afterTry(OutboxMessage message, const Courier::Result& result, std::optional<int> pause,
                      FirstRetry firstRetry) {
    constexpr qsizetype longestNote = 300;
    const Instant wasDueAt = message.dueAt.value();
    const QString english = QString::fromStdString(result.note.english());
    message.note =
        english.size() > longestNote ? Message::verbatim(english.left(longestNote).toStdString()) : result.note;
    const auto dueAfter = [&](int multiple) {
        // Up to a tenth longer, so that what failed together does not come back together.
        const Instant due = now() + multiple * firstRetry * QRandomGenerator::global()->bounded(100, 111) / 100;
        return std::max(due, result.restUntil.value_or(due));
    };
    message.tries += result.next == Courier::Next::NotTried ? 0 : 1;
    if (result.next == Courier::Next::NotTried) {
        message.dueAt = dueAfter(pauseAfterOwnFault);
    } else if (result.next == Courier::Next::Watch) {
        message.state = OutboxState::Watched;
        message.dueAt = dueAfter(result.pause);
        message.tries = 0;
    } else if (result.next == Courier::Next::TryAgain && pause) {
        message.state = OutboxState::Pending;
        message.dueAt = dueAfter(*pause);
    } else {
        message.state = result.next == Courier::Next::Done ? OutboxState::Done : OutboxState::Failed;
        message.dueAt.reset();
    }
    return {std::move(message), wasDueAt, now(), result.restUntil};
}

std::vector<store::Tried> readAllThatCanBe(std::span<const OutboxMessage> messages, FirstRetry firstRetry,
                                           const std::function<void(std::span<const OutboxMessage>)>& read) {
    std::vector<store::Tried> putOff;
    for (const auto& [message, why] : store::passOverDamage(messages, read)) {
        if (putOff.empty()) {
            qCWarning(courierLog, "The voucher with seq %s cannot be read for its %s: %s",
                      std::to_string(message.seq.value).c_str(), message.lane.topic.c_str(), why.c_str());
        }
        const Message note = Message::of("Its voucher cannot be read. `counterfoil verify` says why.");
        putOff.push_back(afterTry(message, {Courier::Next::NotTried, note}, std::nullopt, firstRetry));
    }
    return putOff;
}

void ProviderCourier::book(ProviderEvent event) const {
    office::bookEvent(ledger, channelName, std::move(event), "outbox");
}

std::unique_ptr<Courier> courierFor(Gateways& gateways, const Lane& lane, std::stop_token stop) {
    return (lane.topic == topics::refund ? refundCourier : tradeCourier)(gateways, ChannelName(lane.name),
                                                                         std::move(stop));
}

} // namespace counterfoil::payments
