#pragma once

#include "core/values/problem.h"

#include <chrono>
#include <functional>

// How every command is stopped. SIGINT, SIGTERM and SIGHUP only raise a flag. Long work and waits look at it and throw,
// so that destructors take back what is unfinished, and short work runs to its end. A command that has not ended within
// 10 s, or is signalled again, is ended as by kill -9, which each must survive too.
namespace counterfoil::home {

class Interrupted : public Failure {
public:
    explicit Interrupted(const std::string& message = "Cancelled.") : Failure(Code::WrongState, message) {}
};

/// Call it once, before anything that would need cleaning up. A SIGHUP that `nohup` ignores stays ignored.
void catchSignals();

bool interrupted();
/// Throws Interrupted.
void stopIfInterrupted();
/// False, at once, if the command is interrupted.
bool sleepUnlessInterrupted(std::chrono::milliseconds time);
/// Waits until there is something to read. Throws Interrupted.
void awaitInput(int descriptor);

/// Ends the program by the signal that interrupted it, if one did, which tells a shell to stop its script too.
void endIfInterrupted();

/// For a server, to which a signal is the usual way to end: from now on it has 3 minutes, and heeds two signals.
class StopSignal {
public:
    StopSignal();
    void wait() const;
    /// Waits for a further signal, but no longer than this.
    void waitAtMost(std::chrono::seconds time) const;
};

/// While it lives, SIGHUP stops nothing and runs the action on another thread. What the action throws is logged.
class OnHangUp {
public:
    explicit OnHangUp(std::function<void()> action);
    ~OnHangUp();
    OnHangUp(const OnHangUp&) = delete;
    OnHangUp& operator=(const OnHangUp&) = delete;
};

} // namespace counterfoil::home
