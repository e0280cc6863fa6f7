#pragma once

#include "gui/widgets/look/theme.h"

#include <QFrame>
#include <QLabel>
#include <QPushButton>

#include <functional>

class QFormLayout;

namespace counterfoil::gui {

/// The desk's only kind of label. QLabel by itself would take a merchant's text for markup.
class Label : public QLabel {
public:
    explicit Label(const QString& text = {}, Tone tone = Tone::Plain);

    void setTone(Tone tone);
    Label* wrapped();
    Label* selectable();
    /// Bold, and this many times as large.
    Label* enlarged(double factor);
};

/// A message on a coloured ground, which takes no room while it is empty.
class Banner : public Label {
public:
    Banner();
    void say(const QString& text, Tone tone = Tone::Plain);
};

/// Captions, each with its value beside it.
class Facts : public QWidget {
public:
    using List = std::vector<std::pair<QString, QString>>;

    explicit Facts(const List& facts = {});
    /// Those with no value are left out.
    void setFacts(const List& facts);
    /// Gives its captions and those of the form one width, so that values and fields start in line.
    void alignWith(const QFormLayout& form);

private:
    QFormLayout* rows_;
    int captionWidth_ = 0;
};

/// The text is plain: an ampersand in it is no shortcut.
QPushButton* makeButton(const QString& text, std::function<void()> pressed);
QPushButton* makeLink(const QString& text, std::function<void()> pressed);
QFrame* makeCard();
/// Removes all that a layout holds. The widgets outlive this call, so one of them may be its caller.
void emptyLayout(QLayout& layout);

/// A tooltip that shows the text as it is. Qt has no plain-text tooltips.
QString plainTip(const QString& text);
/// Sets a property that the style sheet selects on.
void setStyleProperty(QWidget& widget, const char* name, const QVariant& value);

} // namespace counterfoil::gui
