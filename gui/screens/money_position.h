#pragma once

#include "core/values/table.h"
#include "gui/widgets/desk.h"
#include "gui/widgets/look/figure_card.h"

namespace counterfoil::gui {

/// What the company holds against what it owes, in the book's currency, from the report `coverage`.
class MoneyPosition : public QWidget {
public:
    explicit MoneyPosition(Desk& desk);

    void load(bool background);

private:
    void present(const Table& coverage);

    Desk& desk_;
    FigureCard* held_;
    FigureCard* owed_;
    FigureCard* margin_;
    Pending pending_;
};

} // namespace counterfoil::gui
