#include "gui/widgets/forms/dialog.h"

#include "gui/widgets/language/tr.h"
#include "gui/widgets/lists/detail_card.h"
#include "gui/widgets/look/screen_room.h"
#include "gui/widgets/manual/manual_window.h"

#include <QApplication>
#include <QEvent>
#include <QScrollArea>
#include <QScrollBar>
#include <QShortcut>
#include <QVBoxLayout>

#include <algorithm>

namespace counterfoil::gui {
namespace {

constexpr QMargins dialogMargins(20, 16, 20, 16);

int heightAt(int width, const QLayout& layout) {
    return layout.hasHeightForWidth() ? layout.totalHeightForWidth(width) : layout.totalSizeHint().height();
}

/// A window that is given half of the screen keeps its forms in that half.
int widthOfOwner(const QWidget& dialog) {
    const QWidget* owner = &dialog;
    while (owner->parentWidget() != nullptr) {
        owner = owner->parentWidget();
    }
    return owner->width();
}

} // namespace

Dialog::Dialog(QWidget* parent, const QString& title, const QString& intro)
    : QDialog(parent), area_(scrolling(new QWidget)), body_(new QVBoxLayout(area_->widget())),
      buttons_(new QHBoxLayout), banner_(new Banner) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
    auto* layout = new QVBoxLayout(this);
    // A minimum width would replace the layout's own, and let a small screen cut off what needs more.
    layout->addStrut(61 * fontMetrics().horizontalAdvance('0'));
    layout->setContentsMargins(dialogMargins);
    layout->setSpacing(12);
    layout->addWidget((new Label(title))->enlarged(1.25)->wrapped());
    if (!intro.isEmpty()) {
        layout->addWidget((new Label(intro, Tone::Muted))->wrapped());
    }
    layout->addWidget(area_);
    layout->addWidget(banner_);
    layout->addStretch();
    layout->addLayout(buttons_);
    area_->setFocusPolicy(Qt::NoFocus);
    area_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    area_->setFixedHeight(0);
    area_->widget()->installEventFilter(this);
    body_->setContentsMargins({});
    body_->setSpacing(12);
    buttons_->setAlignment(Qt::AlignRight);
    buttons_->setSpacing(8);
    connect(new QShortcut(Qt::Key_F1, this), &QShortcut::activated, this, [] { openManual(); });
}

void Dialog::setVisible(bool visible) {
    if (visible && !isVisible()) {
        ensurePolished();
        resize(body_->totalSizeHint().grownBy(dialogMargins).expandedTo(sizeHint()));
        fit();
    }
    QDialog::setVisible(visible);
}

bool Dialog::event(QEvent* event) {
    const bool handled = QDialog::event(event);
    if (event->type() == QEvent::LayoutRequest && isVisible()) {
        fit();
    }
    return handled;
}

bool Dialog::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::LayoutRequest && watched != this && isVisible()) {
        fit();
    }
    return QDialog::eventFilter(watched, event);
}

/// Qt makes a window taller neither for text that wraps nor for what is in a scroll area.
void Dialog::fit() {
    const QSize room = roomFor(*this);
    area_->setMinimumWidth(body_->totalMinimumSize().width() + area_->verticalScrollBar()->sizeHint().width());
    const int wide =
        std::max(std::min({width(), room.width(), widthOfOwner(*this)}), layout()->totalMinimumSize().width());
    const int wanted = heightAt(wide - dialogMargins.left() - dialogMargins.right(), *body_);
    const int besides = heightAt(wide, *layout()) - area_->maximumHeight();
    const int given = std::min(wanted, std::max(room.height() - besides, 4 * fontMetrics().height()));
    area_->setVerticalScrollBarPolicy(given < wanted ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    area_->setFixedHeight(given);
    layout()->activate();
    if (const QSize fitting(wide, besides + given); fitting != size()) {
        resize(fitting);
        if (isVisible()) {
            keepOnScreen(*this);
        }
    }
}

void Dialog::add(QWidget* widget) {
    body_->addWidget(widget);
}

QPushButton* Dialog::addButton(const QString& text, std::function<void()> pressed) {
    QPushButton* button = makeButton(text, std::move(pressed));
    // Enter presses the button that has the focus, and elsewhere the main one.
    button->setAutoDefault(true);
    buttons_->addWidget(button);
    return button;
}

QPushButton* Dialog::addMainButton(const QString& text, std::function<void()> pressed) {
    QPushButton* button = addButton(text, std::move(pressed));
    button->setObjectName("submit");
    button->setProperty("primary", true);
    button->setDefault(true);
    return button;
}

void Dialog::reject() {
    askBeforeLeaving(*this, loss(), [this] { QDialog::reject(); });
}

std::vector<Dialog*> dialogsOver(const QWidget& window) {
    std::vector<Dialog*> shown;
    for (QDialog* child : window.findChildren<QDialog*>()) {
        if (auto* dialog = dynamic_cast<Dialog*>(child); dialog != nullptr && dialog->isVisible()) {
            shown.push_back(dialog);
        }
    }
    return shown;
}

QString lossIn(const QWidget& window) {
    for (const Dialog* dialog : dialogsOver(window)) {
        if (QString loss = dialog->loss(); !loss.isEmpty()) {
            return loss;
        }
    }
    return {};
}

void askBeforeLeaving(QWidget& window, const QString& loss, const std::function<void()>& leave) {
    if (loss.isEmpty()) {
        leave();
        return;
    }
    const std::vector<Dialog*> above = dialogsOver(window);
    auto* question = new Dialog(above.empty() ? &window : above.back(), Tr::tr("Leave without finishing?"), {});
    question->banner().say(loss, Tone::Warning);
    question->addButton(Tr::tr("Leave"), [question, leave] {
        question->accept();
        leave();
    });
    // Both Esc and Enter stay, so no key that is pressed twice loses anything.
    question->addMainButton(Tr::tr("Stay"), [question] { question->reject(); })->setFocus();
    question->open();
}

} // namespace counterfoil::gui
