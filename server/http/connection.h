#pragma once

#include "server/http/loop.h"
#include "server/http/wire.h"

#include <boost/asio/ssl/stream.hpp>
#include <boost/beast/core/flat_buffer.hpp>

#include <memory>
#include <optional>
#include <string>

namespace counterfoil::http {

/// One client's socket. It reads a request, waits for the answer, writes it, and only then reads on, so that pipelined
/// requests are answered in order and at most one operation is pending.
class Connection : public std::enable_shared_from_this<Connection> {
public:
    /// One that is not admitted is only told 503.
    Connection(Loop& loop, std::uint64_t id, Socket socket, bool isAdmitted);

    void start();
    /// From the gate or the handler, whichever was asked.
    void onReply(Response response);
    void checkDeadline(Steady::time_point time);
    /// When the client was last heard, if closing it would make room and lose no answer; else the end of time.
    Steady::time_point silentSince() const;
    /// For a stopping server. A client heard since `quietSince` may have its next request on the way, and is spared.
    void closeUnlessBusy(Steady::time_point quietSince);
    void close();

private:
    enum class Stage { Handshake, Idle, Headers, Body, AtGate, Inviting, Handling, Answering, Closing, Closed };

    void enter(Stage stage);
    void allowTimeFor(std::size_t bytes);

    void greet();
    void receive();
    void onReceived(bool failed, std::size_t bytes);
    void parse();
    void readHeaders();
    void readBody();
    void readInput();
    void beginBody(Party party);
    void requireWithinLimit(std::uint64_t bodyBytes) const;
    std::size_t memoryFor(std::size_t bodyBytes) const;
    std::optional<Problem> objectionToBody(std::size_t bodyBytes) const;
    void refuse(Response response);
    void holdAnswer(Response& response);
    void answer(Response response);

    void send(Stage stage, std::string head, std::string body);
    void sendRest();
    void onSent(bool failed, std::size_t bytes);
    void finish();
    void discardInput();

    Loop& loop_;
    const Limits& limits_;
    std::uint64_t id_;
    bool isAdmitted_;
    Socket socket_;
    /// Kept, since the site's can be replaced.
    std::shared_ptr<asio::ssl::context> tlsContext_;
    std::unique_ptr<asio::ssl::stream<Socket&>> tls_;
    std::string peer_;

    Stage stage_ = Stage::Handshake;
    Steady::time_point lastActive_;
    Steady::time_point deadline_;
    bool isLate_ = false;

    boost::beast::flat_buffer input_;
    std::optional<RequestReader> reader_;
    Manner manner_;
    Exchange exchange_;
    bool isGet_ = false;
    BodyTerms terms_;
    Party party_;
    MemoryBudget::Hold memory_;

    std::string head_;
    std::string body_;
    std::size_t sentBytes_ = 0;
};

} // namespace counterfoil::http
