#pragma once

#include <QXmlStreamReader>

#include <vector>

namespace counterfoil::bank {

/// A small part of a document, held whole. Paths are local names with slashes between them.
struct XmlElement {
    QString name;
    QString text;
    /// Its attribute Ccy.
    QString currency;
    std::int64_t line = 0;
    std::vector<XmlElement> children;

    /// Null if there is none.
    const XmlElement* find(QStringView path) const;
    /// The first of these that is there and has text.
    QString textAt(std::initializer_list<QStringView> paths) const;
    /// The texts of all that the path leads to.
    QStringList textsAt(QStringView path) const;
};

/// Walks a document of any length. Every error is a Failure that names the line.
class XmlWalk {
public:
    /// Stops on the root element.
    explicit XmlWalk(QIODevice& input);

    QStringView name() const { return xml_.name(); }
    QStringView space() const { return xml_.namespaceUri(); }
    std::int64_t line() const { return xml_.lineNumber(); }

    /// Moves to the next child of the element that was entered last. False at that element's end.
    bool nextChild();
    /// The current element, to its end.
    XmlElement take();
    /// Reads what follows the root.
    void finish();

private:
    QXmlStreamReader::TokenType advance();
    void fill(XmlElement& element, int depth, int& room);

    QXmlStreamReader xml_;
};

} // namespace counterfoil::bank
