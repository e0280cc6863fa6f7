#include "tests/bench/load.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <deque>
#include <span>
#include <system_error>

// The generator shares its cores with what it measures, so it spends only a send and a receive on a request.
namespace counterfoil::bench {
namespace {

constexpr int answerTimeoutMs = 60'000;

template <class Number>
Number orThrow(Number result) {
    if (result < 0) {
        throw std::system_error(errno, std::generic_category(), "The load generator failed");
    }
    return result;
}

struct OpenFile {
    explicit OpenFile(int opened) : number(orThrow(opened)) {}
    OpenFile(const OpenFile&) = delete;
    ~OpenFile() { ::close(number); }

    int number;
};

struct Lane {
    std::optional<OpenFile> socket;
    std::string answer;
    Clock::time_point due;
};

bool isWholeAnswer(std::string_view answer) {
    constexpr std::string_view lengthHeader = "\r\nContent-Length: ";
    const std::size_t headEnd = answer.find("\r\n\r\n");
    if (headEnd == std::string_view::npos) {
        return false;
    }
    const std::string_view digits = answer.substr(answer.find(lengthHeader)).substr(lengthHeader.size());
    std::size_t length = 0;
    std::from_chars(digits.begin(), digits.end(), length);
    return answer.size() >= headEnd + 4 + length;
}

class Driver {
public:
    Driver(int port, const Load& load, const Traffic& traffic)
        : server_{AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}}, load_(load),
          traffic_(traffic) {
        while (std::ssize(lanes_) < load.connections) {
            open(lanes_.emplace_back());
            free_.push_back(&lanes_.back());
        }
        watch(timer_, nullptr);
    }

    Tally run() {
        start_ = Clock::now();
        std::array<epoll_event, 256> events{};
        while (sendWhatIsDue() || free_.size() < lanes_.size()) {
            const int ready = epoll_wait(poll_.number, events.data(), events.size(), answerTimeoutMs);
            if (ready < 0 && errno == EINTR) {
                continue;
            }
            if (orThrow(ready) == 0) {
                throw std::runtime_error("The server has stopped answering.");
            }
            for (const epoll_event& event : std::span(events).first(ready)) {
                if (event.data.ptr != nullptr) {
                    receive(*static_cast<Lane*>(event.data.ptr));
                } else {
                    wakeIn({});
                }
            }
        }
        tally_.elapsed = Clock::now() - start_;
        return std::move(tally_);
    }

private:
    void open(Lane& lane) const {
        const OpenFile& socket = lane.socket.emplace(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
        const int on = 1;
        orThrow(setsockopt(socket.number, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on));
        orThrow(connect(socket.number, reinterpret_cast<const sockaddr*>(&server_), sizeof server_));
        watch(socket, &lane);
    }

    void watch(const OpenFile& file, Lane* lane) const {
        epoll_event event{EPOLLIN, {.ptr = lane}};
        orThrow(epoll_ctl(poll_.number, EPOLL_CTL_ADD, file.number, &event));
    }

    /// Zero stops the timer.
    void wakeIn(std::chrono::nanoseconds wait) const {
        const itimerspec once{.it_value = {wait.count() / std::nano::den, wait.count() % std::nano::den}};
        orThrow(timerfd_settime(timer_.number, 0, &once, nullptr));
    }

    /// Whether there is more to send.
    bool sendWhatIsDue() {
        for (; sent_ < load_.requests; ++sent_) {
            const Clock::time_point time = Clock::now();
            const Seconds offset =
                load_.perSecond > 0 ? Seconds(static_cast<double>(sent_) / load_.perSecond) : time - start_;
            const Clock::time_point due = start_ + std::chrono::floor<Clock::duration>(offset);
            if (offset >= load_.duration) {
                return false;
            }
            if (due > time) {
                wakeIn(due - time);
            }
            if (due > time || free_.empty()) {
                return true;
            }
            Lane& lane = *free_.front();
            free_.pop_front();
            lane.due = due;
            const std::string request = traffic_.next();
            for (std::string_view rest = request; !rest.empty();) {
                rest.remove_prefix(orThrow(send(lane.socket->number, rest.data(), rest.size(), MSG_NOSIGNAL)));
            }
        }
        return false;
    }

    void receive(Lane& lane) {
        const auto size = orThrow(recv(lane.socket->number, buffer_.data(), buffer_.size(), 0));
        if (size == 0) {
            throw std::runtime_error("The server closed a connection.");
        }
        if (isWholeAnswer(lane.answer.append(buffer_.data(), size))) {
            tally_.latencies.emplace_back(Clock::now() - lane.due);
            tally_.vouchers += traffic_.judge(lane.answer);
            // A server that has no room for a body ends the connection.
            if (!lane.answer.starts_with("HTTP/1.1 2") && lane.answer.find("Connection: close") != std::string::npos) {
                open(lane);
            }
            lane.answer.clear();
            free_.push_back(&lane);
        }
    }

    sockaddr_in server_;
    const Load& load_;
    const Traffic& traffic_;
    OpenFile poll_{epoll_create1(EPOLL_CLOEXEC)};
    OpenFile timer_{timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC)};
    std::deque<Lane> lanes_;
    std::deque<Lane*> free_;
    std::array<char, 64 * 1024> buffer_{};
    Clock::time_point start_;
    std::int64_t sent_ = 0;
    Tally tally_;
};

} // namespace

Tally drive(int port, const Load& load, const Traffic& traffic) {
    return Driver(port, load, traffic).run();
}

} // namespace counterfoil::bench
