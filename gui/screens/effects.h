#pragma once

#include "gui/widgets/desk.h"

namespace counterfoil::gui {

/// What a voucher did or a draft would do: its entries, holds and stock moves. Each row opens its account or item.
QWidget* effectsOf(Desk& desk, const QJsonValue& voucher, const QJsonArray& entries);

} // namespace counterfoil::gui
