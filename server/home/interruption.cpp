#include "server/home/interruption.h"

#include "server/home/files.h"

#include <QDeadlineTimer>
#include <QLoggingCategory>

#include <fcntl.h>
#include <poll.h>
#include <semaphore.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <mutex>
#include <thread>

namespace counterfoil::home {
namespace {

Q_LOGGING_CATEGORY(signalLog, "counterfoil.signals")

constexpr std::chrono::seconds commandGrace(10);
constexpr std::chrono::seconds serverGrace(180);
/// `timeout` and a closing terminal send their signal twice, which is not a person who insists.
constexpr std::chrono::milliseconds echoTime(500);

// A signal handler may touch only atomics, pipes and semaphores.
std::atomic<int> firstSignal = 0;
std::atomic<bool> isServer = false;
std::atomic<bool> hangUpIsTaken = false;
sem_t stopRequests;
/// The first is never read, so that it wakes every waiter for good. The others are read by the signal thread.
std::array<int, 2> raisedPipe{-1, -1};
std::array<int, 2> stopPipe{-1, -1};
std::array<int, 2> hangUpPipe{-1, -1};

std::mutex hangUpMutex;
std::function<void()> hangUpAction;

bool ring(const std::array<int, 2>& pipe) {
    return ::write(pipe[1], "!", 1) == 1;
}

bool takeRing(const std::array<int, 2>& pipe) {
    char byte = 0;
    return ::read(pipe[0], &byte, 1) == 1;
}

void noteSignal(int number) {
    const int savedErrno = errno;
    if (number == SIGHUP && hangUpIsTaken) {
        ring(hangUpPipe);
    } else {
        int none = 0;
        firstSignal.compare_exchange_strong(none, number);
        ring(raisedPipe);
        ring(stopPipe);
        ::sem_post(&stopRequests);
    }
    errno = savedErrno;
}

void catchSignal(int number) {
    struct sigaction action = {};
    action.sa_handler = noteSignal;
    action.sa_flags = SA_RESTART;
    ::sigaction(number, &action, nullptr);
}

/// False if neither could be read in time. A descriptor of -1 is passed over.
bool awaitEither(int one, int other, QDeadlineTimer deadline) {
    std::array<pollfd, 2> wanted{{{one, POLLIN, 0}, {other, POLLIN, 0}}};
    int ready = 0;
    do {
        ready = ::poll(wanted.data(), wanted.size(), static_cast<int>(deadline.remainingTime()));
    } while (ready < 0 && errno == EINTR);
    return ready > 0;
}

void runHangUpAction() {
    const std::scoped_lock lock(hangUpMutex);
    try {
        if (hangUpAction) {
            hangUpAction();
        }
    } catch (const std::exception& error) {
        qCWarning(signalLog, "%s", error.what());
    }
}

void watchSignals() {
    QDeadlineTimer grace(QDeadlineTimer::Forever);
    QDeadlineTimer echo(0);
    for (int requests = 0; requests <= (isServer ? 2 : 1) && awaitEither(stopPipe[0], hangUpPipe[0], grace);) {
        if (takeRing(hangUpPipe)) {
            runHangUpAction();
        }
        if (takeRing(stopPipe) && echo.hasExpired()) {
            echo.setRemainingTime(echoTime);
            if (++requests == 1) {
                grace.setRemainingTime(isServer ? serverGrace : commandGrace);
            }
        }
    }
    endIfInterrupted();
}

} // namespace

void catchSignals() {
    ::sem_init(&stopRequests, 0, 0);
    for (auto* pipe : {&raisedPipe, &stopPipe, &hangUpPipe}) {
        if (::pipe2(pipe->data(), O_CLOEXEC | O_NONBLOCK) != 0) {
            failOn("make", "a pipe");
        }
    }
    // A closed pipe or socket, or a file past its size limit, is an error to report.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    catchSignal(SIGINT);
    catchSignal(SIGTERM);
    if (struct sigaction inherited = {}; ::sigaction(SIGHUP, nullptr, &inherited), inherited.sa_handler != SIG_IGN) {
        catchSignal(SIGHUP);
    }
    std::thread(watchSignals).detach();
}

bool interrupted() {
    return firstSignal != 0;
}

void stopIfInterrupted() {
    if (interrupted()) {
        throw Interrupted();
    }
}

bool sleepUnlessInterrupted(std::chrono::milliseconds time) {
    return !awaitEither(raisedPipe[0], -1, QDeadlineTimer(time));
}

void awaitInput(int descriptor) {
    awaitEither(raisedPipe[0], descriptor, QDeadlineTimer::Forever);
    stopIfInterrupted();
}

void endIfInterrupted() {
    if (const int number = firstSignal) {
        std::signal(number, SIG_DFL);
        std::raise(number);
        ::_exit(128 + number); // the first process of a container is deaf to its own signals
    }
}

StopSignal::StopSignal() {
    isServer = true;
}

void StopSignal::wait() const {
    while (::sem_wait(&stopRequests) != 0) {
    }
}

void StopSignal::waitAtMost(std::chrono::seconds time) const {
    timespec until{};
    ::clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_sec += time.count();
    while (::sem_clockwait(&stopRequests, CLOCK_MONOTONIC, &until) != 0 && errno == EINTR) {
    }
}

OnHangUp::OnHangUp(std::function<void()> action) {
    const std::scoped_lock lock(hangUpMutex);
    hangUpAction = std::move(action);
    hangUpIsTaken = true;
    catchSignal(SIGHUP);
}

OnHangUp::~OnHangUp() {
    const std::scoped_lock lock(hangUpMutex);
    hangUpAction = nullptr;
}

} // namespace counterfoil::home
