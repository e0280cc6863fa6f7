#pragma once

#include "server/http/memory_budget.h"
#include "server/http/server.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/context.hpp>
#include <boost/asio/steady_timer.hpp>

#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>
#include <unordered_map>

namespace counterfoil::http {

namespace asio = boost::asio;

using Steady = std::chrono::steady_clock;
using Socket = asio::basic_stream_socket<asio::ip::tcp, asio::io_context::executor_type>;

class Connection;

/// What all of a server's threads share.
class Site {
public:
    Site(Options given, Handler handle) : options(std::move(given)), handler(std::move(handle)) {}

    /// Null without TLS.
    std::shared_ptr<asio::ssl::context> tls() const;
    void setTls(std::shared_ptr<asio::ssl::context> tls);

    Options options;
    Handler handler;
    std::atomic<std::size_t> connections = 0;
    MemoryBudget memory{options.limits.memoryBytes};

private:
    mutable std::mutex tlsMutex_;
    std::shared_ptr<asio::ssl::context> tls_;
};

/// One I/O thread and the connections that it serves. Only the first group of functions may be called from outside it.
class Loop {
public:
    explicit Loop(Site& site);
    ~Loop();

    asio::io_context& context() { return context_; }
    void adopt(Socket socket);
    /// Frees a file descriptor, if a connection is silent.
    void shed();
    void beginStop();
    void join();

    Site& site() { return site_; }
    bool isStopping() const { return isStopping_; }
    /// Hands the request to the handler. The connection's `onReply` is called later, never from within.
    void dispatch(std::uint64_t connection, Request&& request);
    /// The same for the gate.
    void askGate(std::uint64_t connection, const Request& headersOnly);
    void forget(std::uint64_t connection);

private:
    class Mailbox;
    class Ticket;

    template <class Handle>
    void expectAnswer(std::uint64_t connection, Handle handle);

    void run();
    void admit(Socket socket);
    bool closeQuietest();
    void sweep();
    /// Again and again, until the loop has stopped.
    void closeIdle();
    /// Visits a copy of the list, so that `visit` may close connections.
    void forEachConnection(const std::function<void(Connection&)>& visit);

    Site& site_;
    asio::io_context context_{1};
    /// One timer checks every connection's deadline, so that a request costs no timer of its own.
    asio::steady_timer sweeper_{context_};
    asio::steady_timer idleCloser_{context_};
    std::shared_ptr<Mailbox> mailbox_;
    std::unordered_map<std::uint64_t, std::shared_ptr<Connection>> connections_;
    std::deque<std::weak_ptr<Connection>> turnedAway_;
    std::uint64_t lastId_ = 0;
    bool isStopping_ = false;
    Steady::time_point stopBy_ = Steady::time_point::max();
    std::thread thread_;
};

/// The answer for the exception being handled: a Failure's own problem, or else a 500, with the cause in the log.
Response responseToException();

} // namespace counterfoil::http
