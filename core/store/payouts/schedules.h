#pragma once

#include "core/model/bank_details.h"
#include "core/model/merchant.h"
#include "core/model/settlement_terms.h"
#include "core/store/engine/page.h"

namespace counterfoil::store {

struct SettlementSchedule {
    MerchantId merchant;
    SettlementTerms terms;
    /// From this day on, the platform looks once for something to pay out. Empty while the period is `Manual`.
    std::optional<Date> dueOn;
    /// When it last asked for a payout.
    std::optional<Date> askedOn;
};

/// Where and when a merchant is paid.
struct MerchantSettlement {
    std::optional<BankDetails> payee;
    SettlementSchedule schedule;
};

/// One for each merchant; its schedule is a manual one if it was never given any.
std::map<MerchantId, MerchantSettlement> settlementsOf(Connection& db, const std::vector<Merchant>& merchants);
/// None while payouts are paused.
std::vector<SettlementSchedule> dueSchedules(Connection& db, Date today, int limit);
/// By the book's day, which never runs back.
bool schedulesAreDue(Connection& db, const Zone& zone);
/// Needs the head lock.
void saveSchedules(Connection& db, const std::vector<SettlementSchedule>& schedules);

} // namespace counterfoil::store
