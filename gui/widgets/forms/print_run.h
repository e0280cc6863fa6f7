#pragma once

#include "core/layout/press.h"
#include "gui/widgets/forms/dialog.h"

#include <QPrinter>
#include <QTimer>

namespace counterfoil::gui {

/// Asks which printer, and paints the server's papers on it one at a time, so that it can be stopped.
class PrintRun : public Dialog {
public:
    /// `pages` has a line of layout::toWire for each paper.
    PrintRun(QWidget* parent, const QString& title, const QByteArray& pages);

    void reject() override;

private:
    void choosePrinter();
    void printNext();
    /// Runs a step, and says why if it fails.
    void attempt(void (PrintRun::*step)());
    void end(const QString& text, Tone tone);

    QList<QByteArray> papers_;
    qsizetype printed_ = 0;
    QPrinter printer_{QPrinter::HighResolution};
    std::optional<layout::Press> press_;
    QTimer next_;
    QPushButton* leave_;
};

} // namespace counterfoil::gui
