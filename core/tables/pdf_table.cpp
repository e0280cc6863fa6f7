#include "core/layout/press.h"
#include "core/layout/type.h"
#include "core/tables/formats.h"
#include "core/tables/pdf_document.h"
#include "core/values/message.h"
#include "core/values/problem.h"

#include <QtMath>

#include <algorithm>
#include <numeric>

namespace counterfoil::tables {
namespace {

constexpr std::int64_t maxPdfRows = 100'000;

/// A word or number is broken only where it is wider than its column.
QTextOption wrappedCell(Qt::Alignment side) {
    QTextOption option(side);
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    return option;
}

class PdfExport final : public Export {
public:
    explicit PdfExport(ExportSetup setup)
        : setup_(std::move(setup)),
          document_(setup_.file, setup_.heading.title,
                    {QPageSize(QPageSize::A4), QPageLayout::Landscape, {12, 12, 12, 10}, QPageLayout::Millimeter}) {
        layout::requirePrinted(painter_.begin(&document_.device()));
        for (const Column& column : setup_.columns) {
            header_.emplace_back(column.name);
        }
    }

    void write(std::span<const Row> rows) override {
        count_ += std::ssize(rows);
        if (count_ > maxPdfRows) {
            throw Failure(Code::TooLarge,
                          Message::of("A PDF holds %1 rows at most; narrow the report, or export it as xlsx or CSV.",
                                      maxPdfRows));
        }
        if (widths_.empty() && !rows.empty()) {
            start(rows);
        }
        for (const Row& row : rows) {
            totals_.add(setup_.columns, row);
            drawRow(row, Qt::NoBrush);
        }
    }

    void finish() override {
        if (widths_.empty()) {
            start({});
        }
        for (auto [currency, row] : totals_.byCurrency()) {
            // The label runs across the empty cells before the first total.
            const auto first = std::ranges::find_if(row, [](const Cell& cell) { return cell.index() != 0; });
            const int room = std::accumulate(widths_.begin(), widths_.begin() + (first - row.begin()), 0);
            const int height = drawRow(row, shade);
            painter_.drawText(
                QRect(padding, y_ - height, room, height), Qt::AlignVCenter,
                layout::printable(setup_.heading.worded("total", "Total %1", std::string(currency.code()))));
        }
        drawFooter(setup_.heading.worded("last_page", "%1 rows · Page %2 of %2", count_, pageNumber_));
        painter_.end();
        document_.commit();
    }

private:
    static constexpr int padding = 25;
    static constexpr int footerHeight = 180;
    static constexpr QColor shade{0xE8, 0xEC, 0xF1};

    QRect page() const { return painter_.viewport(); }
    void setFont(double points) { painter_.setFont(layout::paperFont(points)); }

    QString textOf(const Cell& cell) const {
        const auto* amount = std::get_if<Amount>(&cell);
        return layout::printable(amount != nullptr ? layout::groupedAmount(*amount)
                                                   : cellText(cell, setup_.heading.zone));
    }

    /// Sizes the columns by the first rows. Where they do not fit, the type shrinks and then the widest ones wrap.
    void start(std::span<const Row> sample) {
        const int available = page().width();
        for (const double points : {8.0, 7.0, 6.0}) {
            points_ = points;
            setFont(points_);
            measure(sample);
            if (std::reduce(widths_.begin(), widths_.end()) <= available) {
                break;
            }
        }
        while (std::reduce(widths_.begin(), widths_.end()) > available) {
            *std::ranges::max_element(widths_) -= padding;
        }
        const int used = std::reduce(widths_.begin(), widths_.end());
        for (int& width : widths_) {
            width = width * available / used;
        }
        startPage();
    }

    void measure(std::span<const Row> sample) {
        const QFontMetrics metrics = painter_.fontMetrics();
        widths_.clear();
        for (std::size_t at = 0; at < header_.size(); ++at) {
            int widest = metrics.horizontalAdvance(textOf(header_[at]));
            for (const Row& row : sample) {
                widest = std::max(widest, metrics.horizontalAdvance(textOf(row.at(at)).left(70)));
            }
            // Totals, and the numbers on later pages, are longer.
            const int spare = metrics.horizontalAdvance(setup_.columns[at].totalled ? "0,000" : "00");
            widths_.push_back(std::min(widest, page().width() / 4) + spare + 2 * padding);
        }
    }

