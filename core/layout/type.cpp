#include "core/layout/type.h"

#include "core/values/problem.h"

#include <QFontMetricsF>
#include <QPainter>
#include <QTextLayout>

#include <algorithm>
#include <cmath>

namespace counterfoil::layout {
namespace {

constexpr double smallestPoints = 6;
constexpr double lineSpacing = 1.3;

/// The text's lines, broken between words where that is possible.
QStringList linesOf(QString text, const QFont& font, double width) {
    if (!text.contains('\n') && QFontMetricsF(font).horizontalAdvance(text) <= width) {
        return {text};
    }
    QTextLayout flow(text.replace('\n', QChar::LineSeparator), font);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    flow.setTextOption(option);
    QStringList lines;
    flow.beginLayout();
    for (QTextLine line = flow.createLine(); line.isValid(); line = flow.createLine()) {
        line.setLineWidth(width);
        lines << text.mid(line.textStart(), line.textLength()).remove(QChar::LineSeparator);
    }
    flow.endLayout();
    return lines;
}

double pitchOf(double points) {
    return points * unitsPerPoint * lineSpacing;
}

struct SetText {
    QStringList lines;
    double points = 0;
};

SetText fittedFigure(const QString& text, double points, double width) {
    const double needed = QFontMetricsF(paperFont(points)).horizontalAdvance(text);
    return {{text}, points * std::min(1.0, width / needed)};
}

SetText fittedWords(const QString& text, double points, const QSizeF& room) {
    const auto linesThatFit = [&room](double size) {
        return std::max<qsizetype>(1, static_cast<qsizetype>((room.height() + 1) / pitchOf(size)));
    };
    QStringList lines = linesOf(text, paperFont(points), room.width());
    while (lines.size() > linesThatFit(points) && points > smallestPoints) {
        points = std::max(smallestPoints, points - 1);
        lines = linesOf(text, paperFont(points), room.width());
    }
    if (const qsizetype most = linesThatFit(points); lines.size() > most) {
        const QString rest = lines[most - 1] + lines[most] + u'…';
        lines.resize(most);
        lines.back() = QFontMetricsF(paperFont(points)).elidedText(rest, Qt::ElideRight, room.width());
    }
    return {lines, points};
}

} // namespace

QFont paperFont(double points) {
    QFont font(QStringList{"WenQuanYi Micro Hei", "Microsoft YaHei", "PingFang SC"});
    // In pixels and unhinted, so that text is as wide on a printer as in a PDF.
    font.setPixelSize(std::max(1, static_cast<int>(points * unitsPerPoint)));
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

QString printable(const std::string& text) {
    const QFontMetrics metrics(paperFont(smallestPoints));
    QString shown;
    for (const char32_t character : QString::fromStdString(text).remove('\r').replace('\t', ' ').toUcs4()) {
        if (character == '\n' || (character >= ' ' && character <= '~') ||
            (QChar::isPrint(character) && metrics.inFontUcs4(character))) {
            shown += QChar::fromUcs4(character);
        } else if (QChar::script(character) == QChar::Script_Han && !metrics.inFont(u'中')) {
            throw Failure(Code::WrongState,
                          Message::of("It cannot be printed: no font has Chinese glyphs; install fonts-wqy-microhei."));
        } else {
            shown += QString::asprintf("<U+%04X>", unsigned{character});
        }
    }
    return shown;
}

double textHeight(const Box& box, double points, double width) {
    const bool oneLine = box.amount || box.text.empty();
    return pitchOf(points) *
           (oneLine ? 1 : static_cast<double>(linesOf(printable(box.text), paperFont(points), width).size()));
}

void drawFitted(QPainter& painter, const Box& box, double points, const QRectF& room) {
    if (box.text.empty()) {
        return;
    }
    const QString text = printable(box.text);
    const SetText set = box.amount ? fittedFigure(text, points, room.width()) : fittedWords(text, points, room.size());
    constexpr std::array sides{Qt::AlignLeft, Qt::AlignHCenter, Qt::AlignRight};
    const double pitch = pitchOf(set.points);
    QRectF line(room.left(), room.center().y() - pitch * static_cast<double>(set.lines.size()) / 2, room.width(),
                pitch);
    painter.setFont(paperFont(set.points));
    for (const QString& words : set.lines) {
        const Qt::Alignment side = sides.at(static_cast<std::size_t>(box.align)) | Qt::AlignVCenter;
        painter.drawText(line, side.toInt() | Qt::TextDontClip, words);
        line.translate(0, pitch);
    }
}

} // namespace counterfoil::layout
