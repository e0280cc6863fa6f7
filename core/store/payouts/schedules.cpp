#include "core/store/payouts/schedules.h"

#include "core/model/account.h"
#include "core/store/engine/script.h"
#include "core/store/payouts/bank_details.h"

namespace counterfoil::store {
namespace {

constexpr SqlText scheduleColumns = "merchant_id, period, minimum, reserve, due_on, asked_on";

SettlementSchedule readSchedule(Result& row) {
    SettlementSchedule schedule{row.take<MerchantId>()};
    schedule.terms.period = storedAs<SettlePeriod>(row.take<std::string>());
    row.read(schedule.terms.minimum, schedule.terms.keep, schedule.dueOn, schedule.askedOn);
    return schedule;
}

} // namespace

std::map<MerchantId, MerchantSettlement> settlementsOf(Connection& db, const std::vector<Merchant>& merchants) {
    std::map<MerchantId, MerchantSettlement> settlements;
    std::vector<MerchantId> ids;
    std::vector<AccountKey> balances;
    ids.reserve(merchants.size());
    balances.reserve(merchants.size());
    for (const Merchant& merchant : merchants) {
        settlements[merchant.id].schedule.merchant = merchant.id;
        ids.push_back(merchant.id);
        balances.push_back(balanceAccountOf(merchant.id));
    }
    const Sql select("SELECT ? FROM settlement_schedules WHERE merchant_id IN ", Sql(scheduleColumns));
    for (const SettlementSchedule& schedule : allMatches(db, select, ids, readSchedule)) {
        settlements[schedule.merchant].schedule = schedule;
    }
    for (auto& [balance, payee] : findBankDetails(db, balances)) {
        settlements[balance.merchant].payee = std::move(payee);
    }
    return settlements;
}

std::vector<SettlementSchedule> dueSchedules(Connection& db, Date today, int limit) {
    return db.all(Sql("SELECT ? FROM settlement_schedules FORCE INDEX (by_due) WHERE due_on <= ? "
                      "AND NOT EXISTS (SELECT 1 FROM payout_pause) ORDER BY due_on, merchant_id LIMIT ?",
                      Sql(scheduleColumns), today, limit),
                  readSchedule);
}

bool schedulesAreDue(Connection& db, const Zone& zone) {
    const Instant booksTime = db.value<Instant>(Sql("SELECT last_time FROM head")).value();
    return !dueSchedules(db, zone.dateOf(std::max(booksTime, now())), 1).empty();
}

void saveSchedules(Connection& db, const std::vector<SettlementSchedule>& schedules) {
    Script script(db);
    Insert rows(script, Sql("REPLACE INTO settlement_schedules (?) VALUES ", Sql(scheduleColumns)));
    for (const auto& [merchant, terms, dueOn, askedOn] : schedules) {
        rows.row(merchant, wordOf(terms.period), terms.minimum, terms.keep, dueOn, askedOn);
    }
    rows.finish();
    script.run();
}

} // namespace counterfoil::store
