#pragma once

#include "core/reports/report.h"
#include "core/store/payments/endings.h"

namespace counterfoil::reports {

/// Who ended a matter, why, and where its money went. No person is named where a provider or the platform did it.
struct Resolution {
    std::string proposedBy;
    std::string resolvedBy;
    std::optional<Instant> at;
    Message reason;
    Message moneyWent;
};

/// What each of these vouchers says of the matter that it ended, under the same keys.
std::map<Seq, Resolution> resolutionsBy(store::Connection& db, const std::map<Seq, Voucher>& endings);
/// For a matter that was ended by no voucher.
Message noMoneyMoved();

/// The last columns of a list of matters that come to an end.
std::vector<Column> withResolution(std::vector<Column> columns);
Row withResolution(Row row, const Resolution& resolution);

} // namespace counterfoil::reports
