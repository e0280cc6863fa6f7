#pragma once

#include "gui/widgets/lists/table_model.h"
#include "gui/widgets/look/labels.h"

#include <QWidget>

class QProgressBar;
class QPushButton;

namespace counterfoil::gui {

/// How far a text search has got through the book, with a button that stops it and takes it up again.
/// It takes no room at other times.
class SearchProgress : public QWidget {
public:
    explicit SearchProgress(TableModel& rows);

private:
    void follow();

    TableModel& rows_;
    Label* label_ = new Label({}, Tone::Muted);
    QProgressBar* bar_;
    QPushButton* button_;
};

} // namespace counterfoil::gui
