#pragma once

#include "core/values/filter.h"
#include "gui/client/answer.h"
#include "gui/client/known_names.h"

#include <QNetworkAccessManager>
#include <QPointer>
#include <QSslCertificate>
#include <QUrl>

#include <functional>
#include <memory>
#include <stdexcept>

namespace counterfoil::gui {

/// Where a server is, and whom to trust about it.
class Endpoint {
public:
    enum class Flaw { NotAnAddress, PlainHttpOffLoopback, UnreadableCaFile };

    struct Refused : std::invalid_argument {
        explicit Refused(Flaw why) : std::invalid_argument("The server's address cannot be used."), flaw(why) {}
        Flaw flaw;
    };

    /// Throws Refused. With a CA file, only the authorities in it are trusted.
    Endpoint(const QString& address, const QString& caFile);

    const QUrl& url() const { return url_; }
    const QList<QSslCertificate>& authorities() const { return authorities_; }

private:
    QUrl url_;
    QList<QSslCertificate> authorities_;
};

/// Joins names into a path under /staff/v1, escaping each.
std::string pathOf(std::initializer_list<std::string_view> segments);
/// For a form that has just opened.
std::string newFormToken();

struct Call {
    std::string path;
    Parameters query;
    /// Makes it a POST.
    std::optional<QByteArray> body;
    std::string contentType;
    std::string formToken;
    /// Nobody asked for it, so it does not keep the session alive.
    bool background = false;
    /// A successful answer is a file, and comes as Answer::file.
    bool forFile = false;
};

Call posting(std::string path, const QJsonObject& body = {});

/// A call under way. Once this is destroyed or assigned to, its handler never runs: so the newest query wins, and
/// no answer reaches a widget that is gone.
class [[nodiscard]] Pending {
public:
    Pending() = default;
    explicit Pending(QNetworkReply* reply);
    Pending(Pending&& other) noexcept;
    Pending& operator=(Pending&& other) noexcept;
    ~Pending();

    bool waiting() const;

private:
    QPointer<QNetworkReply> reply_;
};

/// The staff API. Nothing here waits: each answer comes through the event loop.
class Api : public QObject {
    Q_OBJECT

public:
    using Handler = std::function<void(const Answer&)>;

    explicit Api(Endpoint endpoint);
    ~Api() override;

    const Endpoint& endpoint() const { return endpoint_; }
    void setToken(std::string token) { token_ = std::move(token); }
    /// A handler that throws on an answer of the wrong shape is called again, with the trouble `bad_answer`.
    Pending send(const Call& call, Handler handler);
    /// Whether any call is under way.
    bool busy() const;
    const std::shared_ptr<KnownNames>& names() const { return names_; }

signals:
    void sessionEnded();
    void reachableChanged(bool reachable);

private:
    QNetworkRequest requestFor(const Call& call) const;
    void noteOutcome(const Answer& answer, const std::string& tokenSent);

    Endpoint endpoint_;
    QNetworkAccessManager network_;
    std::string token_;
    std::shared_ptr<KnownNames> names_ = std::make_shared<KnownNames>();
    bool reachable_ = true;
};

} // namespace counterfoil::gui
