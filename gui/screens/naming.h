#pragma once

#include "gui/screens/common.h"

namespace counterfoil::gui {

/// For a form that makes something, and may name it at once.
Field nameField(const std::string& member);
/// Names what the row has in this column.
ListAction namingAction(Desk& desk, const QString& verb, const std::string& column);
void openNaming(Desk& desk, const QString& title, const Nameable& thing);

} // namespace counterfoil::gui
