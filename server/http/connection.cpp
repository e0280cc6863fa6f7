#include "server/http/connection.h"

#include "core/values/message.h"

#include <boost/beast/core/string.hpp>

#include <algorithm>
#include <array>

namespace counterfoil::http {
namespace {

using SocketError = boost::system::error_code;

constexpr std::size_t readBytes = 16 * 1024;
constexpr std::size_t uncountedBytes = 16 * 1024;
constexpr Code unsupportedEncoding{"unsupported_encoding", 415};

std::string formatPeer(const asio::ip::address& address) {
    if (address.is_v6() && address.to_v6().is_v4_mapped()) {
        return asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6()).to_string();
    }
    return address.to_string();
}

/// Only the last hop is the proxy's own word; the client can write all the others.
std::optional<std::string> forwardedPeer(const Request& request) {
    std::string_view hops;
    for (const auto& [name, value] : request.headers) {
        if (boost::beast::iequals(name, "X-Forwarded-For")) {
            hops = value;
        }
    }
    SocketError error;
    const auto address = asio::ip::make_address(std::string(hops.substr(hops.find_last_of(", \t") + 1)), error);
    return error ? std::nullopt : std::optional(formatPeer(address));
}

/// Some clients put their character set in this header, and they compress nothing either.
void requireUnencoded(const Request& request) {
    using boost::beast::iequals;
    for (const auto& [name, value] : request.headers) {
        if (iequals(name, "Content-Encoding") && !value.empty() && !iequals(value, "identity") &&
            !iequals(value, "utf-8")) {
            throw Failure(unsupportedEncoding,
                          Message::of("The body's Content-Encoding is %1. Send it uncompressed, without that header.",
                                      quote(value)));
        }
    }
}

} // namespace

Connection::Connection(Loop& loop, std::uint64_t id, Socket socket, bool isAdmitted)
    : loop_(loop), limits_(loop.site().options.limits), id_(id), isAdmitted_(isAdmitted), socket_(std::move(socket)),
      memory_(loop.site().memory) {
    loop_.site().connections += isAdmitted_ ? 1 : 0;
}

void Connection::start() {
    enter(Stage::Handshake);
    // If the client has gone already, the first read says so.
    SocketError ignored;
    ignored = socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
    peer_ = formatPeer(socket_.remote_endpoint(ignored).address());
    tlsContext_ = loop_.site().tls();
    if (!tlsContext_) {
        greet();
        return;
    }
    tls_ = std::make_unique<asio::ssl::stream<Socket&>>(socket_, *tlsContext_);
    tls_->async_handshake(asio::ssl::stream_base::server, [self = shared_from_this()](SocketError error) {
        if (error || self->stage_ == Stage::Closed) {
            self->close();
        } else {
            self->greet();
        }
    });
}

void Connection::enter(Stage stage) {
    stage_ = stage;
    isLate_ = false;
    lastActive_ = Steady::now();
    deadline_ = lastActive_ + (stage == Stage::Idle ? limits_.idle : limits_.transfer);
}

// Time earned by a fast start cannot be saved up for a long stall.
void Connection::allowTimeFor(std::size_t bytes) {
    lastActive_ = Steady::now();
    const std::chrono::microseconds earned(bytes * 1'000'000 / limits_.slowestBytesPerSecond);
    deadline_ = std::min(deadline_ + earned, lastActive_ + limits_.transfer);
}

void Connection::checkDeadline(Steady::time_point time) {
    if (time < deadline_ || stage_ == Stage::AtGate || stage_ == Stage::Handling) {
        return;
    }
    if ((stage_ == Stage::Headers || stage_ == Stage::Body) && !isLate_) {
        // The interrupted read answers 408.
        isLate_ = true;
        socket_.cancel();
    } else {
        close();
    }
}

Steady::time_point Connection::silentSince() const {
    const bool owesAnswer = stage_ == Stage::AtGate || stage_ == Stage::Handling || stage_ == Stage::Answering;
    return isAdmitted_ && !owesAnswer ? lastActive_ : Steady::time_point::max();
}

void Connection::closeUnlessBusy(Steady::time_point quietSince) {
    SocketError ignored;
    if ((stage_ < Stage::Body || stage_ > Stage::Answering) && lastActive_ < quietSince &&
        (stage_ == Stage::Closing || socket_.available(ignored) == 0)) {
        close();
    }
}

