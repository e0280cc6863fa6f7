#include "gui/widgets/look/labels.h"

#include "gui/widgets/language/tr.h"

#include <QAccessible>
#include <QClipboard>
#include <QFormLayout>
#include <QGuiApplication>
#include <QPainter>
#include <QRegularExpression>
#include <QStyle>

namespace counterfoil::gui {
namespace {

/// A hash or number that has nowhere to wrap. It loses its middle where there is no room, and is copied whole.
class LongNumber : public Label {
public:
    explicit LongNumber(const QString& number) : Label(number) {
        setContextMenuPolicy(Qt::ActionsContextMenu);
        setFocusPolicy(Qt::StrongFocus);
        addAction(Tr::tr("Copy"), QKeySequence::Copy, this, [number] {
            QGuiApplication::clipboard()->setText(number);
        })->setShortcutContext(Qt::WidgetShortcut);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        if (hasFocus()) {
            painter.fillRect(rect(), palette().highlight());
        }
        painter.drawText(rect(), Qt::AlignVCenter, fontMetrics().elidedText(text(), Qt::ElideMiddle, width()));
    }
};

} // namespace

Label::Label(const QString& text, Tone tone) {
    setTextFormat(Qt::PlainText);
    setText(text);
    setProperty("tone", nameOf(tone));
}

void Label::setTone(Tone tone) {
    setStyleProperty(*this, "tone", nameOf(tone));
}

Label* Label::wrapped() {
    setWordWrap(true);
    return this;
}

Label* Label::selectable() {
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    return this;
}

Label* Label::enlarged(double factor) {
    QFont larger = font();
    larger.setPointSizeF(larger.pointSizeF() * factor);
    larger.setWeight(QFont::Bold);
    setFont(larger);
    return this;
}

Banner::Banner() {
    setProperty("banner", true);
    wrapped()->selectable()->hide();
}

void Banner::say(const QString& text, Tone tone) {
    setText(text);
    setTone(tone);
    setHidden(text.isEmpty());
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

Facts::Facts(const List& facts) : rows_(new QFormLayout(this)) {
    rows_->setContentsMargins({});
    rows_->setHorizontalSpacing(14);
    rows_->setVerticalSpacing(4);
    setFacts(facts);
}

void Facts::setFacts(const List& facts) {
    while (rows_->rowCount() > 0) {
        rows_->removeRow(0);
    }
    for (const auto& [caption, value] : facts) {
        if (!value.isEmpty()) {
            constexpr qsizetype longestWhole = 28;
            const bool unbroken = value.size() > longestWhole && !value.contains(QRegularExpression("[^!-~]"));
            Label* shown = unbroken ? new LongNumber(value) : (new Label(value))->wrapped()->selectable();
            shown->setMinimumWidth(1);
            shown->setToolTip(plainTip(value));
            auto* label = new Label(caption, Tone::Muted);
            if (captionWidth_ > label->sizeHint().width()) {
                label->setMinimumWidth(captionWidth_);
            }
            rows_->addRow(label, shown);
        }
    }
}

void Facts::alignWith(const QFormLayout& form) {
    std::vector<QWidget*> captions;
    for (const QFormLayout* rows : {&form, static_cast<const QFormLayout*>(rows_)}) {
        for (int row = 0; row < rows->rowCount(); ++row) {
            if (QLayoutItem* caption = rows->itemAt(row, QFormLayout::LabelRole)) {
                captions.push_back(caption->widget());
                captionWidth_ = std::max(captionWidth_, captions.back()->sizeHint().width());
            }
        }
    }
    for (QWidget* caption : captions) {
        caption->setMinimumWidth(captionWidth_);
    }
}

QPushButton* makeButton(const QString& text, std::function<void()> pressed) {
    auto* button = new QPushButton(QString(text).replace('&', "&&"));
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, button, std::move(pressed));
    return button;
}

QPushButton* makeLink(const QString& text, std::function<void()> pressed) {
    QPushButton* link = makeButton(text, std::move(pressed));
    link->setProperty("link", true);
    link->setCursor(Qt::PointingHandCursor);
    // Enter presses it, as it does a link elsewhere.
    link->setAutoDefault(true);
    return link;
}

QFrame* makeCard() {
    auto* card = new QFrame;
    card->setProperty("card", true);
    return card;
}

void emptyLayout(QLayout& layout) {
    while (const QLayoutItem* item = layout.takeAt(0)) {
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        }
        delete item;
    }
}

QString plainTip(const QString& text) {
    constexpr qsizetype longest = 1000;
    return "<p style=\"white-space: pre-wrap\">" + text.left(longest).toHtmlEscaped() + "</p>";
}

void setStyleProperty(QWidget& widget, const char* name, const QVariant& value) {
    widget.setProperty(name, value);
    widget.style()->unpolish(&widget);
    widget.style()->polish(&widget);
}

} // namespace counterfoil::gui
