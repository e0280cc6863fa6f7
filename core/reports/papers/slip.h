#pragma once

#include "core/reports/papers/stationery.h"

namespace counterfoil::papers {

/// A voucher's place among those that are bound for its month: 记-0012, or 记-0012-7 for the seventh voucher that
/// the summary 记-0012 adds up.
struct RunningNumber {
    std::int64_t number = 0;
    /// 0 for one that is bound by itself.
    std::int64_t item = 0;

    Message label() const;
    friend auto operator<=>(const RunningNumber&, const RunningNumber&) = default;
};

/// A voucher as a Chinese bookkeeper files it: the 记账凭证.
struct Slip {
    struct Line {
        std::string summary;
        std::string account;
        /// Positive for a credit.
        WideSum change = 0;
    };

    RunningNumber number;
    Date date;
    /// What it is, and whose.
    Message source;
    /// Only a day's summary can have several currencies.
    std::map<Currency, std::vector<Line>> lines;
    std::size_t attachments = 0;
    std::string maker;
    std::string approver;
    /// In place of the book's end.
    Message provenance;
};

/// Gives the sink a paper for each page. A long slip carries its sums forward.
void printSlip(const Slip& slip, const Stationery& stationery, const layout::PaperSink& sink);

} // namespace counterfoil::papers
