#pragma once

#include "core/values/table.h"
#include "gui/client/session.h"

#include <QString>

namespace counterfoil::gui {

/// A cell of Shown::Details, as captions and values: "Role: Clerk · Before: Viewer".
QString showDetails(const std::string& json, const Column& column, const Session& session);

} // namespace counterfoil::gui
