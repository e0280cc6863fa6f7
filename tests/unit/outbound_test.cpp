#include "server/http/server.h"
#include "server/outbound/client.h"
#include "tests/runner/suite.h"

#include <QHostAddress>
#include <QNetworkProxy>
#include <QProcess>
#include <QScopeGuard>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTemporaryDir>

#include <atomic>
#include <future>
#include <mutex>

namespace counterfoil::test {

class OutboundTest : public QObject {
    Q_OBJECT

    void serve(const http::Request& request, const http::Reply& reply) {
        ++calls_;
        if (request.target == "/silent") {
            const std::scoped_lock lock(mutex_);
            unanswered_.push_back(reply);
        } else if (request.target == "/moved") {
            reply({.status = 307, .headers = {{"Location", "/elsewhere"}}});
        } else if (request.target == "/long") {
            reply({.body = std::string(4 * 1024 * 1024, 'x')});
        } else {
            reply({.status = 422,
                   .body = request.body + " for " + std::string(request.header("host")),
                   .headers = {{"X-Seen", std::string(request.header("x-sent"))}}});
        }
    }

    static std::string withHost(const http::Server& server, const char* host) {
        return QString::fromStdString(server.url()).replace("127.0.0.1", host).toStdString();
    }

    static std::string failureOf(outbound::Policy policy, const std::string& url, const std::stop_token& stop = {}) {
        try {
            return "answered " + std::to_string(outbound::Client(policy, stop).send({.url = url}).status);
        } catch (const outbound::NoAnswer& failure) {
            return failure.what();
        }
    }

    /// Says these bytes to each request in turn, and closes the connection where they end in `|`.
    class Scripted : public QTcpServer {
    public:
        explicit Scripted(QByteArrayList answers) : answers_(std::move(answers)) {
            setProxy(QNetworkProxy::NoProxy);
            listen(QHostAddress::LocalHost);
            connect(this, &QTcpServer::newConnection, this, [this] {
                while (QTcpSocket* socket = nextPendingConnection()) {
                    ++connections;
                    connect(socket, &QTcpSocket::readyRead, this, [this, socket] { answer(*socket); });
                }
            });
        }

        std::string url() const { return "http://127.0.0.1:" + std::to_string(serverPort()); }

        int connections = 0;
        QByteArrayList requests;

    private:
        void answer(QTcpSocket& socket) {
            requests << socket.readAll();
            const QByteArray bytes = answers_.value(requests.size() - 1, "|");
            socket.write(bytes.endsWith('|') ? bytes.chopped(1) : bytes);
            if (bytes.endsWith('|')) {
                socket.disconnectFromHost();
            }
        }

        QByteArrayList answers_;
    };

    /// The status and body, or why there are none. This thread's sockets are served meanwhile.
    static std::string outcomeOf(outbound::Call call, outbound::Policy policy = {.screen = nullptr}) {
        QEventLoop loop;
        std::promise<std::string> outcome;
        outbound::start(std::move(call), policy, {}, [&](const outbound::Ending& ending) {
            const auto* answer = std::get_if<outbound::Answer>(&ending);
            outcome.set_value(answer != nullptr ? std::to_string(answer->status) + ' ' + answer->body
                                                : std::get<Message>(ending).english());
            QMetaObject::invokeMethod(&loop, "quit", Qt::QueuedConnection);
        });
        loop.exec();
        return outcome.get_future().get();
    }

    QTemporaryDir folder_;
    std::atomic<int> calls_ = 0;
    std::mutex mutex_;
    std::vector<http::Reply> unanswered_;
    std::unique_ptr<http::Server> plain_;
    std::unique_ptr<http::Server> secure_;

private slots:
    void initTestCase() {
        const QString certificate = folder_.filePath("certificate.pem");
        const QString key = folder_.filePath("key.pem");
        QProcess openssl;
        openssl.start("openssl", {"req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost", "-addext",
                                  "subjectAltName=DNS:localhost", "-keyout", key, "-out", certificate});
        QVERIFY(openssl.waitForFinished(-1));
        qputenv("SSL_CERT_FILE", certificate.toUtf8());

        const auto handler = [this](http::Request&& request, const http::Reply& reply) { serve(request, reply); };
        plain_ = std::make_unique<http::Server>(http::Options{.listen = "127.0.0.1:0"}, handler);
        secure_ = std::make_unique<http::Server>(http::Options{.listen = "127.0.0.1:0",
                                                               .tlsCertificate = certificate.toStdString(),
                                                               .tlsKey = key.toStdString()},
                                                 handler);
    }

