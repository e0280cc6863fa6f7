#pragma once

#include "gui/widgets/look/labels.h"

#include <QDialog>

class QScrollArea;
class QVBoxLayout;

namespace counterfoil::gui {

/// The frame that every dialog has: a heading, a body, a place for messages, and buttons. It is as tall as what it
/// holds, and where the screen is not, the body scrolls. It deletes itself on closing.
class Dialog : public QDialog {
public:
    Dialog(QWidget* parent, const QString& title, const QString& intro);

    void add(QWidget* widget);
    Banner& banner() { return *banner_; }
    QPushButton* addButton(const QString& text, std::function<void()> pressed);
    /// The one that Enter presses.
    QPushButton* addMainButton(const QString& text, std::function<void()> pressed);

    /// What the user would lose by leaving now, as a sentence; empty if nothing.
    virtual QString loss() const { return {}; }
    /// Asks first, if there is a loss.
    void reject() override;
    void setVisible(bool visible) override;

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fit();

    QScrollArea* area_;
    QVBoxLayout* body_;
    QLayout* buttons_;
    Banner* banner_;
};

/// Those that are on show, over this window or over one another.
std::vector<Dialog*> dialogsOver(const QWidget& window);
/// The loss of any of them.
QString lossIn(const QWidget& window);
/// Leaves at once if there is no loss, and otherwise only if the user says so.
void askBeforeLeaving(QWidget& window, const QString& loss, const std::function<void()>& leave);

} // namespace counterfoil::gui
