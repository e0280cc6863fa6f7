#include "server/outbound/client.h"

#include "core/values/message.h"

#include <QDeadlineTimer>
#include <QEventLoop>
#include <QHostInfo>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QTimer>

#include <algorithm>
#include <utility>

namespace counterfoil::outbound {
namespace {

/// Runs the thread's events until finish() is called, and throws NoAnswer if the deadline or a stop comes first.
class Wait : public QEventLoop {
public:
    void finish() {
        finished_ = true;
        quit();
    }

    void until(QDeadlineTimer deadline, const std::stop_token& stop) {
        const std::stop_callback onStop(stop,
                                        [this] { QMetaObject::invokeMethod(this, "quit", Qt::QueuedConnection); });
        QTimer::singleShot(static_cast<int>(deadline.remainingTime()), Qt::PreciseTimer, this, &QEventLoop::quit);
        if (!finished_) {
            exec();
        }
        if (!finished_) {
            throw NoAnswer(stop.stop_requested() ? Message::of("The server stopped before an answer came.")
                                                 : Message::of("No answer came in time."));
        }
    }

private:
    bool finished_ = false;
};

QList<QHostAddress> checkedAddressesOf(const QUrl& url, Policy::Screen allowed, QDeadlineTimer deadline,
                                       const std::stop_token& stop) {
    QHostInfo host;
    Wait wait;
    QHostInfo::lookupHost(url.host(), &wait, [&](const QHostInfo& found) {
        host = found;
        wait.finish();
    });
    wait.until(deadline, stop);

    QList<QHostAddress> addresses = host.addresses();
    if (addresses.isEmpty()) {
        throw NoAnswer(Message::of("The host %1 was not found.", url.host().toStdString()));
    }
    if (!std::ranges::all_of(addresses, allowed)) {
        throw NoAnswer(
            Message::of("The host %1 is not at a public address, so it was not called.", url.host().toStdString()));
    }
    // Many servers have no route for IPv6.
    std::ranges::stable_sort(addresses, {}, &QHostAddress::protocol);
    return addresses;
}

QNetworkRequest requestFor(const Call& call) {
    QNetworkRequest request(QUrl::fromEncoded(QByteArray::fromStdString(call.url)));
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    request.setAttribute(QNetworkRequest::CookieSaveControlAttribute, QNetworkRequest::Manual);
    // HTTP/2 would ignore the Host header that pinnedTo sets.
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    request.setRawHeader("User-Agent", "Counterfoil");
    request.setRawHeader("Accept-Encoding", "identity");
    for (const auto& [name, value] : call.headers) {
        request.setRawHeader(QByteArray::fromStdString(name), QByteArray::fromStdString(value));
    }
    return request;
}

/// Connects to the very address that was checked: a second look-up could give another.
QNetworkRequest pinnedTo(const QHostAddress& address, QNetworkRequest request) {
    QUrl url = request.url();
    request.setRawHeader("Host", url.adjusted(QUrl::RemoveUserInfo).authority(QUrl::FullyEncoded).toLatin1());
    request.setPeerVerifyName(url.host());
    url.setHost(address.toString());
    request.setUrl(url);
    return request;
}

void await(QNetworkReply& reply, std::size_t mostBytes, QDeadlineTimer deadline, const std::stop_token& stop) {
    const auto tooLong = [&] { return std::cmp_greater(reply.bytesAvailable(), mostBytes); };
    Wait wait;
    reply.setReadBufferSize(static_cast<qint64>(mostBytes) + 1);
    QObject::connect(&reply, &QNetworkReply::finished, &wait, &Wait::finish);
    QObject::connect(&reply, &QNetworkReply::readyRead, &wait, [&] {
        if (tooLong()) {
            wait.finish();
        }
    });
    wait.until(deadline, stop);
    if (tooLong()) {
        throw NoAnswer(Message::of("The answer is longer than %1 bytes.", mostBytes));
    }
}

Message failureOf(const QNetworkReply& reply) {
    switch (reply.error()) {
    case QNetworkReply::ConnectionRefusedError:
        return Message::of("Connection refused.");
    case QNetworkReply::RemoteHostClosedError:
        return Message::of("Connection closed.");
    case QNetworkReply::SslHandshakeFailedError:
        return Message::of("The secure connection failed (%1).", reply.errorString().toStdString());
    default:
        return Message::of("The connection failed (%1).", reply.errorString().toStdString());
    }
}

Answer answerOf(QNetworkReply& reply) {
    Answer answer{.status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt()};
    // The codes below the proxy errors are the transport's; the others only restate an HTTP status.
    const bool cutShort =
        reply.error() != QNetworkReply::NoError && reply.error() <= QNetworkReply::UnknownNetworkError;
    if (answer.status == 0 || cutShort) {
        throw NoAnswer(failureOf(reply));
    }
    for (const auto& [name, value] : reply.rawHeaderPairs()) {
        answer.headers.emplace_back(name.toStdString(), value.toStdString());
    }
    answer.body = reply.readAll().toStdString();
    return answer;
}

} // namespace

Client::Client(Policy policy, std::stop_token stop) : policy_(policy), stop_(std::move(stop)) {}

Client::~Client() = default;

Answer Client::send(const Call& call) {
    const QDeadlineTimer deadline(policy_.timeout);
    if (!network_) {
        network_ = std::make_unique<QNetworkAccessManager>();
    }
    const auto exchange = [&](const QNetworkRequest& request) {
        const QByteArray body = QByteArray::fromStdString(call.body);
        const std::unique_ptr<QNetworkReply> reply(call.method == Method::Get    ? network_->get(request)
                                                   : call.method == Method::Post ? network_->post(request, body)
                                                                                 : network_->put(request, body));
        await(*reply, policy_.answerBytes, deadline, stop_);
        return answerOf(*reply);
    };

    const QNetworkRequest request = requestFor(call);
    const QString scheme = request.url().scheme();
    if (scheme != "https" && (scheme != "http" || policy_.screen != nullptr)) {
        throw NoAnswer(Message::of("The URL does not start with https://, so it was not called."));
    }
    if (policy_.screen == nullptr) {
        return exchange(request);
    }
    const QList<QHostAddress> addresses = checkedAddressesOf(request.url(), policy_.screen, deadline, stop_);
    for (auto address = addresses.begin();;) {
        try {
            return exchange(pinnedTo(*address, request));
        } catch (const NoAnswer&) {
            if (++address == addresses.end() || deadline.hasExpired() || stop_.stop_requested()) {
                throw;
            }
        }
    }
}

} // namespace counterfoil::outbound
