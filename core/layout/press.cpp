#include "core/layout/press.h"

#include "core/layout/type.h"
#include "core/values/problem.h"

#include <algorithm>
#include <numeric>
#include <span>

namespace counterfoil::layout {
namespace {

constexpr double millimetre = 72 * unitsPerPoint / 25.4;
constexpr double sidePadding = 30;
constexpr double linePadding = 24;
constexpr double smallPrint = 6.5;
constexpr double smallPrintHeight = 130;
constexpr double bindingWidth = 22 * millimetre;
constexpr QColor headingShade{0xEC, 0xEF, 0xF3};

QSizeF sizeOf(Sheet sheet) {
    const QSizeF upright(210 * millimetre, 297 * millimetre / (sheet == Sheet::Slip ? 2 : 1));
    return sheet == Sheet::Landscape ? upright.transposed() : upright;
}

/// A sheet that lies on its side is bound at the top.
QRectF textAreaOf(Sheet sheet) {
    const QMarginsF margins = sheet == Sheet::Slip        ? QMarginsF(28, 9, 10, 8)
                              : sheet == Sheet::Landscape ? QMarginsF(12, 18, 12, 10)
                                                          : QMarginsF(22, 16, 16, 12);
    return QRectF({}, sizeOf(sheet)) - margins * millimetre;
}

/// A line with its height, and the space above it.
struct Strip {
    const Block* block;
    const Line* line;
    double height = 0;
    double gap = 0;
};

using Strips = std::vector<Strip>;

double heightOf(std::span<const Strip> strips) {
    return std::accumulate(strips.begin(), strips.end(), 0.0,
                           [](double sum, const Strip& strip) { return sum + strip.gap + strip.height; });
}

/// Calls visit(box, left, width) for each box of the line that is not covered.
template <class Visit>
void forEachBox(const Block& block, const Line& line, double pageWidth, Visit visit) {
    const auto edge = [&](std::ptrdiff_t column) {
        const auto end = block.widths.begin() + std::min(column, std::ssize(block.widths));
        return pageWidth * std::reduce(block.widths.begin(), end) /
               std::reduce(block.widths.begin(), block.widths.end());
    };
    for (std::ptrdiff_t column = 0; const Box& box : line.boxes) {
        if (box.lines > 0) {
            visit(box, edge(column), edge(column + box.columns) - edge(column));
        }
        column += box.columns;
    }
}

double insetOf(const Block& block) {
    return block.ruled ? sidePadding : 0;
}

Strips measured(const Block& block, const std::vector<Line>& lines, const QSizeF& area) {
    Strips strips;
    strips.reserve(lines.size());
    for (const Line& line : lines) {
        double text = 0;
        forEachBox(block, line, area.width(), [&](const Box& box, double /*left*/, double width) {
            if (block.lineHeight == 0) {
                text = std::max(text, textHeight(box, block.points, width - 2 * insetOf(block)) / box.lines);
            }
        });
        const double fixed = block.lineHeight * unitsPerPoint;
        strips.push_back({&block, &line, fixed > 0 ? fixed : std::min(text + 2 * linePadding, area.height() / 3)});
    }
    return strips;
}

Strips measured(std::span<const Block> blocks, const QSizeF& area) {
    Strips strips;
    for (const Block& block : blocks) {
        const std::size_t first = strips.size();
        std::ranges::move(measured(block, block.header, area), std::back_inserter(strips));
        std::ranges::move(measured(block, block.lines, area), std::back_inserter(strips));
        if (first < strips.size()) {
            strips[first].gap = block.spaceAbove * unitsPerPoint;
        }
    }
    return strips;
}

/// The body, a page at a time. A header is repeated, and never left alone at the foot of a page.
std::vector<Strips> pagesOf(const Paper& paper, const QSizeF& area, double room) {
    std::vector<Strips> pages(1);
    double used = 0;
    for (const Block& block : paper.body) {
        const Strips all = measured({&block, 1}, area);
        const std::span header = std::span(all).first(block.header.size());
        for (std::size_t from = 0, to = 0; from < all.size(); from = to) {
            to = std::min(all.size(), std::max(from, header.size()) + 1);
            const std::span next = std::span(all).subspan(from, to - from);
            if (used > 0 && used + heightOf(next) > room) {
                pages.emplace_back(header.begin(), from == 0 ? header.begin() : header.end());
                used = heightOf(pages.back());
            }
            pages.back().insert(pages.back().end(), next.begin(), next.end());
            used += heightOf(next);
        }
    }
    return pages;
}

/// Returns where they end.
double paintStrips(QPainter& painter, std::span<const Strip> strips, const QRectF& area, double top) {
    for (std::size_t at = 0; at < strips.size(); top += strips[at++].height) {
        const Block& block = *strips[at].block;
        top += strips[at].gap;
        forEachBox(block, *strips[at].line, area.width(), [&](const Box& box, double left, double width) {
            const std::span taken = strips.subspan(at, std::min<std::size_t>(box.lines, strips.size() - at));
            const QRectF cell(area.left() + left, top, width, heightOf(taken) - strips[at].gap);
            if (strips[at].line->shaded) {
                painter.fillRect(cell, headingShade);
            }
            if (block.ruled) {
                painter.drawRect(cell);
            }
            drawFitted(painter, box, block.points, cell.adjusted(insetOf(block), 8, -insetOf(block), -8));
        });
    }
    return top;
}

void paintBinding(QPainter& painter, const Paper& paper, const QRectF& slip) {
    painter.save();
    painter.setPen(QPen(Qt::gray, 4, Qt::DashLine));
    painter.drawLine(QLineF(bindingWidth, slip.top() + 8 * millimetre, bindingWidth, slip.bottom() - 8 * millimetre));
    if (slip.top() == 0) {
        painter.drawLine(slip.bottomLeft(), slip.bottomRight());
    }
    painter.translate(bindingWidth - 3 * millimetre, slip.center().y());
    painter.rotate(-90);
    drawFitted(painter, {paper.binding, Align::Centre}, 8, {-slip.height() / 4, -80, slip.height() / 2, 160});
    painter.restore();
}

} // namespace

void requirePrinted(bool succeeded) {
    if (!succeeded) {
        throw Failure(Code::Unavailable, Message::of("The printer or file did not take the page."));
    }
}

QPageLayout pageLayoutOf(Sheet sheet) {
    QPageLayout layout(QPageSize(QPageSize::A4),
                       sheet == Sheet::Landscape ? QPageLayout::Landscape : QPageLayout::Portrait, {});
    layout.setMode(QPageLayout::FullPageMode);
    return layout;
}

Press::Press(QPagedPaintDevice& device) : device_(device) {
    requirePrinted(painter_.begin(&device));
    const double unitsPerInch = 72 * unitsPerPoint;
    painter_.scale(device.logicalDpiX() / unitsPerInch, device.logicalDpiY() / unitsPerInch);
    painter_.setPen(QPen(Qt::black, 5));
}

QRectF Press::turnPage(const Paper& paper) {
    const bool lowerHalf = paper.sheet == Sheet::Slip && pages_ % 2 == 1;
    if (pages_++ > 0 && !lowerHalf) {
        requirePrinted(device_.newPage());
    }
    const QRectF page({0, lowerHalf ? sizeOf(paper.sheet).height() : 0}, sizeOf(paper.sheet));
    if (paper.sheet == Sheet::Slip) {
        paintBinding(painter_, paper, page);
    }
    return textAreaOf(paper.sheet).translated(page.topLeft());
}

void Press::print(const Paper& paper) {
    const QSizeF size = textAreaOf(paper.sheet).size();
    const Strips head = measured(paper.head, size);
    const Strips foot = measured(paper.foot, size);
    const auto pages = pagesOf(paper, size, size.height() - heightOf(head) - heightOf(foot) - smallPrintHeight);
    for (int number = 0; const Strips& body : pages) {
        const QRectF area = turnPage(paper);
        double top = area.top();
        for (const Strips* strips : {&head, &body, &foot}) {
            top = paintStrips(painter_, *strips, area, top);
        }
        const QRectF bottom(area.left(), area.bottom() - smallPrintHeight, area.width(), smallPrintHeight);
        const std::string page =
            fillMarkers(paper.pageNumber, {std::to_string(++number), std::to_string(pages.size())});
        drawFitted(painter_, {paper.provenance}, smallPrint, bottom.adjusted(0, 0, page.empty() ? 0 : -800, 0));
        drawFitted(painter_, {page, Align::Right}, 8, bottom);
    }
}

void Press::finish() {
    requirePrinted(painter_.end());
}

} // namespace counterfoil::layout