    void startPage() {
        const QRect band(0, 0, page().width(), 220);
        setFont(13);
        painter_.drawText(band, Qt::AlignVCenter, layout::printable(setup_.heading.title));
        setFont(8);
        painter_.drawText(band.adjusted(band.width() / 3, 0, 0, 0),
                          Qt::AlignRight | Qt::AlignVCenter | Qt::TextWordWrap,
                          layout::printable(setup_.heading.subtitle));
        setFont(points_);
        y_ = band.height() + padding;
        ++pageNumber_;
        paint(layOut(header_), shade);
    }

    void drawFooter(const std::string& pages) {
        setFont(7);
        const std::string source =
            setup_.heading.worded("footer", "%1 · times in %2", setup_.heading.provenance, setup_.heading.zone.name());
        painter_.drawText(page(), Qt::AlignBottom, layout::printable(source));
        painter_.drawText(page(), Qt::AlignBottom | Qt::AlignRight, layout::printable(pages));
    }

    struct LaidOutRow {
        QStringList texts;
        int height = 0;
    };

    LaidOutRow layOut(const Row& row) {
        const QFontMetrics metrics = painter_.fontMetrics();
        const auto heightOf = [&](const QString& text, int width) {
            const bool oneLine = !text.contains('\n') && metrics.horizontalAdvance(text) < width;
            return oneLine
                       ? metrics.height()
                       : qCeil(
                             painter_.boundingRect(QRectF(0, 0, width, 0), text, wrappedCell(Qt::AlignLeft)).height());
        };
        LaidOutRow laidOut;
        for (std::size_t at = 0; at < widths_.size(); ++at) {
            QString text = textOf(row.at(at));
            int height = heightOf(text, widths_[at] - 2 * padding);
            // A row must fit on a page; the other formats hold such a cell whole.
            while (height > page().height() * 2 / 3) {
                text = text.left(text.size() * 3 / 4) + u'…';
                height = heightOf(text, widths_[at] - 2 * padding);
            }
            laidOut.texts << text;
            laidOut.height = std::max(laidOut.height, height + 2 * padding);
        }
        return laidOut;
    }

    /// Returns the row's height.
    int drawRow(const Row& row, const QBrush& background) {
        const LaidOutRow laidOut = layOut(row);
        if (y_ + laidOut.height > page().height() - footerHeight) {
            drawFooter(setup_.heading.worded("page", "Page %1", pageNumber_));
            layout::requirePrinted(document_.device().newPage());
            startPage();
        }
        paint(laidOut, background);
        return laidOut.height;
    }

    void paint(const LaidOutRow& row, const QBrush& background) {
        painter_.fillRect(0, y_, page().width(), row.height, background);
        int x = 0;
        for (std::size_t at = 0; at < widths_.size(); x += widths_[at++]) {
            const ColumnType type = setup_.columns[at].type;
            const bool number = type == ColumnType::Amount || type == ColumnType::Integer;
            // A number stands further left, to keep clear of the text after it.
            painter_.drawText(QRect(x + (number ? 0 : padding), y_ + padding, widths_[at] - 2 * padding, row.height),
                              row.texts[at], wrappedCell(number ? Qt::AlignRight : Qt::AlignLeft));
        }
        y_ += row.height;
        painter_.fillRect(0, y_ - 3, page().width(), 3, QColor(0xC8, 0xCE, 0xD6));
    }

    ExportSetup setup_;
    PdfDocument document_;
    QPainter painter_;
    Row header_;
    std::vector<int> widths_;
    double points_ = 8;
    int y_ = 0;
    int pageNumber_ = 0;
    std::int64_t count_ = 0;
    Totals totals_;
};

} // namespace

std::unique_ptr<Export> openPdf(ExportSetup setup) {
    return std::make_unique<PdfExport>(std::move(setup));
}

} // namespace counterfoil::tables
