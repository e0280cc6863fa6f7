#include "core/reports/daily_volume.h"

#include "core/model/provider.h"
#include "core/reports/report.h"
#include "core/rules/kinds.h"
#include "core/store/counted_before.h"
#include "core/store/merchants.h"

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
    using namespace rules;
    const std::vector<std::string_view> amountless{// These name money that has not moved.
                                                   orderKind.name, closeKind.name, holdKind.name, releaseKind.name,
                                                   expiryKind.name, paymentFailedKindName, noticeKindName,
                                                   // These are a later step of money that has been counted.
                                                   refundSucceededKindName, refundFailedKindName,
                                                   refundDivertedKindName, chargebackWonKindName, payoutPaidKind.name,
                                                   payoutFailedKind.name, resolutionKind.name, settlementKind.name};
    const auto merchant = store::merchantIn(snapshot.db, filter);
    std::vector<store::Volume> volumes = store::volumesOf(snapshot, filter, merchant, amountless);
    store::leaveOutCountedBefore(snapshot.db, merchant, volumes);
    return volumes;
}

const Report dailyVolumeReport{"daily-volume",
                               "Daily volume",
                               {"from", "to", "merchant"},
                               {{"date", ColumnType::Date},
                                {"currency", ColumnType::Id},
                                {"vouchers", ColumnType::Integer},
                                {.name = "amount", .type = ColumnType::Amount, .totalled = true}},
                               dailyVolumePage};

} // namespace counterfoil::reports
