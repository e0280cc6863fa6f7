#pragma once

#include "server/http/message.h"

#include <mutex>
#include <unordered_map>

namespace counterfoil::http {

/// The memory for requests and answers under way. No party may hold more than it leaves free: one gets half, the next
/// half of the rest, and so there is always room for one that asks for less.
class MemoryBudget {
public:
    explicit MemoryBudget(std::size_t bytes) : total_(bytes) {}

    /// What one connection holds.
    class Hold {
    public:
        explicit Hold(MemoryBudget& budget) : budget_(budget) {}
        Hold(const Hold&) = delete;
        Hold& operator=(const Hold&) = delete;

        /// Holds this much instead of what it held, whether or not there is room.
        void set(const Party& party, std::size_t bytes);
        void release() { set(party_, 0); }
        /// Why it may not hold this much instead: `overloaded` if the party holds more elsewhere, else `unavailable`.
        std::optional<Problem> objectionTo(const Party& party, std::size_t bytes) const;

    private:
        MemoryBudget& budget_;
        Party party_;
        std::size_t bytes_ = 0;
    };

private:
    std::size_t total_;
    std::mutex mutex_;
    std::size_t held_ = 0;
    std::unordered_map<Party, std::size_t> heldBy_;
};

} // namespace counterfoil::http
