#pragma once

#include <QTextDocument>
#include <QUrl>

#include <vector>

// The pages of docs/ that are compiled into the desk. A page's address is like qrc:/docs/zh_CN/bank.md.
namespace counterfoil::gui {

struct Heading {
    int level = 0;
    QString text;
    /// As other Markdown viewers name it, so that one link serves them all.
    QString anchor;
};

/// Those that the contents list, in the desk's language and in the order of reading.
std::vector<QUrl> manualPages();
void readManualPage(const QUrl& page, QTextDocument& into);
std::vector<Heading> headingsOf(const QTextDocument& document);
/// Gives a page that was read the desk's look. Its links get whole addresses, and those that would leave the pages
/// that are compiled in become plain text.
void dressManualPage(const QUrl& page, QTextDocument& document);

} // namespace counterfoil::gui
