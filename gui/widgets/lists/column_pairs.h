#pragma once

#include "gui/widgets/lists/table_view.h"

namespace counterfoil::gui {

/// A debit and a credit column under one heading.
struct ColumnPair {
    QString title;
    std::string debit;
    std::string credit;
};

/// Gives the table a header of two levels. Its columns can still be sized and hidden.
void headInPairs(TableView& table, std::vector<ColumnPair> pairs);

} // namespace counterfoil::gui
