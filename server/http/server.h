#pragma once

#include "server/http/exchange.h"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <thread>

namespace counterfoil::http {

struct Limits {
    /// The request line and all headers; 431 past it.
    std::size_t headerBytes = 16 * 1024;
    /// For a request of which only the headers have arrived. It runs on an I/O thread, and only for requests that have
    /// a body. A Failure that it throws becomes the answer.
    std::function<BodyTerms(const Request& headersOnly)> bodyTerms = [](const Request&) {
        return BodyTerms{1024 * 1024};
    };
    /// The MemoryBudget, for bodies from their first byte to their answer, and for answers until they are sent. Those
    /// of up to 16 KiB do not count, so that large ones never hold up ordinary requests.
    std::size_t memoryBytes = 512 * 1024 * 1024;
    /// Past it a new connection takes the place of the one that has been silent longest, or gets 503 if all are busy.
    std::size_t connections = 4096;
    /// How long a connection may stay open between requests.
    std::chrono::milliseconds idle = std::chrono::seconds(120);
    /// How long a TLS handshake or a request's headers may take. A body, in or out, has this long and a further second
    /// for each `slowestBytesPerSecond` that have moved.
    std::chrono::milliseconds transfer = std::chrono::seconds(20);
    std::size_t slowestBytesPerSecond = 16 * 1024;
    /// How long stop() waits for requests in flight.
    std::chrono::milliseconds drain = std::chrono::seconds(10);
};

struct Options {
    /// HOST:PORT, or [IPV6]:PORT. Port 0 picks a free one.
    std::string listen = "127.0.0.1:8470";
    /// Paths of PEM files: the certificate with its chain, and its private key.
    std::string tlsCertificate;
    std::string tlsKey;
    bool behindProxy = false;
    Limits limits;
    /// One thread feeds more requests than a database can commit, so most cores are left to the database.
    unsigned threads = std::clamp(std::thread::hardware_concurrency() / 4, 1U, 4U);
    Observer observer;
    /// May add to an answer that problemResponse made, wherever the problem arose, before it is sent.
    std::function<void(const Exchange&, Response&)> onProblem;
    /// Asked before a body is read, unless a small one came whole with its headers. So the Handler must check too.
    Gate gate = [](const Request&, const Reply& reply) { reply(admission({})); };
};

/// An HTTP/1.1 server on threads of its own.
class Server {
public:
    /// Binds and starts serving, or throws a Failure that names the cause.
    Server(Options options, Handler handler);
    ~Server();

    /// Such as http://127.0.0.1:8470, with the port that was bound.
    std::string url() const;
    /// Reads the certificate and key again, for new connections. Throws a Failure, and keeps the old, if they are bad.
    void reloadCertificate();
    /// Stops accepting, lets the requests in flight be answered, and joins the threads. A later Reply does nothing.
    void stop();

private:
    class Listener;
    std::unique_ptr<Listener> listener_;
};

} // namespace counterfoil::http
