#pragma once

#include "core/layout/paper.h"

#include <QPagedPaintDevice>
#include <QPainter>

namespace counterfoil::layout {

/// For the steps of painting on a device: throws a Failure if one did not succeed.
void requirePrinted(bool succeeded);

/// A4 the right way round, with no margins: a paper brings its own.
QPageLayout pageLayoutOf(Sheet sheet);

/// Paints papers, all of one Sheet, on a PDF or a printer that has that sheet's layout. Each starts on a page of its
/// own. Throws a Failure if the device refuses.
class Press {
public:
    explicit Press(QPagedPaintDevice& device);

    void print(const Paper& paper);
    void finish();

private:
    /// Where the next page's text goes.
    QRectF turnPage(const Paper& paper);

    QPagedPaintDevice& device_;
    QPainter painter_;
    int pages_ = 0;
};

} // namespace counterfoil::layout
