#include "core/office/payouts/showing.h"

namespace counterfoil::office {

json::object showRun(const PayoutRun& run, Currency currency) {
    return {{"id", run.id.value},          {"count", run.count},           {"amount", run.amount.minor()},
            {"currency", currency.code()}, {"account", run.account.value}, {"reference", run.reference},
            {"state", wordOf(run.state())}};
}

json::object showGathering(const Gathering& gathering, Currency currency, std::size_t most) {
    json::array leftOut;
    for (const auto& [payout, cause, detail] : firstOf(gathering.leftOut, most)) {
        leftOut.push_back(json::object{{"seq", payout.seq.value},
                                       {"merchant", payout.merchantCode.value},
                                       {"order_no", payout.key.name.value},
                                       {"amount", payout.amount.minor()},
                                       {"cause", cause},
                                       {"detail", detail.english()}});
    }
    json::array newPayees;
    for (const auto& [merchant, payee, amount] : firstOf(gathering.newPayees, most)) {
        newPayees.push_back(json::object{{"merchant", merchant.value},
                                         {"payee_name", payee.holder},
                                         {"payee_account", payee.masked},
                                         {"payee_bank", payee.bank},
                                         {"changed_at", formatInstant(payee.changedAt)},
                                         {"amount", amount.minor()}});
    }
    return {{"count", gathering.run.count},
            {"amount", gathering.run.amount.minor()},
            {"currency", currency.code()},
            {"account", gathering.run.account.value},
            {"bank_balance", gathering.bankBalance.minor()},
            {"in_runs", gathering.inOtherRuns.minor()},
            {"paused", gathering.paused},
            {"left_out_count", gathering.leftOut.size()},
            {"left_out", std::move(leftOut)},
            {"new_payee_count", gathering.newPayees.size()},
            {"new_payees", std::move(newPayees)}};
}

} // namespace counterfoil::office