void Connection::close() {
    if (stage_ == Stage::Closed) {
        return;
    }
    stage_ = Stage::Closed;
    SocketError ignored;
    ignored = socket_.close(ignored);
    memory_.release();
    loop_.site().connections -= isAdmitted_ ? 1 : 0;
    loop_.forget(id_);
}

void Connection::greet() {
    if (isAdmitted_) {
        enter(Stage::Idle);
        receive();
    } else {
        exchange_.begin();
        refuse(problemResponse(Code::Unavailable,
                               "All " + std::to_string(limits_.connections) + " connections are in use."));
    }
}

void Connection::receive() {
    auto done = [self = shared_from_this()](SocketError error, std::size_t bytes) {
        self->onReceived(error.failed(), bytes);
    };
    if (tls_) {
        tls_->async_read_some(input_.prepare(readBytes), std::move(done));
    } else {
        socket_.async_read_some(input_.prepare(readBytes), std::move(done));
    }
}

void Connection::onReceived(bool failed, std::size_t bytes) {
    if (stage_ == Stage::Closed || (failed && !isLate_)) {
        close();
    } else if (isLate_) {
        refuse(problemResponse(requestTimeout, "The request arrived too slowly."));
    } else {
        input_.commit(bytes);
        parse();
    }
}

void Connection::parse() {
    if (input_.size() == 0 && stage_ != Stage::Body) {
        receive();
        return;
    }
    try {
        if (stage_ != Stage::Body) {
            readHeaders();
        }
        if (stage_ == Stage::Body) {
            readBody();
        }
    } catch (const std::exception&) {
        refuse(responseToException());
        return;
    }
    if (stage_ == Stage::AtGate) {
        loop_.askGate(id_, reader_->request());
    } else if (reader_->isDone()) {
        enter(Stage::Handling);
        loop_.dispatch(id_, std::move(reader_->request()));
    } else if (std::exchange(manner_.expectsContinue, false)) {
        send(Stage::Inviting, "HTTP/1.1 100 Continue\r\n\r\n", {});
    } else {
        receive();
    }
}

void Connection::readHeaders() {
    if (stage_ == Stage::Idle) {
        enter(Stage::Headers);
        exchange_.begin();
        reader_.emplace(limits_.headerBytes);
    }
    readInput();
    if (!reader_->hasHeaders()) {
        return;
    }
    manner_ = reader_->manner();
    Request& request = reader_->request();
    request.peer = loop_.site().options.behindProxy ? forwardedPeer(request).value_or(peer_) : peer_;
    exchange_.describe(request);
    isGet_ = request.method == "GET";
    party_.value.clear();
    if (!reader_->isDone()) {
        terms_ = limits_.bodyTerms(request);
        requireUnencoded(request);
        const std::uint64_t declared = reader_->declaredBodyBytes();
        requireWithinLimit(declared);
        const bool cameWithHeaders = declared > 0 && declared <= std::min(input_.size(), uncountedBytes);
        enter(cameWithHeaders ? Stage::Body : Stage::AtGate);
    }
}

void Connection::onReply(Response response) {
    if (stage_ != Stage::AtGate) {
        holdAnswer(response);
        answer(std::move(response));
    } else if (isAdmission(response)) {
        beginBody(std::move(response.party).value_or(Party()));
    } else {
        refuse(std::move(response));
    }
}

void Connection::beginBody(Party party) {
    party_ = std::move(party);
    if (const auto objection = objectionToBody(reader_->declaredBodyBytes())) {
        refuse(problemResponse(*objection));
        return;
    }
    enter(Stage::Body);
    parse();
}

void Connection::readBody() {
    const std::string& body = reader_->request().body;
    const std::size_t before = body.size();
    readInput();
    requireWithinLimit(body.size());
    allowTimeFor(body.size() - before);
    // Bytes count as they arrive, so that a length that is only declared takes nothing from other clients.
    if (auto objection = objectionToBody(body.size())) {
        throw Failure(std::move(*objection));
    }
    memory_.set(party_, memoryFor(body.size()));
}

void Connection::readInput() {
    if (input_.size() > 0) {
        input_.consume(reader_->read({static_cast<const char*>(input_.data().data()), input_.size()}));
    }
}

