#include "core/rules/engine/kinds.h"
#include "core/store/payments/outbox.h"
#include "server/payments/payment_jobs.h"

#include <algorithm>

namespace counterfoil::payments {

jobs::Periodic expiryJob(posting::Book& book, FirstRetry firstRetry) {
    // How long an order's stock stays reserved while its provider cannot be asked: usually 15 minutes.
    const std::chrono::milliseconds grace = 180 * firstRetry;
    const auto expire = [&book, grace](jobs::Run& run) {
        constexpr int perGroup = 250;
        for (bool more = true; more && !run.stopping();) {
            posting::Submission submission{.caller = {.label = "expiry"}};
            for (const auto& [merchant, number] : store::expiredVouchers(run.connection(), grace, perGroup)) {
                submission.requests.emplace_back(rules::platformRequest({merchant, OrderNo("expiry/" + number.value)},
                                                                        kinds::expiry, {{"ref", number.value}}));
            }
            // One that was captured or paid since it was read is refused, which is as it should be.
            more = !submission.requests.empty() &&
                   std::ranges::any_of(book.post(std::move(submission)),
                                       [](const posting::Outcome& outcome) { return !outcome.problem; });
        }
    };
    return {"expiry", std::chrono::milliseconds(250), expire,
            [grace](store::Connection& db) { return !store::expiredVouchers(db, grace, 1).empty(); }};
}

} // namespace counterfoil::payments
