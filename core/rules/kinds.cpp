#include "core/rules/kinds.h"

#include "core/model/phrase.h"
#include "core/model/provider.h"

#include <set>

namespace counterfoil::rules {
namespace {

constexpr std::array allKinds{
    &transferKind,   &deductKind,         &restockKind,     &reversalKind,   &voidKind,         &settingKind,
    &openingKind,    &orderKind,          &closeKind,       &refundKind,     &holdKind,         &captureKind,
    &releaseKind,    &expiryKind,         &payoutKind,      &payoutPaidKind, &payoutFailedKind, &resolutionKind,
    &settlementKind, &closeOfPeriodKind,  &channelFeesKind, &manualKind,     &correctionKind,   &adjustmentKind,
    &restoreKind,    &waitingPaymentKind,
};

bool mayUse(Origin origin, const Kind& kind) {
    return origin == Origin::Platform || kind.openTo == Origin::Merchant;
}

} // namespace

std::vector<std::string_view> kindNames() {
    std::set<std::string_view> names{paymentKindName,          paymentFailedKindName,  refundSucceededKindName,
                                     refundFailedKindName,     refundDivertedKindName, refundOutsideKindName,
                                     chargebackOpenedKindName, chargebackWonKindName,  noticeKindName};
    for (const Kind* kind : allKinds) {
        names.insert(kind->name);
    }
    return {names.begin(), names.end()};
}

const Kind& findKind(const input::Field& name, Origin origin) {
    const json::string* text = name.value().if_string();
    for (const Kind* kind : allKinds) {
        if (text != nullptr && std::string_view(*text) == kind->name && mayUse(origin, *kind)) {
            return *kind;
        }
    }
    std::string choices;
    for (const Kind* kind : allKinds) {
        if (mayUse(origin, *kind)) {
            choices += (choices.empty() ? "" : ", ") + std::string(kind->name);
        }
    }
    name.reject(Phrase::of("must be one of %1", choices));
}

} // namespace counterfoil::rules
