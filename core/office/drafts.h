#pragma once

#include "core/model/draft.h"
#include "core/office/deed.h"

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
Draft draftManual(posting::Book& book, const Actor& actor, const DraftHeading& heading,
                  const std::optional<MerchantCode>& merchant, std::optional<Currency> currency,
                  const json::value& lines);
Draft draftCorrection(posting::Book& book, const Actor& actor, const DraftHeading& heading, Seq wrong);

/// For the operator, who has no second person. A repeat posts nothing.
Voucher reverseAtOnce(posting::Book& book, const Actor& actor, Seq wrong, std::optional<Date> date,
                      const std::string& memo);

/// Posts the draft. If the voucher is refused, the draft stays pending.
Draft approveDraft(posting::Book& book, const Actor& actor, DraftId id);
Draft rejectDraft(posting::Book& book, const Actor& actor, DraftId id, const std::string& reason);
Draft withdrawDraft(posting::Book& book, const Actor& actor, DraftId id);

} // namespace counterfoil::office
