#include "gui/client/api.h"

#include <QHostAddress>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QSslConfiguration>
#include <QUuid>

#include <algorithm>
#include <utility>

namespace counterfoil::gui {
namespace {

/// How long a call may go without a byte.
constexpr int silenceMs = 60'000;

std::string escaped(std::string_view text) {
    return QUrl::toPercentEncoding(qtext(text)).toStdString();
}

int statusOf(const QNetworkReply& reply) {
    return reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
}

bool succeeded(const QNetworkReply& reply) {
    return statusOf(reply) / 100 == 2;
}

Answer failedWith(std::string_view code, const QString& detail, int status = 0) {
    return {.trouble = Trouble{std::string(code), Message::verbatim(detail.toStdString()), {}, status}};
}

Answer answerOf(QNetworkReply& reply, bool forFile) {
    const int status = statusOf(reply);
    if (reply.error() == QNetworkReply::SslHandshakeFailedError) {
        return failedWith(fault::untrusted, reply.errorString());
    }
    if (status == 0 || (succeeded(reply) && reply.error() != QNetworkReply::NoError)) {
        return failedWith(fault::disconnected, reply.errorString());
    }
    if (succeeded(reply) && forFile) {
        return {.file = reply.readAll()};
    }
    const QJsonValue body = parseJson(reply.readAll());
    if (succeeded(reply) && !body.isUndefined()) {
        return {body};
    }
    if (const std::string code = textAt(body, "/code"); !code.empty()) {
        return {.trouble = Trouble{code, messageAt(body, "/detail"), body.toObject(), status}};
    }
    // A proxy answers in its own words for a server that is down.
    return failedWith(status >= 500 ? fault::disconnected : fault::badAnswer, QString("HTTP %1").arg(status), status);
}

} // namespace

Endpoint::Endpoint(const QString& address, const QString& caFile) {
    const QString typed = address.trimmed();
    url_ = QUrl(typed.contains("://") ? typed : "https://" + typed, QUrl::StrictMode);
    if (!url_.isValid() || url_.host().isEmpty() || !url_.userInfo().isEmpty() || url_.hasQuery() ||
        url_.hasFragment() || (url_.scheme() != "http" && url_.scheme() != "https")) {
        throw Refused(Flaw::NotAnAddress);
    }
    if (url_.scheme() == "http" && url_.host() != "localhost" && !QHostAddress(url_.host()).isLoopback()) {
        throw Refused(Flaw::PlainHttpOffLoopback);
    }
    if (!caFile.isEmpty()) {
        // Windows exports a certificate as DER.
        authorities_ = QSslCertificate::fromPath(caFile) + QSslCertificate::fromPath(caFile, QSsl::Der);
        if (authorities_.isEmpty()) {
            throw Refused(Flaw::UnreadableCaFile);
        }
    }
}

std::string pathOf(std::initializer_list<std::string_view> segments) {
    std::string path;
    for (const std::string_view segment : segments) {
        path += '/' + escaped(segment);
    }
    return path;
}

std::string newFormToken() {
    return QUuid::createUuid().toString(QUuid::Id128).toStdString();
}

Call posting(std::string path, const QJsonObject& body) {
    return {.path = std::move(path), .body = jsonText(body), .contentType = "application/json"};
}

Pending::Pending(QNetworkReply* reply) : reply_(reply) {}

Pending::Pending(Pending&& other) noexcept : reply_(std::exchange(other.reply_, nullptr)) {}

Pending& Pending::operator=(Pending&& other) noexcept {
    Pending dropped(std::move(other));
    reply_.swap(dropped.reply_);
    return *this;
}

Pending::~Pending() {
    if (waiting()) {
        QObject::disconnect(reply_, nullptr, reply_, nullptr);
        reply_->abort();
        reply_->deleteLater();
    }
}

bool Pending::waiting() const {
    return !reply_.isNull() && !reply_->isFinished();
}

Api::Api(Endpoint endpoint) : endpoint_(std::move(endpoint)) {
    network_.setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy);
    network_.setTransferTimeout(silenceMs);
    if (endpoint_.url().scheme() == "http") {
        // A proxy would carry the password off this machine in the clear.
        network_.setProxy(QNetworkProxy::NoProxy);
    }
}

Api::~Api() {
    // A reply says that it has finished even as it is destroyed.
    for (QNetworkReply* reply : network_.findChildren<QNetworkReply*>()) {
        const Pending dropped(reply);
    }
}

bool Api::busy() const {
    return std::ranges::any_of(network_.findChildren<QNetworkReply*>(), &QNetworkReply::isRunning);
}

QNetworkRequest Api::requestFor(const Call& call) const {
    std::string target = endpoint_.url().toEncoded(QUrl::StripTrailingSlash).toStdString();
    if (target.ends_with('/')) {
        target.pop_back();
    }
    target += "/staff/v1" + call.path;
    for (char separator = '?'; const auto& [name, value] : call.query) {
        target += std::exchange(separator, '&') + name + '=' + escaped(value);
    }
    QNetworkRequest request(QUrl::fromEncoded(QByteArray::fromStdString(target)));
    const auto setHeader = [&request](const char* name, const std::string& value) {
        if (!value.empty()) {
            request.setRawHeader(name, QByteArray::fromStdString(value));
        }
    };
    setHeader("Authorization", token_.empty() ? "" : "Bearer " + token_);
    setHeader("Idempotency-Key", call.formToken);
    setHeader("Background", call.background ? "true" : "");
    setHeader("With-Names", "true");
    setHeader("Content-Type", call.contentType);
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    if (!endpoint_.authorities().isEmpty()) {
        QSslConfiguration tls = request.sslConfiguration();
        tls.setCaCertificates(endpoint_.authorities());
        request.setSslConfiguration(tls);
    }
    return request;
}

Pending Api::send(const Call& call, Handler handler) {
    QNetworkReply* reply = call.body ? network_.post(requestFor(call), *call.body) : network_.get(requestFor(call));
    const bool forFile = call.forFile;
    connect(reply, &QNetworkReply::finished, reply,
            [this, reply, forFile, token = token_, handler = std::move(handler)] {
                reply->deleteLater();
                Answer answer = answerOf(*reply, forFile);
                names_->learn(Names::fromWire(answer.body[u"names"]));
                if (answer.trouble) {
                    answer.trouble->names = names_->mentionedIn(answer.trouble->detail);
                }
                // The handler may destroy this object, so its signals are sent from the event loop.
                QMetaObject::invokeMethod(
                    this, [this, outcome = Answer{.trouble = answer.trouble}, token] { noteOutcome(outcome, token); },
                    Qt::QueuedConnection);
                try {
                    handler(answer);
                } catch (const std::exception& error) {
                    handler(failedWith(fault::badAnswer, error.what()));
                }
            });
    return Pending(reply);
}

void Api::noteOutcome(const Answer& answer, const std::string& tokenSent) {
    const bool reachable = !answer.trouble || answer.trouble->code != fault::disconnected;
    if (std::exchange(reachable_, reachable) != reachable) {
        emit reachableChanged(reachable);
    }
    if (answer.trouble && answer.trouble->status == 401 && !token_.empty() && tokenSent == token_) {
        token_.clear();
        emit sessionEnded();
    }
}

} // namespace counterfoil::gui
