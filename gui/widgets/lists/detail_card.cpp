#include "gui/widgets/lists/detail_card.h"

#include "gui/widgets/look/flow_layout.h"

namespace counterfoil::gui {

DetailCard::DetailCard(const QString& title) : rows_(new QVBoxLayout(this)), top_(new QHBoxLayout) {
    setProperty("card", true);
    rows_->setContentsMargins(12, 10, 12, 10);
    Label* heading = (new Label(title))->enlarged(1.1)->wrapped()->selectable();
    heading->setMinimumWidth(1);
    top_->addWidget(heading, 1);
    new FlowLayout(buttons_);
    top_->addWidget(buttons_, 100);
    buttons_->hide();
    rows_->addLayout(top_);
}

QPushButton* DetailCard::addButton(const QString& text, std::function<void()> pressed) {
    QPushButton* button = makeButton(text, std::move(pressed));
    buttons_->layout()->addWidget(button);
    buttons_->show();
    return button;
}

void DetailCard::resizeEvent(QResizeEvent* event) {
    const int letter = fontMetrics().horizontalAdvance('0');
    int wanted = 0;
    for (const QPushButton* button : buttons_->findChildren<QPushButton*>()) {
        wanted += button->sizeHint().width() + letter;
    }
    const bool beside = wanted + 18 * letter <= width();
    top_->setDirection(beside ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    buttons_->setMaximumWidth(beside ? wanted : QWIDGETSIZE_MAX);
    QFrame::resizeEvent(event);
}

void DetailCard::say(const QString& text, Tone tone) {
    auto* banner = new Banner;
    banner->setObjectName("verdict");
    rows_->addWidget(banner);
    banner->say(text, tone);
}

void DetailCard::addLinks(const std::vector<QPushButton*>& links) {
    if (!links.empty()) {
        auto* flow = new FlowLayout;
        rows_->addLayout(flow);
        for (QPushButton* link : links) {
            flow->addWidget(link);
        }
    }
}

void DetailCard::fill(const Facts::List& facts, QWidget* body) {
    auto* columns = new QHBoxLayout;
    columns->setSpacing(14);
    QScrollArea* area = scrolling(new Facts(facts));
    // Long captions must leave room for their values.
    area->setMinimumWidth(area->widget()->minimumSizeHint().width() + 12 * fontMetrics().horizontalAdvance('0'));
    columns->addWidget(area, 3);
    columns->addWidget(body, 5);
    rows_->addLayout(columns, 1);
}

QScrollArea* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    content->setObjectName("scrolled");
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setFocusPolicy(Qt::TabFocus);
    area->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    return area;
}

TableView* tableView(Desk& desk, const QString& name, Table table) {
    auto* view = new TableView(desk, name);
    view->setSelectionMode(QAbstractItemView::ContiguousSelection);
    view->rows().setTable(std::move(table));
    return view;
}

} // namespace counterfoil::gui
