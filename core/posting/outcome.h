#pragma once

#include "core/model/voucher.h"
#include "core/values/problem.h"

namespace counterfoil::posting {

/// Who is asking.
struct Caller {
    /// Whose queue the work waits in.
    MerchantId merchant = platform;
    /// Checked under the head lock, so that a revoked key stops working at once on every server.
    std::optional<KeyId> key;
    /// An address or a user's name, kept with attempts.
    std::string label;
    /// In place of the label, for a caller that the server has to name in words.
    Message wordedLabel;
};

/// What became of one request: a voucher, new or replayed, or else a problem.
struct Outcome {
    std::shared_ptr<const Voucher> voucher;
    bool replayed = false;
    std::optional<Problem> problem;

    /// The voucher; throws the problem as a Failure.
    const Voucher& require() const {
        if (problem) {
            throw Failure(*problem);
        }
        return *voucher;
    }
};

} // namespace counterfoil::posting
