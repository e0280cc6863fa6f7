#pragma once

#include "core/values/list_totals.h"
#include "gui/widgets/lists/table_model.h"
#include "gui/widgets/look/labels.h"

namespace counterfoil::gui {

/// The totals of all that a list's filter finds. A short list is added up here. For a longer one the server is asked,
/// part by part, once the first rows have come, and no longer than the filter holds and the list is on show.
class TotalsLine : public QWidget {
    Q_OBJECT

public:
    TotalsLine(Desk& desk, TableModel& rows);

    /// Empty until they are all counted.
    std::optional<std::int64_t> count() const { return count_; }

signals:
    void counted();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void follow();
    void ask(const std::optional<std::string>& after);
    void present(bool whole);

    Desk& desk_;
    TableModel& rows_;
    Label* label_ = new Label;
    ListTotals totals_;
    std::optional<std::int64_t> count_;
    /// The rows have been loaded anew since they were last added up.
    bool due_ = false;
    Pending pending_;
};

} // namespace counterfoil::gui
