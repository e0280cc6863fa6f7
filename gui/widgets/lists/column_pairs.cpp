#include "gui/widgets/lists/column_pairs.h"

#include "gui/widgets/language/words.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPainter>
#include <QScrollBar>

#include <algorithm>

namespace counterfoil::gui {
namespace {

/// Lies over the header, and paints the paired sections in its place.
class PairHeadings : public QWidget {
public:
    PairHeadings(TableView& table, std::vector<ColumnPair> pairs) : table_(table), pairs_(std::move(pairs)) {
        setAttribute(Qt::WA_TransparentForMouseEvents);
        const auto repaint = [this] { update(); };
        connect(table.horizontalHeader(), &QHeaderView::sectionResized, this, repaint);
        connect(table.horizontalScrollBar(), &QScrollBar::valueChanged, this, repaint);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        for (const auto& [title, debit, credit] : pairs_) {
            QRect both;
            for (const auto& [column, side] : {std::pair(debit, "debit"), {credit, "credit"}}) {
                const QRect section = sectionOf(column);
                paintHeading(painter, section.adjusted(0, height() / 2, 0, 0), titleOf(side));
                both |= section;
            }
            paintHeading(painter, {both.left(), 0, both.width(), height() / 2}, title);
        }
    }

private:
    /// Empty if it is not on show.
    QRect sectionOf(const std::string& name) const {
        const auto& columns = table_.rows().columns();
        const auto at = static_cast<int>(std::ranges::find(columns, name, &Column::name) - columns.begin());
        if (at == std::ssize(columns) || table_.isColumnHidden(at)) {
            return {};
        }
        return {table_.columnViewportPosition(at), 0, table_.columnWidth(at), height()};
    }

    void paintHeading(QPainter& painter, const QRect& box, const QString& text) const {
        if (box.isEmpty()) {
            return;
        }
        QColor ink = colourOf(Tone::Muted);
        painter.fillRect(box, table_.palette().base());
        painter.setPen(ink);
        painter.drawText(box, Qt::AlignCenter, text);
        ink.setAlpha(60);
        painter.setPen(ink);
        painter.drawLine(box.topLeft(), box.bottomLeft());
        painter.drawLine(box.bottomLeft(), box.bottomRight());
    }

    TableView& table_;
    std::vector<ColumnPair> pairs_;
};

} // namespace

void headInPairs(TableView& table, std::vector<ColumnPair> pairs) {
    QHeaderView* header = table.horizontalHeader();
    header->setMinimumHeight(2 * (table.fontMetrics().height() + 7));
    auto* layout = new QVBoxLayout(header);
    layout->setContentsMargins({});
    layout->addWidget(new PairHeadings(table, std::move(pairs)));
}

} // namespace counterfoil::gui
