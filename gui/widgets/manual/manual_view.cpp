#include "gui/widgets/manual/manual_view.h"

#include "gui/widgets/manual/manual_text.h"

#include <QAbstractTextDocumentLayout>
#include <QScrollBar>
#include <QTextBlock>

#include <algorithm>

namespace counterfoil::gui {

ManualView::ManualView() {
    setOpenLinks(false);
    setFrameShape(QFrame::NoFrame);
    setUndoRedoEnabled(false);
    // A bar that came and went would change the width that the pictures are fitted to.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    connect(this, &QTextBrowser::anchorClicked, this, &ManualView::visit);
}

void ManualView::visit(const QUrl& address) {
    const Stop before = here();
    turnTo({address.adjusted(QUrl::RemoveFragment)});
    scrollToAnchor(address.fragment(QUrl::FullyDecoded));
    if (!before.page.isEmpty() && before != here()) {
        trail_.push_back(before);
    }
    emit moved();
}

void ManualView::goBack() {
    if (canGoBack()) {
        const Stop last = std::move(trail_.back());
        trail_.pop_back();
        turnTo(last);
        emit moved();
    }
}

bool ManualView::findOnPage(const QString& words) {
    const bool found = find(words);
    if (found) {
        verticalScrollBar()->setValue(verticalScrollBar()->value() + cursorRect().top() - viewport()->height() / 3);
    }
    return found;
}

ManualView::Stop ManualView::here() const {
    return {page_, verticalScrollBar()->value()};
}

void ManualView::turnTo(const Stop& stop) {
    page_ = stop.page;
    document()->setLayoutEnabled(false);
    readManualPage(page_, *document());
    dressManualPage(page_, *document());
    fitPictures();
    document()->setLayoutEnabled(true);
    moveCursor(QTextCursor::Start);
    // Asking for the size finishes the layout, which gives the bar its range.
    emit document() -> documentLayout()->documentSizeChanged(document()->size());
    verticalScrollBar()->setValue(stop.scrolled);
}

void ManualView::fitPictures() {
    const double room = viewport()->width() - 2 * document()->documentMargin() - 2;
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            if (range.format.isImageFormat()) {
                const QUrl address = page_.resolved(range.format.toImageFormat().name());
                const QImage whole(':' + address.path());
                const double width = std::min<double>(room, whole.width()) * devicePixelRatio();
                QImage fitted = whole.scaledToWidth(qRound(width), Qt::SmoothTransformation);
                fitted.setDevicePixelRatio(devicePixelRatio());
                document()->addResource(QTextDocument::ImageResource, address, fitted);
                document()->markContentsDirty(block.position(), block.length());
            }
        }
    }
}

void ManualView::resizeEvent(QResizeEvent* event) {
    fitPictures();
    QTextBrowser::resizeEvent(event);
}

void ManualView::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && !page_.isEmpty()) {
        turnTo(here());
    }
}

} // namespace counterfoil::gui
