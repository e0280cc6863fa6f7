#include "gui/widgets/look/figure_card.h"

#include <QVBoxLayout>

#include <algorithm>

namespace counterfoil::gui {
namespace {

constexpr QMargins figureCardMargins(12, 10, 12, 10);

} // namespace

FigureCard::FigureCard(const QString& name, const QString& caption) : caption_(new Label(caption, Tone::Muted)) {
    setProperty("card", true);
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(figureCardMargins);
    rows->setSpacing(2);
    rows->addWidget(caption_->wrapped());
    rows->addWidget(figure_->selectable());
    rows->addWidget(remark_->wrapped());
    rows->addStretch();
    figure_->setObjectName(name);
    figure_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    figure_->setFixedHeight(2 * fontMetrics().height() - 4);
}

void FigureCard::setFigure(const QString& figure, const QString& remark, Tone tone) {
    figure_->setText(figure);
    figure_->setTone(tone);
    remark_->setText(remark);
    remark_->setHidden(remark.isEmpty());
    fitFigure();
}

void FigureCard::add(QWidget* more) {
    static_cast<QBoxLayout*>(layout())->insertWidget(layout()->count() - 1, more);
}

void FigureCard::resizeEvent(QResizeEvent* event) {
    QFrame::resizeEvent(event);
    fitFigure();
}

/// Half an amount would read as a smaller one.
void FigureCard::fitFigure() {
    constexpr double largest = 1.7;
    QFont bold = font();
    bold.setBold(true);
    const double room = contentsRect().marginsRemoved(figureCardMargins).width();
    const double wanted = QFontMetricsF(bold).horizontalAdvance(figure_->text() + '0');
    bold.setPointSizeF(bold.pointSizeF() * std::clamp(room / wanted, 0.4, largest));
    figure_->setFont(bold);
}

} // namespace counterfoil::gui
