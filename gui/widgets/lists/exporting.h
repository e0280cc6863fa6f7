#pragma once

#include "gui/widgets/desk.h"
#include "gui/widgets/look/labels.h"

namespace counterfoil::gui {

/// Asks for a format, and has the server export the whole report as filtered, from one state of the book.
void exportList(Desk& desk, const std::string& report, const Parameters& filter,
                const std::vector<std::string>& moreFormats);
/// Asks where to put the file that a path of the API answers with, and fetches it.
void saveAs(Desk& desk, const QString& suggestedName, const std::string& path);
/// Where the book ended when a task read it.
Facts::List endOfBook(const QJsonValue& result);

} // namespace counterfoil::gui