void Connection::requireWithinLimit(std::uint64_t bodyBytes) const {
    if (bodyBytes > terms_.limit) {
        throw Failure(Code::TooLarge, Message::of("The request's body is larger than %1 bytes.", terms_.limit),
                      {{"limit", terms_.limit}});
    }
}

std::size_t Connection::memoryFor(std::size_t bodyBytes) const {
    return bodyBytes > uncountedBytes ? bodyBytes * terms_.weight : 0;
}

std::optional<Problem> Connection::objectionToBody(std::size_t bodyBytes) const {
    const std::size_t needed = memoryFor(bodyBytes);
    return needed > 0 ? memory_.objectionTo(party_, needed) : std::nullopt;
}

// Where the next request would begin is unknown, so the connection ends.
void Connection::refuse(Response response) {
    memory_.release();
    manner_ = {.keepAlive = false, .omitBody = reader_ && reader_->manner().omitBody};
    answer(std::move(response));
}

// Only a read is turned away, since a change has been made by now.
void Connection::holdAnswer(Response& response) {
    const Party& party = response.party ? *response.party : party_;
    if (response.body.size() <= uncountedBytes) {
        memory_.release();
    } else if (const auto objection = memory_.objectionTo(party, response.body.size()); objection && isGet_) {
        response = problemResponse(*objection);
    } else {
        memory_.set(party, response.body.size());
    }
}

void Connection::answer(Response response) {
    reader_.reset();
    manner_.keepAlive = manner_.keepAlive && !loop_.isStopping();
    if (const auto& onProblem = loop_.site().options.onProblem; onProblem && !response.detail.empty()) {
        onProblem(exchange_, response);
    }
    std::optional<std::string> head = formatHead(response, manner_.keepAlive, exchange_.id);
    if (!head) {
        answer(problemResponse(Code::Internal, "The answer had a header that cannot be sent."));
        return;
    }
    if (const Observer& observer = loop_.site().options.observer) {
        observer(exchange_, response);
    }
    const bool hasBody = !manner_.omitBody && mayHaveBody(response.status);
    send(Stage::Answering, std::move(*head), hasBody ? std::move(response.body) : std::string());
}

void Connection::send(Stage stage, std::string head, std::string body) {
    enter(stage);
    head_ = std::move(head);
    body_ = std::move(body);
    sentBytes_ = 0;
    sendRest();
}

void Connection::sendRest() {
    const std::size_t ofHead = std::min(sentBytes_, head_.size());
    const std::array<asio::const_buffer, 2> rest{asio::buffer(head_) + ofHead,
                                                 asio::buffer(body_) + (sentBytes_ - ofHead)};
    auto done = [self = shared_from_this()](SocketError error, std::size_t bytes) {
        self->onSent(error.failed(), bytes);
    };
    if (tls_) {
        tls_->async_write_some(rest, std::move(done));
    } else {
        socket_.async_write_some(rest, std::move(done));
    }
}

void Connection::onSent(bool failed, std::size_t bytes) {
    if (failed || stage_ == Stage::Closed) {
        close();
        return;
    }
    sentBytes_ += bytes;
    if (sentBytes_ < head_.size() + body_.size()) {
        allowTimeFor(bytes);
        sendRest();
        return;
    }
    std::string().swap(body_);
    memory_.release();
    if (stage_ == Stage::Inviting) {
        enter(Stage::Body);
        receive();
    } else if (manner_.keepAlive) {
        enter(Stage::Idle);
        parse();
    } else {
        finish();
    }
}

// Closing a socket with unread input resets it, and a client that is still sending would never see its answer.
void Connection::finish() {
    enter(Stage::Closing);
    input_.clear();
    auto stopSending = [self = shared_from_this()](SocketError error) {
        error = self->socket_.shutdown(Socket::shutdown_send, error);
        self->discardInput();
    };
    if (tls_) {
        // Says goodbye without waiting for the client's, since some clients wait for the socket to end first.
        SSL_set_shutdown(tls_->native_handle(), SSL_RECEIVED_SHUTDOWN);
        tls_->async_shutdown(std::move(stopSending));
    } else {
        stopSending({});
    }
}

void Connection::discardInput() {
    socket_.async_read_some(input_.prepare(readBytes), [self = shared_from_this()](SocketError error, std::size_t) {
        if (error) {
            self->close();
        } else {
            self->discardInput();
        }
    });
}

} // namespace counterfoil::http
