#include "core/channels/webhook_call.h"

#include "core/channels/common.h"
#include "core/crypto/webhook_signature.h"

#include <algorithm>

namespace counterfoil::channels {

outbound::Call webhookCall(std::string url, const std::vector<std::string>& secrets, const std::string& id,
                           std::string body) {
    const std::string timestamp = timestampNow();
    std::string signatures;
    for (const std::string& secret : secrets) {
        signatures.append(signatures.empty() ? "" : " ").append(crypto::signWebhook(secret, {id, timestamp, body}));
    }
    return {.url = std::move(url),
            .headers = {{"Content-Type", "application/json"},
                        {"webhook-id", id},
                        {"webhook-timestamp", timestamp},
                        {"webhook-signature", signatures}},
            .body = std::move(body)};
}

std::optional<Instant> retryAfterIn(const outbound::Answer& answer) {
    constexpr std::int64_t mostSeconds = 24 * 3600;
    const std::string text(answer.header("Retry-After"));
    // The zone is spelt as an offset, which Qt reads the same in every version.
    const QDateTime date = QDateTime::fromString(QString::fromStdString(text).replace("GMT", "+0000"), Qt::RFC2822Date);
    const std::int64_t seconds =
        date.isValid() ? date.toSecsSinceEpoch() - QDateTime::currentSecsSinceEpoch() : parseInteger(text).value_or(0);
    if (answer.succeeded() || seconds <= 0) {
        return std::nullopt;
    }
    return now() + std::chrono::seconds(std::min(seconds, mostSeconds));
}

} // namespace counterfoil::channels
