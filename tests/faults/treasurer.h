#pragma once

#include "tests/faults/site.h"
#include "tests/faults/staff_clerk.h"

namespace counterfoil::faults {

/// The two people who make payout runs, hand each one's file to the bank once, and import its statements.
class Treasurer {
public:
    explicit Treasurer(Site& site) : site_(site), clerk_(site.board, "clerk"), approver_(site.board, "approver") {}

    void act();
    /// Once the faults are over: no run is left unsent, and no line of the bank's unbooked.
    void finish();

private:
    void decide(const json::value& proposal);
    void proposeRun();
    void sendRuns();
    std::optional<std::string> saveFile(const std::string& run, std::int64_t saves);
    void importStatement();

    Site& site_;
    StaffClerk clerk_;
    StaffClerk approver_;
    /// The last run that was sent or cancelled.
    std::int64_t dealtWith_ = 0;
    std::size_t statedUpTo_ = 0;
};

} // namespace counterfoil::faults
