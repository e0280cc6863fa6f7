#pragma once

#include "gui/widgets/desk.h"

// Both forms make a draft, which a second person must approve.
namespace counterfoil::gui {

/// Starts with the merchant, currency and memo of `like`, which is a voucher or draft, and with those lines.
void openManualVoucher(Desk& desk, const QJsonValue& like = {}, const QJsonArray& lines = {});
void openReversal(Desk& desk, const QJsonValue& voucher);

} // namespace counterfoil::gui
