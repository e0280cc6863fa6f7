#include "core/bank/xml_element.h"

#include "core/tables/csv_rows.h"

namespace counterfoil::bank {
namespace {

constexpr int maxXmlDepth = 32;
constexpr int maxElementsHeld = 100'000;

std::pair<QStringView, QStringView> firstStepOf(QStringView path) {
    const qsizetype slash = path.indexOf('/');
    return slash < 0 ? std::pair(path, QStringView()) : std::pair(path.first(slash), path.sliced(slash + 1));
}

} // namespace

const XmlElement* XmlElement::find(QStringView path) const {
    const auto [step, rest] = firstStepOf(path);
    for (const XmlElement& child : children) {
        if (child.name == step) {
            if (const XmlElement* found = rest.empty() ? &child : child.find(rest)) {
                return found;
            }
        }
    }
    return nullptr;
}

QString XmlElement::textAt(std::initializer_list<QStringView> paths) const {
    for (const QStringView path : paths) {
        if (const XmlElement* found = find(path); found != nullptr && !found->text.isEmpty()) {
            return found->text;
        }
    }
    return {};
}

QStringList XmlElement::textsAt(QStringView path) const {
    const auto [step, rest] = firstStepOf(path);
    QStringList texts;
    for (const XmlElement& child : children) {
        if (child.name == step) {
            texts << (rest.empty() ? QStringList{child.text} : child.textsAt(rest));
        }
    }
    return texts;
}

XmlWalk::XmlWalk(QIODevice& input) : xml_(&input) {
    nextChild();
}

QXmlStreamReader::TokenType XmlWalk::advance() {
    const auto token = xml_.readNext();
    if (token == QXmlStreamReader::Invalid) {
        tables::refuseLine(
            line(), xml_.error() == QXmlStreamReader::PrematureEndOfDocumentError
                        ? Message::of("the file ends too early; download it again")
                        : Message::of("this is not well-formed XML (%1)", quote(xml_.errorString().toStdString())));
    }
    // Entities can make a short file endless, and no statement has them.
    if (token == QXmlStreamReader::DTD) {
        tables::refuseLine(line(), Message::of("a statement has no DOCTYPE; if this is a web page that the bank calls "
                                               "a workbook, open it and save it as xlsx"));
    }
    return token;
}

bool XmlWalk::nextChild() {
    for (;;) {
        const auto token = advance();
        if (token == QXmlStreamReader::StartElement || token == QXmlStreamReader::EndElement) {
            return token == QXmlStreamReader::StartElement;
        }
    }
}

XmlElement XmlWalk::take() {
    XmlElement element;
    int room = maxElementsHeld;
    fill(element, 0, room);
    return element;
}

void XmlWalk::fill(XmlElement& element, int depth, int& room) {
    if (depth > maxXmlDepth || --room < 0) {
        tables::refuseLine(line(), Message::of("one element holds more than %1 others, or is more than %2 deep",
                                               maxElementsHeld, maxXmlDepth));
    }
    element.name = xml_.name().toString();
    element.currency = xml_.attributes().value(QLatin1String("Ccy")).toString();
    element.line = line();
    for (auto token = advance(); token != QXmlStreamReader::EndElement; token = advance()) {
        if (token == QXmlStreamReader::StartElement) {
            fill(element.children.emplace_back(), depth + 1, room);
        } else if (token == QXmlStreamReader::Characters && element.children.empty()) {
            element.text += xml_.text();
        }
    }
    element.text = std::move(element.text).trimmed();
}

void XmlWalk::finish() {
    while (!xml_.atEnd()) {
        advance();
    }
}

} // namespace counterfoil::bank
