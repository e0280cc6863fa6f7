#pragma once

#include "core/model/attachment.h"
#include "core/model/voucher.h"

namespace counterfoil {

/// What a voucher's request says and its posting does not. Each is empty for the kinds that do not have it.
struct StoredRequest {
    struct Setting {
        std::string name;
        std::string subject;
        json::value value;
        /// Who set it.
        std::string by;
    };

    std::string maker;
    std::string approver;
    /// Of `channel_fees`, with its sign.
    std::optional<Money> fees;
    /// Of an `adjustment` that a stock count made.
    std::optional<Quantity> counted;
    /// Of a `restore`.
    std::optional<Instant> backupMadeAt;
    std::optional<Setting> setting;
    /// Of a `manual` voucher: one for each line of its posting, or none at all.
    std::vector<std::string> lineSummaries;
    std::vector<Attachment> attachments;

    /// Empty if that line has none.
    std::string summaryOfLine(std::size_t at) const { return at < lineSummaries.size() ? lineSummaries[at] : ""; }
};

/// Throws if the request is not one that the voucher's kind could have.
StoredRequest storedRequestOf(const Voucher& voucher);

} // namespace counterfoil
