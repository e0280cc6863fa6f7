#pragma once

#include "core/model/draft.h"
#include "core/office/engine/deed.h"

namespace counterfoil::office {

/// What every draft says of itself.
struct DraftHeading {
    OrderNo number;
    /// The day of approval if empty.
    std::optional<Date> date;
    std::string memo;
};

/// These two throw the refusal that the voucher would meet if it were posted now.
/// `lines` are as in a transfer, each with `"platform": true` if its account is not the merchant's.
Draft draftManual(const Deed& deed, const DraftHeading& heading, const std::optional<MerchantCode>& merchant,
                  std::optional<Currency> currency, const json::value& lines);
Draft draftCorrection(const Deed& deed, const DraftHeading& heading, Seq wrong);

/// For the operator, who has no second person. A repeat posts nothing.
Voucher reverseAtOnce(const Deed& deed, Seq wrong, std::optional<Date> date, const std::string& memo);

/// Posts the draft. If the voucher is refused, the draft stays pending.
Draft approveDraft(const Deed& deed, DraftId id);
Draft rejectDraft(const Deed& deed, DraftId id, const std::string& reason);
Draft withdrawDraft(const Deed& deed, DraftId id);

} // namespace counterfoil::office
