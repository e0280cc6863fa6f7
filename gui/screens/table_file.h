#pragma once

#include "gui/widgets/forms/fields.h"

namespace counterfoil::gui {

/// What the fields of a table's file ask of the rest of their form.
struct TableFileSpec {
    /// The server's word for the type of file, such as `stock` or `bill`.
    std::function<std::string()> type;
    /// Says where such files come from, as a channel does. The encoding is remembered for each of its values.
    Input* source = nullptr;
    QString pattern = "*.xlsx *.csv *.txt *.zip *.gz";
};

/// `before`, then the file, its encoding, and a preview with a template to download, and then `after`.
std::vector<Field> aroundTableFile(Desk& desk, std::vector<Field> before, TableFileSpec spec,
                                   const std::vector<Field>& after);

} // namespace counterfoil::gui
