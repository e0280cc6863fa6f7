#pragma once

#include "gui/widgets/desk.h"

namespace counterfoil::gui {

/// The proposal of a manual voucher or a correction, as GET /drafts/{id} gives it.
QWidget* layOutDraft(Desk& desk, const QJsonValue& draft);

} // namespace counterfoil::gui
