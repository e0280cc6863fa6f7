#pragma once

#include "core/office/proposals/proposal_type.h"

namespace counterfoil::office {

/// What every voucher that staff write says of itself.
struct VoucherHeading {
    OrderNo number;
    /// The day of approval if empty.
    std::optional<Date> date;
    std::string memo;
};

/// `members` are the rest of the request: `lines` as in a transfer, each with `"platform": true` if its account is not
/// the merchant's, and the `currency` if it is not the book's.
Proposal proposeManual(const Deed& deed, const VoucherHeading& heading, const std::optional<MerchantCode>& merchant,
                       json::object members);
Proposal proposeCorrection(const Deed& deed, const VoucherHeading& heading, Seq wrong);

/// For the operator, who has no second person. A repeat posts nothing.
Voucher reverseAtOnce(const Deed& deed, Seq wrong, std::optional<Date> date, const std::string& memo);

} // namespace counterfoil::office
