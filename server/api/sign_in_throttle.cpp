#include "server/api/sign_in_throttle.h"

#include "core/values/message.h"
#include "core/values/problem.h"

#include <algorithm>
#include <utility>

namespace counterfoil::api {

std::vector<SignInThrottle::Allowance> SignInThrottle::allowancesOf(const Try& attempt) const {
    using std::chrono::seconds;
    if (!attempt.desk.empty()) {
        return {{"desk " + attempt.desk, 5, seconds(60)}};
    }
    std::vector<Allowance> allowances{{"both " + attempt.address + ' ' + attempt.name, 5, seconds(15)},
                                      {"address " + attempt.address, 30, seconds(2)}};
    if (!familiar_.contains(attempt.address)) {
        allowances.push_back({"name " + attempt.name, 20, seconds(10)});
    }
    return allowances;
}

std::chrono::seconds SignInThrottle::waitFor(const Try& attempt, Time now) const {
    const bool crowded = attempt.desk.empty()
                             ? waiting_ >= maxWaiting * (familiar_.contains(attempt.address) ? 2 : 1)
                             : std::cmp_greater_equal(waitingFromDesks_.count(attempt.name), maxWaitingFromDesks);
    std::chrono::seconds wait(crowded ? 1 : 0);
    for (const auto& [key, burst, interval] : allowancesOf(attempt)) {
        if (const auto found = wholeAt_.find(key); found != wholeAt_.end()) {
            wait =
                std::max(wait, std::chrono::ceil<std::chrono::seconds>(found->second - now - (burst - 1) * interval));
        }
    }
    return wait;
}

SignInThrottle::Try SignInThrottle::admit(Try attempt, Time now) {
    const std::scoped_lock lock(mutex_);
    std::chrono::seconds wait = waitFor(attempt, now);
    if (wait.count() > 0 && !attempt.desk.empty()) {
        attempt.desk.clear();
        wait = std::min(wait, waitFor(attempt, now));
    }
    if (wait.count() > 0) {
        throw Failure(Code::Overloaded,
                      Message::of("There have been too many tries. Wait %1 s and try again.", wait.count()),
                      {{"retry_after", wait.count()}});
    }

    std::erase_if(wholeAt_, [&](const auto& entry) { return entry.second <= now; });
    for (const Allowance& allowance : allowancesOf(attempt)) {
        wholeAt_.try_emplace(allowance.key, now).first->second += allowance.interval;
    }
    if (attempt.desk.empty()) {
        ++waiting_;
    } else {
        waitingFromDesks_.insert(attempt.name);
    }
    return attempt;
}

void SignInThrottle::finish(const Try& attempt, bool wasRight) {
    const std::scoped_lock lock(mutex_);
    if (attempt.desk.empty()) {
        --waiting_;
    } else {
        waitingFromDesks_.extract(attempt.name);
    }
    if (!wasRight) {
        return;
    }
    for (const Allowance& allowance : allowancesOf(attempt)) {
        if (const auto found = wholeAt_.find(allowance.key); found != wholeAt_.end()) {
            found->second -= allowance.interval;
        }
    }
    familiar_.insert(attempt.address);
}

} // namespace counterfoil::api