    void init() { calls_ = 0; }

    void cleanupTestCase() {
        const std::scoped_lock lock(mutex_);
        unanswered_.clear();
    }

    // Only classifies: nothing here is called.
    void tellsPublicAddressesFromTheRest() {
        for (const char* text : {"0.0.0.0",
                                 "10.1.2.3",
                                 "100.64.0.1",
                                 "100.127.255.255",
                                 "127.0.0.1",
                                 "169.254.1.1",
                                 "172.16.0.1",
                                 "172.31.255.255",
                                 "192.168.1.1",
                                 "198.19.0.1",
                                 "224.0.0.1",
                                 "255.255.255.255",
                                 "::",
                                 "::1",
                                 "::10.0.0.1",
                                 "::ffff:10.0.0.1",
                                 "64:ff9b::7f00:1",
                                 "2002:a00:1::",
                                 "2001::1",
                                 "fc00::1",
                                 "fe80::1",
                                 "fec0::1",
                                 "ff02::1",
                                 "nonsense"}) {
            QVERIFY2(!outbound::isPublic(QHostAddress(text)), text);
        }
        for (const char* text : {"9.255.255.255", "11.0.0.0", "100.128.0.0", "172.32.0.0", "223.255.255.255",
                                 "::ffff:11.0.0.1", "64:ff9b::b00:1", "2400::1"}) {
            QVERIFY2(outbound::isPublic(QHostAddress(text)), text);
        }
    }

    void byDefaultCallsNeitherPlainHttpNorThisMachine() {
        QVERIFY(failureOf({}, plain_->url()).starts_with("The URL does not start with https://"));
        for (const char* host : {"127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"}) {
            QVERIFY2(
                failureOf({}, withHost(*secure_, host)).ends_with("not at a public address, so it was not called."),
                host);
        }
        QCOMPARE(calls_, 0);
    }

    void checksTheCertificateAgainstTheNameThoughItCallsTheAddress() {
        const outbound::Policy policy{.screen = [](const QHostAddress& address) { return address.isLoopback(); }};
        const std::string url = withHost(*secure_, "localhost");
        QCOMPARE(outbound::Client(policy)
                     .send({.url = url, .headers = {{"Content-Type", "text/plain"}}, .body = "hello"})
                     .body,
                 "hello for " + url.substr(8));
        QVERIFY(failureOf(policy, secure_->url()).starts_with("The secure connection failed (SSL"));
        QCOMPARE(calls_, 1);
    }

    void returnsAnyStatusFromAnyThreadAndFollowsNoRedirect() {
        const outbound::Answer answer =
            std::async(std::launch::async, [&] {
                return outbound::Client({.screen = nullptr}).send({.url = plain_->url(), .headers = {{"X-Sent", "1"}}});
            }).get();
        QCOMPARE(answer.status, 422);
        QCOMPARE(answer.header("x-seen"), "1");
        QCOMPARE(failureOf({.screen = nullptr}, plain_->url() + "/moved"), "answered 307");
        QCOMPARE(calls_, 2);
    }

    void givesUpOnSilenceAndOnLongAnswers() {
        QCOMPARE(failureOf({.screen = nullptr, .timeout = std::chrono::milliseconds(100)}, plain_->url() + "/silent"),
                 "No answer came in time.");
        QVERIFY(failureOf({.screen = nullptr}, plain_->url() + "/long").starts_with("The answer is longer than"));
    }

    void keepsAConnectionAndReplacesOneThatWasClosed() {
        const QByteArray ok = "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok";
        Scripted server({ok, ok, "|", ok, "HTTP/1.1 408 Idle\r\n\r\n|", ok + "stray", ok});
        for (const int connections : {1, 1, 2, 3, 4}) {
            QCOMPARE(outcomeOf({.url = server.url()}), "200 ok");
            QCOMPARE(server.connections, connections);
        }
    }

    void aScreenedCallTakesNoConnectionThatWasNot() {
        const std::string url = withHost(*secure_, "localhost");
        QCOMPARE(failureOf({.screen = nullptr}, url), "answered 422");
        QCOMPARE(failureOf({}, url), "The host localhost is not at a public address, so it was not called.");
        QCOMPARE(calls_, 1);
    }

