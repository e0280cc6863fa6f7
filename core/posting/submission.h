#pragma once

#include "core/posting/change.h"

#include <variant>

namespace counterfoil::posting {

inline constexpr std::size_t maxBatchVouchers = 1000;
/// Lines and stock moves. The size of the requests does not bound them, since a short reversal can post thousands.
inline constexpr std::size_t maxBatchChanges = 50'000;
/// Of the stored vouchers that one merchant's requests in a group repeat or refer to, since a short request can name a
/// long voucher. The largest batch can be sent again within it.
inline constexpr std::size_t maxBytesLookedUp = 24 * 1024 * 1024;

/// Requests to decide in order, in one transaction.
struct Submission {
    Caller caller;
    /// A problem stands for a request that did not parse.
    std::vector<std::variant<rules::Request, Problem>> requests;
    /// If one has a problem, none of the others is posted.
    bool atomic = false;
    /// Decides them all, and then keeps nothing, not even attempts.
    bool dryRun = false;
};

/// Gets one outcome for each request, or else the exception that kept them all from being decided.
using SubmissionDone = std::function<void(std::vector<Outcome>, std::exception_ptr)>;

Change changeFor(Submission submission, SubmissionDone done);

} // namespace counterfoil::posting
