#pragma once

#include <chrono>
#include <cstddef>

namespace counterfoil::posting {

/// Which try at its group this is.
struct Try {
    /// Order numbers were not looked up first; see Group::postUnchecked.
    bool unchecked = false;
    /// An earlier try sent COMMIT and heard nothing.
    bool afterLostCommit = false;
};

/// How a try failed.
enum class Setback {
    DuplicateKey,
    /// A deadlock, a missed guard, or a connection that was lost before COMMIT was sent.
    Passing,
    /// The connection was lost after COMMIT was sent, so the group may be in the book.
    LostCommit,
    /// Any other error of the database, or the exception of a change that runs alone.
    Lasting,
};

enum class Remedy {
    /// Run the group again, after Retry::pause.
    Rerun,
    /// Run each half by itself, so that one bad request does not fail its neighbours.
    Split,
    /// The error is the answer to the group's one change.
    Fail,
    /// Tell its callers, and all who wait behind them, that the outcome is unknown.
    GiveUp,
};

/// What the writer does about one group's failures. It has no clock and no database.
class Retry {
public:
    using Duration = std::chrono::steady_clock::duration;

    static constexpr int maxTries = 8;
    /// Longer than the database takes to drop a stalled holder of the head lock.
    static constexpr std::chrono::seconds patience{12};

    /// `alone` is Change::alone: it may have run SQL of its own, which a rerun could not recognise.
    Retry(Try first, std::size_t changes, bool alone) : how_(first), changes_(changes), alone_(alone) {}

    /// `elapsed` counts from the start of the first try.
    Remedy after(Setback setback, Duration elapsed);
    /// For the next try, or for the first try of each half.
    Try how() const { return how_; }
    std::chrono::milliseconds pause() const { return pause_; }

private:
    Remedy rerunAfter(std::chrono::milliseconds pause);

    Try how_;
    std::size_t changes_;
    bool alone_;
    int tries_ = 1;
    std::chrono::milliseconds pause_{0};
};

} // namespace counterfoil::posting
