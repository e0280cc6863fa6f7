#pragma once

#include "core/model/json.h"

#include <QByteArray>

#include <map>
#include <memory>
#include <stdexcept>
#include <string>

class QTcpSocket;

namespace counterfoil::test {

using Headers = std::map<std::string, std::string>;

struct Answer {
    int status = 0;
    /// By their names in lower case.
    Headers headers;
    std::string body;

    /// Empty if there is none. The name is in any case.
    std::string header(const std::string& name) const;
    /// The body as a JSON object. Throws if it is not one.
    json::object json() const;
    /// What a JSON Pointer such as `/lines/0/balance_after` names. Throws, quoting the answer, if it names nothing.
    json::value at(std::string_view pointer) const;
    std::int64_t number(std::string_view pointer) const { return at(pointer).as_int64(); }
    std::string text(std::string_view pointer) const { return stringOf(at(pointer)); }
    /// A problem's `code`; empty if the answer is not a problem.
    std::string code() const;
    bool replayed() const { return header("Idempotent-Replayed") == "true"; }
    /// For QVERIFY2.
    QByteArray describe() const;
};

/// The connection failed or ended before a whole answer came.
class NoAnswer : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A request's body: bytes to send as they are, or an object to send as JSON.
struct Body {
    Body() = default;
    Body(const char* text) : bytes(text) {}
    Body(std::string text) : bytes(std::move(text)) {}
    Body(const json::object& object) : bytes(json::serialize(object)) {}

    std::string bytes;
};

/// A blocking HTTP client on one kept-alive connection. Unlike QNetworkAccessManager it never resends a request
/// by itself, and needs no event loop. Each thread needs a client of its own.
/// Every answer is held against the OpenAPI files in resources/, and one that differs throws.
class Client {
public:
    /// `url` is such as `http://127.0.0.1:8470`. Over https the server's certificate is checked against trust()'s.
    explicit Client(std::string url, std::string key = "");
    Client(Client&&) noexcept;
    Client& operator=(Client&&) noexcept;
    ~Client();

    void trust(const std::string& certificateFile) { certificateFile_ = certificateFile; }

    Answer get(const std::string& target, const Headers& headers = {}) { return send("GET", target, {}, headers); }
    Answer put(const std::string& target, const Body& body, const Headers& headers = {}) {
        return send("PUT", target, body, headers);
    }
    Answer post(const std::string& target, const Body& body = {}, const Headers& headers = {}) {
        return send("POST", target, body, headers);
    }
    /// `headers` replace the usual Authorization and Content-Type.
    Answer send(const std::string& method, const std::string& target, const Body& body, Headers headers = {});

private:
    void connect();
    void awaitBytes();
    QByteArray readLine();
    Answer readAnswer(bool hasBody);

    std::string url_;
    std::string key_;
    std::string certificateFile_;
    std::unique_ptr<QTcpSocket> socket_;
};

} // namespace counterfoil::test
