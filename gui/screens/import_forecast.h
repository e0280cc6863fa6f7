#pragma once

#include "gui/screens/common.h"

// What the check of an import foresaw, from the import's member `forecast`.
namespace counterfoil::gui {

/// Its counts and totals.
Facts::List factsOfForecast(const QJsonValue& forecast);
/// Its first rows, as they would be posted.
TableView* firstRowsOfForecast(Desk& desk, const QJsonValue& forecast);

} // namespace counterfoil::gui
