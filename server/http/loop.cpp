#include "server/http/loop.h"

#include "server/http/connection.h"

#include <QLoggingCategory>

#include <boost/asio/post.hpp>

#include <algorithm>
#include <mutex>
#include <vector>

namespace counterfoil::http {
namespace {

Q_LOGGING_CATEGORY(httpLog, "counterfoil.http")

/// A client that has only just connected, or been answered, is about to speak.
constexpr std::chrono::milliseconds silentAfter{100};
/// A connection that was told 503 stays until its client closes it, or until this many more have been told.
constexpr std::size_t mostTurnedAway = 256;

} // namespace

std::shared_ptr<asio::ssl::context> Site::tls() const {
    const std::scoped_lock lock(tlsMutex_);
    return tls_;
}

void Site::setTls(std::shared_ptr<asio::ssl::context> tls) {
    const std::scoped_lock lock(tlsMutex_);
    tls_ = std::move(tls);
}

/// Carries answers from any thread to the loop, which is woken once for all that are waiting. It outlives the loop.
class Loop::Mailbox {
public:
    explicit Mailbox(Loop& loop) : loop_(&loop) {}

    void send(std::uint64_t connection, Response response) {
        const std::scoped_lock lock(mutex_);
        if (loop_ == nullptr) {
            return;
        }
        answers_.emplace_back(connection, std::move(response));
        if (answers_.size() == 1) {
            asio::post(loop_->context_, [this, loop = loop_] { deliver(*loop); });
        }
    }

    void close() {
        const std::scoped_lock lock(mutex_);
        loop_ = nullptr;
    }

private:
    using Answers = std::vector<std::pair<std::uint64_t, Response>>;

    Answers take() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(answers_, {});
    }

    void deliver(Loop& loop) {
        for (auto& [id, response] : take()) {
            if (const auto found = loop.connections_.find(id); found != loop.connections_.end()) {
                // It may close, which drops it from the list.
                const std::shared_ptr<Connection> connection = found->second;
                connection->onReply(std::move(response));
            }
        }
    }

    std::mutex mutex_;
    Loop* loop_;
    Answers answers_;
};

/// Sees to it that a request gets exactly one answer, whatever its handler does.
class Loop::Ticket {
public:
    Ticket(std::shared_ptr<Mailbox> mailbox, std::uint64_t connection)
        : mailbox_(std::move(mailbox)), connection_(connection) {}

    ~Ticket() {
        try {
            if (!isAnswered_.test()) {
                answer(problemResponse(Code::Unavailable, "The request's outcome is unknown. Send it again."));
            }
        } catch (const std::exception& error) {
            qCCritical(httpLog) << "A request was left unanswered:" << error.what();
        }
    }

    void answer(Response response) {
        if (!isAnswered_.test_and_set()) {
            mailbox_->send(connection_, std::move(response));
        }
    }

private:
    std::shared_ptr<Mailbox> mailbox_;
    std::uint64_t connection_;
    std::atomic_flag isAnswered_;
};

Loop::Loop(Site& site) : site_(site), mailbox_(std::make_shared<Mailbox>(*this)) {
    sweep();
    thread_ = std::thread([this] { run(); });
}

Loop::~Loop() {
    context_.stop();
    join();
}

void Loop::run() {
    while (!context_.stopped()) {
        try {
            context_.run();
        } catch (const std::exception& error) {
            // Such as a lack of memory. The connection that it struck is closed at its deadline.
            qCCritical(httpLog) << "A connection failed:" << error.what();
        }
    }
    mailbox_->close();
    forEachConnection([](Connection& connection) { connection.close(); });
}

void Loop::adopt(Socket socket) {
    asio::post(context_, [this, socket = std::move(socket)]() mutable { admit(std::move(socket)); });
}

void Loop::shed() {
    asio::post(context_, [this] { closeQuietest(); });
}

void Loop::beginStop() {
    asio::post(context_, [this] {
        isStopping_ = true;
        stopBy_ = Steady::now() + site_.options.limits.drain;
        closeIdle();
        if (connections_.empty()) {
            context_.stop();
        }
    });
}

void Loop::closeIdle() {
    const Steady::time_point quietSince = Steady::now() - silentAfter;
    forEachConnection([&](Connection& connection) { connection.closeUnlessBusy(quietSince); });
    idleCloser_.expires_after(silentAfter / 5);
    idleCloser_.async_wait([this](boost::system::error_code) { closeIdle(); });
}

void Loop::join() {
    if (thread_.joinable()) {
        thread_.join();
    }
}

template <class Handle>
void Loop::expectAnswer(std::uint64_t connection, Handle handle) {
    const auto ticket = std::make_shared<Ticket>(mailbox_, connection);
    try {
        handle([ticket](Response response) { ticket->answer(std::move(response)); });
    } catch (const std::exception&) {
        ticket->answer(responseToException());
    }
}

void Loop::dispatch(std::uint64_t connection, Request&& request) {
    expectAnswer(connection, [&](Reply reply) { site_.handler(std::move(request), std::move(reply)); });
}

void Loop::askGate(std::uint64_t connection, const Request& headersOnly) {
    expectAnswer(connection, [&](Reply reply) { site_.options.gate(headersOnly, std::move(reply)); });
}

void Loop::forget(std::uint64_t connection) {
    connections_.erase(connection);
    if (isStopping_ && connections_.empty()) {
        context_.stop();
    }
}

void Loop::admit(Socket socket) {
    if (isStopping_) {
        return;
    }
    const bool hasRoom = site_.connections < site_.options.limits.connections || closeQuietest();
    const auto connection = std::make_shared<Connection>(*this, ++lastId_, std::move(socket), hasRoom);
    connections_.emplace(lastId_, connection);
    connection->start();
    if (!hasRoom) {
        turnedAway_.push_back(connection);
    }
    if (turnedAway_.size() > mostTurnedAway) {
        if (const auto oldest = turnedAway_.front().lock()) {
            oldest->close();
        }
        turnedAway_.pop_front();
    }
}

bool Loop::closeQuietest() {
    std::shared_ptr<Connection> quietest;
    Steady::time_point earliest = Steady::now() - silentAfter;
    for (const auto& [id, connection] : connections_) {
        if (connection->silentSince() < earliest) {
            earliest = connection->silentSince();
            quietest = connection;
        }
    }
    if (quietest) {
        quietest->close();
    }
    return quietest != nullptr;
}

void Loop::sweep() {
    const Limits& limits = site_.options.limits;
    sweeper_.expires_after(std::min({limits.idle, limits.transfer, limits.drain, std::chrono::milliseconds(4000)}) / 4);
    sweeper_.async_wait([this](boost::system::error_code) {
        sweep();
        const Steady::time_point time = Steady::now();
        forEachConnection([&](Connection& connection) { connection.checkDeadline(time); });
        if (time >= stopBy_) {
            context_.stop();
        }
    });
}

void Loop::forEachConnection(const std::function<void(Connection&)>& visit) {
    for (const auto& [id, connection] : decltype(connections_)(connections_)) {
        visit(*connection);
    }
}

Response responseToException() {
    try {
        throw;
    } catch (const Failure& failure) {
        return problemResponse(failure.problem());
    } catch (const std::exception& error) {
        Response response = problemResponse(Code::Internal, "The server failed. Its log has the cause.");
        response.cause = error.what();
        return response;
    }
}

} // namespace counterfoil::http
