#pragma once

#include "core/web/call.h"
#include "server/http/message.h"
#include "server/outbound/public_address.h"

#include <chrono>
#include <memory>
#include <stdexcept>
#include <stop_token>
#include <string>

class QNetworkAccessManager;

namespace counterfoil::outbound {

struct Policy {
    using Screen = bool (*)(const QHostAddress&);

    /// Calls go only over HTTPS, and only to a host whose addresses all pass this. Null lifts both rules.
    Screen screen = isPublic;
    /// For the whole call, from looking the name up to the answer's last byte.
    std::chrono::milliseconds timeout = std::chrono::seconds(15);
    std::size_t answerBytes = 256 * 1024;
};

/// Makes HTTP calls and waits for each. It follows no redirect and keeps no cookie.
/// Use it on one thread; it keeps its connections open while it lives.
class Client : public Sender {
public:
    /// A stop request ends the call that is under way.
    explicit Client(Policy policy, std::stop_token stop = {});
    ~Client() override;

    Answer send(const Call& call) override;

private:
    Policy policy_;
    std::stop_token stop_;
    std::unique_ptr<QNetworkAccessManager> network_;
};

} // namespace counterfoil::outbound
