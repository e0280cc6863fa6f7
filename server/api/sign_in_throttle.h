#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

namespace counterfoil::api {

/// Limits the guessing of passwords, and the work that strangers can cause by it.
///
/// It slows and never locks, and it does not know which users exist. Each try is counted before its password is
/// checked, so that guesses sent at once count too, and is given back if it was right.
class SignInThrottle {
public:
    using Time = std::chrono::steady_clock::time_point;

    struct Try {
        std::string name;
        std::string address;
        /// Names a desk on which this user is known to have signed in. Its tries are its own: nothing that is sent
        /// from elsewhere, even from the same address, uses them up.
        std::string desk;
    };

    /// Tries that may wait at once for their password to be checked; familiar addresses have as many again.
    static constexpr int maxWaiting = 32;
    /// The same for the known desks of each name. It is more than one desk can send.
    static constexpr int maxWaitingFromDesks = 8;

    /// Familiar addresses are those from which staff have signed in; failures elsewhere do not slow them.
    explicit SignInThrottle(const std::vector<std::string>& familiar) : familiar_(familiar.begin(), familiar.end()) {}

    /// Throws the Failure `overloaded`, with `retry_after` in seconds. Otherwise call finish() once, with the try
    /// that it returns: a desk that has used up its own tries is counted like anyone else.
    Try admit(Try attempt, Time now = std::chrono::steady_clock::now());
    void finish(const Try& attempt, bool wasRight);

private:
    /// So many failures at once, and then one in each interval.
    struct Allowance {
        std::string key;
        int burst;
        std::chrono::seconds interval;
    };

    std::vector<Allowance> allowancesOf(const Try& attempt) const;
    std::chrono::seconds waitFor(const Try& attempt, Time now) const;

    std::mutex mutex_;
    std::set<std::string> familiar_;
    /// When each allowance will be whole again.
    std::map<std::string, Time> wholeAt_;
    int waiting_ = 0;
    /// Holds a name once for each try of its desks that waits.
    std::multiset<std::string> waitingFromDesks_;
};

} // namespace counterfoil::api
