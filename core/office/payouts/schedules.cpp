#include "core/office/payouts/schedules.h"

#include "core/model/kinds.h"
#include "core/store/ledger/holdings.h"
#include "core/store/ledger/merchants.h"
#include "core/store/payouts/schedules.h"

namespace counterfoil::office {

SettlementTerms setSettlement(const Deed& deed, const MerchantCode& merchant, const SettlementChange& change) {
    deed.requireApproved(Permission::Prepare);
    const Merchant owner = store::requireMerchant(deed.db(), merchant);
    store::SettlementSchedule schedule = store::settlementsOf(deed.db(), {owner}).at(owner.id).schedule;
    const SettlementTerms before = schedule.terms;
    const SettlementTerms terms{change.period.value_or(before.period), change.minimum.value_or(before.minimum),
                                change.keep.value_or(before.keep)};
    if (std::min(terms.minimum, terms.keep) < Money() || std::max(terms.minimum, terms.keep) > Money(maxExact)) {
        throw Failure(Code::InvalidRequest, Message::of("A minimum or a reserve is from 0 to %1.", maxExact));
    }
    if (terms == before) {
        return terms;
    }
    schedule.terms = terms;
    schedule.dueOn.reset();
    if (terms.period != SettlePeriod::Manual) {
        const Date today = deed.group.today();
        schedule.dueOn = schedule.askedOn ? std::max(today, nextPeriodStart(terms.period, *schedule.askedOn)) : today;
    }
    store::saveSchedules(deed.db(), {schedule});
    if (terms.period != before.period) {
        deed.recordSetting(Setting::Settle, merchant.value, json::string(wordOf(terms.period)));
    }
    if (terms.minimum != before.minimum) {
        deed.recordSetting(Setting::Minimum, merchant.value, terms.minimum.minor());
    }
    if (terms.keep != before.keep) {
        deed.recordSetting(Setting::Keep, merchant.value, terms.keep.minor());
    }
    deed.log("schedule_changed", merchant.value,
             {{"settle", wordOf(terms.period)}, {"minimum", terms.minimum.minor()}, {"keep", terms.keep.minor()}});
    return terms;
}

bool askForDuePayouts(posting::Group& group) {
    // Posting waits for each transaction.
    constexpr int schedulesAtOnce = 100;
    const Date today = group.today();
    std::vector<store::SettlementSchedule> due = store::dueSchedules(group.db(), today, schedulesAtOnce);
    // No merchant can send a number with a slash, and the period's is the same in a restored book.
    const auto keyOf = [today](MerchantId merchant, const SettlementTerms& terms) {
        const std::string period = formatDate(periodStart(terms.period, today));
        return VoucherKey{merchant, OrderNo(std::string(kinds::payout) + '/' + period)};
    };
    std::vector<MerchantId> merchants;
    rules::Needs needs;
    for (const store::SettlementSchedule& schedule : due) {
        merchants.push_back(schedule.merchant);
        needs.originals.push_back(keyOf(schedule.merchant, schedule.terms));
        needs.accounts.push_back(balanceAccountOf(schedule.merchant));
    }
    group.rows().readAhead(std::move(needs));
    const std::map<MerchantId, Funds> funds = store::fundsOf(group.db(), merchants);
    for (auto& [merchant, terms, dueOn, askedOn] : due) {
        if (const Money amount = terms.payoutFrom(funds.at(merchant).mayBePaidOut()); amount > Money()) {
            const VoucherKey key = keyOf(merchant, terms);
            const Message memo = Message::of("Settlement of %1", periodStart(terms.period, today));
            if (group.post(rules::platformRequest(key, kinds::payout, {{"amount", amount.minor()}}, memo), {})
                    .voucher) {
                askedOn = today;
            }
        }
        dueOn = nextPeriodStart(terms.period, today);
    }
    store::saveSchedules(group.db(), due);
    return std::ssize(due) == schedulesAtOnce;
}

} // namespace counterfoil::office
