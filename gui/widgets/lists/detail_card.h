#pragma once

#include "gui/widgets/lists/table_view.h"
#include "gui/widgets/look/labels.h"

#include <QBoxLayout>
#include <QScrollArea>

namespace counterfoil::gui {

/// A detail: a title with buttons at its right, then a message, links, and facts beside a body.
class DetailCard : public QFrame {
public:
    explicit DetailCard(const QString& title);

    QPushButton* addButton(const QString& text, std::function<void()> pressed);
    void say(const QString& text, Tone tone);
    void addLinks(const std::vector<QPushButton*>& links);
    /// The rest of the card: facts at the left, and anything at the right.
    void fill(const Facts::List& facts, QWidget* body);

protected:
    /// Buttons that would leave the title no room go under it.
    void resizeEvent(QResizeEvent* event) override;

private:
    QBoxLayout* rows_;
    QBoxLayout* top_;
    QWidget* buttons_ = new QWidget;
};

QScrollArea* scrolling(QWidget* content);
/// A short table whose rows are at hand.
TableView* tableView(Desk& desk, const QString& name, Table table);

} // namespace counterfoil::gui
