#include "gui/widgets/look/flow_layout.h"

#include <algorithm>

namespace counterfoil::gui {
namespace {

constexpr int flowGap = 6;

} // namespace

FlowLayout::FlowLayout(QWidget* parent) : QLayout(parent) {
    setContentsMargins({});
}

FlowLayout::~FlowLayout() {
    qDeleteAll(items_);
}

QSize FlowLayout::sizeHint() const {
    QSize largest(0, 0);
    for (const QLayoutItem* item : items_) {
        largest = largest.expandedTo(item->sizeHint());
    }
    return largest;
}

std::vector<QRect> FlowLayout::places(int width) const {
    const int lineHeight = sizeHint().height();
    std::vector<QRect> places;
    QPoint next;
    for (const QLayoutItem* item : items_) {
        const int itemWidth = item->sizeHint().width();
        if (next.x() > 0 && itemWidth > 0 && next.x() + itemWidth > width) {
            next = {0, next.y() + lineHeight + flowGap};
        }
        places.emplace_back(next, QSize(itemWidth, lineHeight));
        next.rx() += item->isEmpty() ? 0 : itemWidth + flowGap;
    }
    return places;
}

int FlowLayout::heightForWidth(int width) const {
    return items_.empty() ? 0 : places(width).back().bottom() + 1;
}

void FlowLayout::setGeometry(const QRect& area) {
    QLayout::setGeometry(area);
    for (int index = 0; const QRect& place : places(area.width())) {
        items_.at(index++)->setGeometry(place.translated(area.topLeft()));
    }
}

} // namespace counterfoil::gui
