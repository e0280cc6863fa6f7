#pragma once

#include "core/rules/source.h"

namespace counterfoil::rules {

struct Kind {
    std::string_view name;
    /// Origin::Platform keeps the kind from merchants.
    Origin openTo;
    /// Reads the kind's own members.
    std::shared_ptr<const Rule> (*parse)(Source&);
};

template <class KindsRule>
std::shared_ptr<const Rule> parseAs(Source& source) {
    return std::make_shared<const KindsRule>(source);
}

/// Throws the Failure `invalid_request`, listing the kinds that the origin may use.
const Kind& findKind(const input::Field& name, Origin origin);

/// Of every voucher that a book can hold, with those that only a provider's event makes.
std::vector<std::string_view> kindNames();

// Each is defined in the file of its name.
extern const Kind transferKind;
extern const Kind deductKind;
extern const Kind restockKind;
extern const Kind reversalKind;
extern const Kind voidKind;
extern const Kind settingKind;
extern const Kind restoreKind;
extern const Kind closeOfPeriodKind;
extern const Kind channelFeesKind;
extern const Kind manualKind;
extern const Kind correctionKind;
extern const Kind adjustmentKind;
extern const Kind openingKind;
extern const Kind orderKind;
extern const Kind waitingPaymentKind;
extern const Kind closeKind;
extern const Kind refundKind;
extern const Kind holdKind;
extern const Kind captureKind;
extern const Kind releaseKind;
extern const Kind expiryKind;
extern const Kind payoutKind;
extern const Kind payoutPaidKind;
extern const Kind payoutFailedKind;
extern const Kind resolutionKind;
extern const Kind settlementKind;

} // namespace counterfoil::rules
