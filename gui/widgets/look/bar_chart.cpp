#include "gui/widgets/look/bar_chart.h"

#include "gui/widgets/lists/cells.h"
#include "gui/widgets/look/keys.h"

#include <QKeyEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace counterfoil::gui {
namespace {

constexpr int mostGridLines = 6;

/// The smallest round number, from `least` up, of which mostGridLines reach `highest`.
std::int64_t roundStep(std::int64_t highest, std::int64_t least) {
    for (std::int64_t power = least;; power *= 10) {
        for (const int digit : {1, 2, 5}) {
            if (WideSum{power} * digit * mostGridLines >= highest) {
                return power * digit;
            }
        }
    }
}

} // namespace

BarChart::BarChart() {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumHeight(10 * fontMetrics().height());
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void BarChart::setBars(std::vector<Bar> bars, int decimals) {
    const int picked = bars.size() == bars_.size() ? picked_ : static_cast<int>(bars.size()) - 1;
    bars_ = std::move(bars);
    unitsPerWhole_ = std::llround(std::pow(10, decimals));
    const std::int64_t highest = bars_.empty() ? 0 : std::ranges::max(bars_, {}, &Bar::units).units;
    step_ = roundStep(highest, unitsPerWhole_);
    gridLines_ = static_cast<int>((highest - 1) / step_) + 1;
    pick(picked);
}

QString BarChart::axisLabel(int line) const {
    return showNumber(WideSum{step_} * line / unitsPerWhole_);
}

QRectF BarChart::plot() const {
    const int line = fontMetrics().height();
    return rect().adjusted(fontMetrics().horizontalAdvance(axisLabel(gridLines_)) + 10, 5 * line / 2, 0, -3 * line / 2);
}

void BarChart::paintEvent(QPaintEvent* /*event*/) {
    if (bars_.empty()) {
        return;
    }
    QPainter painter(this);
    const QRectF area = plot();
    const double line = fontMetrics().height();
    painter.drawText(rect(), Qt::AlignLeft | Qt::AlignTop,
                     fontMetrics().elidedText(bars_.at(picked_).caption, Qt::ElideRight, width()));
    for (int grid = 0; grid <= gridLines_; ++grid) {
        const double y = std::round(area.bottom() - area.height() * grid / gridLines_);
        painter.setPen(grid == 0 ? palette().mid().color() : washOf(Tone::Muted));
        painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y));
        painter.setPen(colourOf(Tone::Muted));
        painter.drawText(QRectF(0, y - line / 2, area.left() - 8, line), Qt::AlignRight, axisLabel(grid));
    }

    painter.setRenderHint(QPainter::Antialiasing);
    const auto count = static_cast<int>(bars_.size());
    const double slot = area.width() / count;
    const auto labelEvery =
        static_cast<int>(std::ceil((fontMetrics().horizontalAdvance(bars_.back().label) + 8) / slot));
    for (int at = 0; at < count; ++at) {
        const Bar& bar = bars_.at(at);
        const double left = area.left() + at * slot;
        const double height = area.height() * static_cast<double>(bar.units) / static_cast<double>(step_) / gridLines_;
        QColor colour = colourOf(Tone::Accent);
        colour.setAlpha(at == picked_ ? 255 : 110);
        painter.setPen(at == picked_ && hasFocus() ? QPen(colourOf(Tone::Plain)) : QPen(Qt::NoPen));
        painter.setBrush(colour);
        painter.drawRoundedRect(QRectF(left + 0.2 * slot, area.bottom() - height, 0.6 * slot, height), 2, 2);
        if ((count - 1 - at) % std::max(labelEvery, 1) == 0) {
            painter.setPen(colourOf(at == picked_ ? Tone::Plain : Tone::Muted));
            const double wide = fontMetrics().horizontalAdvance(bar.label);
            const double start = std::min(left + (slot - wide) / 2, width() - wide);
            painter.drawText(QRectF(start, area.bottom() + 4, wide, line), Qt::TextDontClip, bar.label);
        }
    }
}

void BarChart::pick(int bar) {
    if (!bars_.empty()) {
        picked_ = std::clamp(bar, 0, static_cast<int>(bars_.size()) - 1);
        setAccessibleDescription(bars_.at(picked_).caption);
    }
    update();
}

void BarChart::mouseMoveEvent(QMouseEvent* event) {
    pick(
        static_cast<int>((event->position().x() - plot().left()) / plot().width() * static_cast<double>(bars_.size())));
}

void BarChart::mouseReleaseEvent(QMouseEvent* event) {
    if (!bars_.empty() && event->button() == Qt::LeftButton && plot().contains(event->position())) {
        mouseMoveEvent(event);
        emit opened(picked_);
    }
}

void BarChart::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right) {
        pick(picked_ + (event->key() == Qt::Key_Left ? -1 : 1));
    } else if (!bars_.empty() && isEnter(*event)) {
        emit opened(picked_);
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace counterfoil::gui
