#include "gui/widgets/forms/print_run.h"

#include "core/values/problem.h"
#include "gui/widgets/language/tr.h"
#include "gui/widgets/language/words.h"
#include "gui/widgets/lists/cells.h"

#include <QPrintDialog>

namespace counterfoil::gui {

PrintRun::PrintRun(QWidget* parent, const QString& title, const QByteArray& pages)
    : Dialog(parent, title, {}), papers_(pages.trimmed().split('\n')),
      leave_(addButton(Tr::tr("Cancel"), [this] { reject(); })) {
    printer_.setDocName(title);
    connect(&next_, &QTimer::timeout, this, [this] { attempt(&PrintRun::printNext); });
    banner().say(Tr::tr("Choose a printer, with A4 paper."), Tone::Plain);
    show();
    attempt(&PrintRun::choosePrinter);
}

void PrintRun::choosePrinter() {
    const QPageLayout sheet = layout::pageLayoutOf(layout::paperFromWire(papers_.front()).sheet);
    const auto useSheet = [this, sheet] {
        printer_.setFullPage(true);
        printer_.setPageSize(sheet.pageSize());
        printer_.setPageOrientation(sheet.orientation());
    };
    useSheet();
    auto* choice = new QPrintDialog(&printer_, this);
    choice->setOption(QAbstractPrintDialog::PrintPageRange, false);
    connect(
        choice, &QDialog::finished, this,
        [this, useSheet](int result) {
            if (result != Accepted) {
                reject();
                return;
            }
            // Another printer brings its own paper.
            useSheet();
            next_.start();
        },
        Qt::QueuedConnection);
    // Not at once, since some systems' dialogs do not return until they are closed.
    QTimer::singleShot(0, choice, qOverload<>(&QDialog::open));
}

void PrintRun::printNext() {
    if (!press_) {
        press_.emplace(printer_);
    }
    press_->print(layout::paperFromWire(papers_.at(printed_)));
    if (++printed_ < papers_.size()) {
        banner().say(Tr::tr("Printing… %1 of %2").arg(showNumber(printed_), showNumber(papers_.size())), Tone::Plain);
        return;
    }
    press_->finish();
    end(Tr::tr("It has been sent to the printer."), Tone::Good);
}

void PrintRun::attempt(void (PrintRun::*step)()) {
    try {
        (this->*step)();
    } catch (const std::runtime_error& error) {
        printer_.abort();
        end(Tr::tr("It could not be done: %1").arg(worded(messageOf(error))), Tone::Bad);
    }
}

void PrintRun::end(const QString& text, Tone tone) {
    next_.stop();
    press_.reset();
    leave_->setText(Tr::tr("Close"));
    banner().say(text, tone);
}

void PrintRun::reject() {
    if (next_.isActive()) {
        printer_.abort();
        end(Tr::tr("Stopped."), Tone::Plain);
    } else {
        Dialog::reject();
    }
}

} // namespace counterfoil::gui
