#include "core/layout/paper.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>
#include <stdexcept>

namespace counterfoil::layout {
namespace {

/// More than any size, count or share on a page.
constexpr int largestMeasure = 1000;

QJsonValue wireOf(int number) {
    return number;
}

QJsonValue wireOf(const std::string& text) {
    return QString::fromStdString(text);
}

QJsonValue wireOf(const Box& box);
QJsonValue wireOf(const Line& line);
QJsonValue wireOf(const Block& block);

template <class Element>
QJsonValue wireOf(const std::vector<Element>& elements) {
    QJsonArray array;
    for (const Element& element : elements) {
        array.append(wireOf(element));
    }
    return array;
}

QJsonValue wireOf(const Box& box) {
    QJsonArray wire{wireOf(box.text), static_cast<int>(box.align), box.columns, box.lines};
    if (box.amount) {
        wire << wireOf(formatDecimal(box.amount->minor, 0)) << wireOf(std::string(box.amount->currency.code()));
    }
    return wire;
}

QJsonValue wireOf(const Line& line) {
    return QJsonObject{{"boxes", wireOf(line.boxes)}, {"shaded", line.shaded}};
}

QJsonValue wireOf(const Block& block) {
    return QJsonObject{{"widths", wireOf(block.widths)}, {"header", wireOf(block.header)},
                       {"lines", wireOf(block.lines)},   {"ruled", block.ruled},
                       {"points", block.points},         {"line_height", block.lineHeight},
                       {"space_above", block.spaceAbove}};
}

void requireOfPaper(bool holds) {
    if (!holds) {
        throw std::runtime_error("The answer is not a paper.");
    }
}

int measureIn(const QJsonValue& wire, int least, int most = largestMeasure) {
    const int number = wire.toInt(-1);
    requireOfPaper(number >= least && number <= most);
    return number;
}

std::string wordsIn(const QJsonValue& wire) {
    requireOfPaper(wire.isString());
    return wire.toString().toStdString();
}

template <class Read>
auto eachIn(const QJsonValue& wire, Read read) {
    requireOfPaper(wire.isArray());
    std::vector<decltype(read(wire))> elements;
    std::ranges::transform(wire.toArray(), std::back_inserter(elements), read);
    return elements;
}

Box boxIn(const QJsonValue& wire) {
    Box box{wordsIn(wire[0]), static_cast<Align>(measureIn(wire[1], 0, static_cast<int>(Align::Right))),
            measureIn(wire[2], 1), measureIn(wire[3], 0)};
    if (wire[4].isString()) {
        const auto currency = Currency::parse(wordsIn(wire[5]));
        requireOfPaper(currency.has_value());
        box.amount = Amount(parseWideSum(wordsIn(wire[4])), currency.value());
    }
    return box;
}

Line lineIn(const QJsonValue& wire) {
    return {eachIn(wire[u"boxes"], boxIn), wire[u"shaded"].toBool()};
}

Block blockIn(const QJsonValue& wire) {
    Block block{eachIn(wire[u"widths"], [](const QJsonValue& width) { return measureIn(width, 1); }),
                eachIn(wire[u"header"], lineIn),
                eachIn(wire[u"lines"], lineIn),
                wire[u"ruled"].toBool(),
                measureIn(wire[u"points"], 1),
                measureIn(wire[u"line_height"], 0),
                measureIn(wire[u"space_above"], 0)};
    requireOfPaper(!block.widths.empty() && std::ssize(block.widths) <= largestMeasure);
    return block;
}

} // namespace

std::string groupedAmount(const Amount& amount) {
    const int decimals = amount.currency.decimals();
    std::string text = formatDecimal(amount.minor, decimals);
    const int firstDigit = amount.minor < 0 ? 1 : 0;
    for (auto at = std::ssize(text) - (decimals > 0 ? decimals + 1 : 0) - 3; at > firstDigit; at -= 3) {
        text.insert(at, 1, ',');
    }
    return text;
}

Box figure(const Amount& amount) {
    return {.text = groupedAmount(amount), .align = Align::Right, .amount = amount};
}

Box figureUnlessZero(const Amount& amount) {
    return amount.minor == 0 ? Box() : figure(amount);
}

QByteArray toWire(const Paper& paper) {
    const QJsonObject wire{{"sheet", static_cast<int>(paper.sheet)},
                           {"title", wireOf(paper.title)},
                           {"head", wireOf(paper.head)},
                           {"body", wireOf(paper.body)},
                           {"foot", wireOf(paper.foot)},
                           {"provenance", wireOf(paper.provenance)},
                           {"page_number", wireOf(paper.pageNumber)},
                           {"binding", wireOf(paper.binding)}};
    return QJsonDocument(wire).toJson(QJsonDocument::Compact) + '\n';
}

Paper paperFromWire(const QByteArray& wire) {
    const QJsonValue paper = QJsonDocument::fromJson(wire).object();
    return {static_cast<Sheet>(measureIn(paper[u"sheet"], 0, static_cast<int>(Sheet::Slip))),
            wordsIn(paper[u"title"]),
            eachIn(paper[u"head"], blockIn),
            eachIn(paper[u"body"], blockIn),
            eachIn(paper[u"foot"], blockIn),
            wordsIn(paper[u"provenance"]),
            wordsIn(paper[u"page_number"]),
            wordsIn(paper[u"binding"])};
}

} // namespace counterfoil::layout
