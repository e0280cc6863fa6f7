#include "core/reports/daily_volume.h"

#include "core/reports/report.h"
#include "core/rules/engine/kinds.h"
#include "core/store/ledger/counted_before.h"
#include "core/store/ledger/merchants.h"

namespace counterfoil::reports {
namespace {

/// One page holds it all: a row a day.
store::Page<Row> dailyVolumePage(store::Snapshot& snapshot, const Filter& filter) {
    store::Page<Row> page;
    for (const auto& [day, currency, vouchers, amount] : dailyVolumes(snapshot, filter)) {
        page.rows.push_back({day, std::string(currency.code()), vouchers, Amount(amount, currency)});
    }
    return page;
}

} // namespace

std::vector<store::Volume> dailyVolumes(store::Snapshot& snapshot, const Filter& filter) {
    const auto merchant = store::merchantIn(snapshot.db, filter);
    std::vector<store::Volume> volumes = store::volumesOf(snapshot, filter, merchant, rules::kindsWithoutTurnover());
    store::leaveOutCountedBefore(snapshot.db, merchant, volumes);
    return volumes;
}

extern const Report dailyVolumeReport{"daily-volume",
                                      "Daily volume",
                                      Permission::Read,
                                      {"from", "to", "merchant"},
                                      {column::identifying(column::date("date")),
                                       column::identifying(column::id("currency")), column::integer("vouchers"),
                                       column::totalled(column::amount("amount"))},
                                      dailyVolumePage};

} // namespace counterfoil::reports
