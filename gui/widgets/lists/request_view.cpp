#include "gui/widgets/lists/request_view.h"

#include "gui/client/json.h"
#include "gui/widgets/look/theme.h"

#include <QFontDatabase>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QTextBlock>

#include <algorithm>

namespace counterfoil::gui {
namespace {

struct OutlineLine {
    std::string pointer;
    QString text;
};

/// Puts its place in `numbers` for each number of the JSON text, since a parser would round 19.990 or 20 digits.
QByteArray withNumbersTakenOut(const QString& json, QStringList& numbers) {
    static const QRegularExpression stringOrNumber(R"("(?:[^"\\]++|\\.)*+"|(-?\d[\d.eE+-]*+))");
    QString rest;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& found : stringOrNumber.globalMatch(json)) {
        if (found.capturedStart(1) >= 0) {
            rest += json.mid(done, found.capturedStart() - done) + QString::number(numbers.size());
            numbers << found.captured();
            done = found.capturedEnd();
        }
    }
    return (rest + json.mid(done)).toUtf8();
}

struct Outline {
    QStringList numbers;
    std::vector<OutlineLine> lines;

    void add(const QJsonValue& value, const std::string& pointer, const QString& lead) {
        const QJsonObject members = value.toObject();
        const QJsonArray elements = value.toArray();
        if (members.empty() && elements.empty()) {
            const QString shown = value.isDouble() ? numbers.value(value.toInt()) : QString::fromUtf8(jsonText(value));
            lines.push_back({pointer, lead + ": " + shown});
            return;
        }
        if (!pointer.empty()) {
            lines.push_back({pointer, lead});
        }
        const QString indent(2 * std::ranges::count(pointer, '/'), ' ');
        for (qsizetype index = 0; index < elements.size(); ++index) {
            add(elements[index], pointer + '/' + std::to_string(index), indent + QString("#%1").arg(index + 1));
        }
        for (const QString& name : members.keys()) {
            const std::string step = QString(name).replace('~', "~0").replace('/', "~1").toStdString();
            add(members[name], (pointer + '/').append(step), indent + name.simplified());
        }
    }
};

void addValues(const QJsonValue& value, const QStringList& numbers, QStringList& values) {
    for (const auto& member : value.toObject()) {
        addValues(member, numbers, values);
    }
    for (const auto& element : value.toArray()) {
        addValues(element, numbers, values);
    }
    if (value.isString() || value.isDouble()) {
        values << (value.isDouble() ? numbers.value(value.toInt()) : value.toString().simplified());
    }
}

} // namespace

QString metadataIn(const std::string& request) {
    constexpr qsizetype mostLetters = 60;
    QStringList numbers;
    const QJsonDocument document = QJsonDocument::fromJson(withNumbersTakenOut(qtext(request), numbers));
    QStringList values;
    addValues(document["metadata"], numbers, values);
    const QString line = values.join(" · ");
    return line.size() > mostLetters ? line.left(mostLetters) + "…" : line;
}

RequestView::RequestView() {
    setReadOnly(true);
    setTabChangesFocus(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setPointSizeF(font().pointSizeF());
    setFont(fixed);
}

void RequestView::showRaw(const std::string& request) {
    setPlainText(qtext(request));
}

void RequestView::showMarked(const std::string& request, const std::vector<std::string>& pointers) {
    if (parseJson(QByteArray::fromStdString(request)).isUndefined()) {
        showRaw(request);
        return;
    }
    Outline outline;
    outline.add(parseJson(withNumbersTakenOut(qtext(request), outline.numbers)), "", "");

    QList<QTextEdit::ExtraSelection> marks;
    for (const OutlineLine& line : outline.lines) {
        const bool differs = std::ranges::any_of(
            pointers, [&](const std::string& pointer) { return (line.pointer + '/').starts_with(pointer + '/'); });
        // The sign is for those who cannot tell the colour.
        appendPlainText((differs ? "≠ " : "  ") + line.text);
        if (differs) {
            QTextEdit::ExtraSelection mark{QTextCursor(document()->lastBlock()), {}};
            mark.format.setBackground(washOf(Tone::Bad));
            mark.format.setProperty(QTextFormat::FullWidthSelection, true);
            marks << mark;
        }
    }
    setExtraSelections(marks);
    setTextCursor(marks.empty() ? QTextCursor(document()) : marks.front().cursor);
}

} // namespace counterfoil::gui
