#include "server/http/memory_budget.h"

#include "core/values/message.h"

namespace counterfoil::http {

void MemoryBudget::Hold::set(const Party& party, std::size_t bytes) {
    // An ordinary request takes no lock.
    if (bytes == 0 && bytes_ == 0) {
        return;
    }
    const std::scoped_lock lock(budget_.mutex_);
    budget_.heldBy_[party] += bytes;
    budget_.heldBy_[party_] -= bytes_;
    if (budget_.heldBy_[party_] == 0) {
        budget_.heldBy_.erase(party_);
    }
    budget_.held_ += bytes - bytes_;
    party_ = party;
    bytes_ = bytes;
}

std::optional<Problem> MemoryBudget::Hold::objectionTo(const Party& party, std::size_t bytes) const {
    const std::scoped_lock lock(budget_.mutex_);
    const auto found = budget_.heldBy_.find(party);
    const std::size_t elsewhere = found == budget_.heldBy_.end() ? 0 : found->second - (party == party_ ? bytes_ : 0);
    const std::size_t heldByAll = budget_.held_ - bytes_ + bytes;
    if (heldByAll + elsewhere + bytes <= budget_.total_) {
        return std::nullopt;
    }
    if (elsewhere > 0) {
        return Problem{Code::Overloaded, Message::of("You have too many large requests under way. Send this one again "
                                                     "when one of them has been answered.")};
    }
    return Problem{Code::Unavailable,
                   Message::of("The server is handling too many large requests. Send the same request again.")};
}

} // namespace counterfoil::http