    void readsEachFormOfAnswer_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("outcome");
        const auto row = [](const char* name, const QByteArray& bytes, const char* outcome) {
            QTest::newRow(name) << bytes + '|' << outcome;
        };
        const QByteArray chunked = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n";
        row("chunked", chunked + "1\r\nc\r\n0\r\n\r\n", "200 abc");
        row("until closed", "HTTP/1.0 200 OK\r\n\r\nabc", "200 abc");
        row("no content", "HTTP/1.1 204\r\n\r\n", "204 ");
        row("after a hint", "HTTP/1.1 103 Hints\r\n\r\nHTTP/1.1 201 OK\r\nContent-Length: 1\r\n\r\na", "201 a");
        row("nothing", "", "Connection closed.");
        row("half a body", "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nabc", "Connection closed.");
        row("half its chunks", chunked, "Connection closed.");
        row("long chunks", chunked + "9\r\n123456789\r\n0\r\n\r\n", "The answer is longer than 10 bytes.");
        row("long until closed", "HTTP/1.0 200 OK\r\n\r\n12345678901", "The answer is longer than 10 bytes.");
        row("long headers", "HTTP/1.1 200 OK\r\nX: " + QByteArray(70'000, 'x'),
            "The answer is not HTTP (header limit exceeded).");
        row("another protocol", "SSH-2.0-OpenSSH_9.2\r\n\r\n", "The answer is not HTTP (bad version).");
    }

    void readsEachFormOfAnswer() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, outcome);
        Scripted server({bytes});
        QCOMPARE(outcomeOf({.url = server.url()}, {.screen = nullptr, .answerBytes = 10}).c_str(), outcome);
    }

    void writesTheUrlAsGivenAndNoHeaderThatCouldPassForAnother() {
        Scripted server({"HTTP/1.1 204 OK\r\n\r\n|"});
        const std::string host = server.url().substr(7);
        QCOMPARE(outcomeOf({.method = outbound::Method::Get, .url = "http://me:p%40ss@" + host + "/a%2Fb?c=%26+d#e"}),
                 "204 ");
        QCOMPARE(outcomeOf({.url = server.url(), .headers = {{"X-Id", "1\r\nX-More: 2"}}}),
                 "The header X-Id holds a control character, so no call was made.");
        QCOMPARE(server.requests.join().toStdString(), "GET /a%2Fb?c=%26+d HTTP/1.1\r\nHost: " + host +
                                                           "\r\nUser-Agent: Counterfoil\r\nAccept-Encoding: "
                                                           "identity\r\nAuthorization: Basic bWU6cEBzcw==\r\n\r\n");
    }

    void asksTheSystemsProxyForATunnel() {
        Scripted proxy({"HTTP/1.1 403 No\r\nContent-Length: 2\r\n\r\nno|", "HTTP/1.1 200 OK\r\n\r\n", "no TLS here|"});
        QNetworkProxy::setApplicationProxy({QNetworkProxy::HttpProxy, "127.0.0.1", proxy.serverPort(), "me", "p@ss"});
        const auto restore = qScopeGuard([] { QNetworkProxy::setApplicationProxy(QNetworkProxy::NoProxy); });
        // Only the stand-in for the proxy ever sees this name.
        const outbound::Call call{.url = "https://provider.invalid/pay"};
        QCOMPARE(outcomeOf(call), "The proxy answered 403.");
        QCOMPARE(proxy.requests.at(0), "CONNECT provider.invalid:443 HTTP/1.1\r\nHost: provider.invalid:443\r\n"
                                       "Proxy-Authorization: Basic bWU6cEBzcw==\r\n\r\n");
        QVERIFY(outcomeOf(call).starts_with("The secure connection failed"));
        // The handshake began in the tunnel, and names the host.
        QVERIFY(proxy.requests.at(2).startsWith('\x16') && proxy.requests.at(2).contains("provider.invalid"));
    }

    void stopsWhenAsked() {
        std::stop_source stop;
        auto failure = std::async(std::launch::async, [&] {
            return failureOf({.screen = nullptr, .timeout = std::chrono::minutes(2)}, plain_->url() + "/silent",
                             stop.get_token());
        });
        QTRY_VERIFY_WITH_TIMEOUT(calls_ > 0, 60'000);
        stop.request_stop();
        QCOMPARE(failure.get(), "The server stopped before an answer came.");
    }
};

COUNTERFOIL_SUITE(OutboundTest)

} // namespace counterfoil::test

#include "outbound_test.moc"
