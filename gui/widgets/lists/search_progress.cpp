#include "gui/widgets/lists/search_progress.h"

#include "gui/widgets/language/tr.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QPushButton>

namespace counterfoil::gui {

SearchProgress::SearchProgress(TableModel& rows)
    : rows_(rows), bar_(new QProgressBar),
      button_(makeButton({}, [this] { rows_.stopped() ? rows_.goOn() : rows_.stop(); })) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(label_);
    layout->addWidget(bar_, 1);
    layout->addWidget(button_);
    bar_->setTextVisible(false);
    hide();
    connect(&rows_, &TableModel::stateChanged, this, &SearchProgress::follow);
}

void SearchProgress::follow() {
    setVisible(rows_.filter().contains("text") && (rows_.loading() || rows_.stopped()));
    bar_->setValue(rows_.searched());
    label_->setText((rows_.stopped() ? Tr::tr("Stopped after %1% of the book") : Tr::tr("Searched %1% of the book"))
                        .arg(rows_.searched()));
    button_->setText(rows_.stopped() ? Tr::tr("Go on searching") : Tr::tr("Stop searching"));
}

} // namespace counterfoil::gui
