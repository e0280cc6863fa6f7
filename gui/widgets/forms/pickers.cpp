#include "gui/widgets/forms/pickers.h"

#include "gui/widgets/language/tr.h"
#include "gui/widgets/language/words.h"
#include "gui/widgets/lists/cells.h"

#include <QAbstractItemView>
#include <QAction>
#include <QCompleter>
#include <QPainter>
#include <QStandardItemModel>

namespace counterfoil::gui {
namespace {

enum ChoiceRole { CodeRole = Qt::UserRole, ExactRole };

QString plainLetters(const QString& text) {
    return text.normalized(QString::NormalizationForm_KC).trimmed();
}

QJsonValue readPickedCode(const QString& text) {
    const QString code = plainLetters(text);
    if (!isName(code.toStdString())) {
        throw BadInput(Tr::tr("Pick one from the list, or type its code."));
    }
    return code;
}

} // namespace

Picker::Picker(Desk& desk, Nameable::Kind kind, Owner owner)
    : LineInput(readPickedCode, [](const QJsonValue& value) { return qtextAt(value, ""); }), desk_(desk), kind_(kind),
      owner_(std::move(owner)), choices_(new QStandardItemModel(this)) {
    auto* list = new QCompleter(choices_, this);
    list->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    list->setCompletionRole(CodeRole);
    list->setMaxVisibleItems(12);
    setCompleter(list);
    connect(list, qOverload<const QString&>(&QCompleter::activated), this, [this] { edited(); });
    connect(this, &QLineEdit::textEdited, this, [this] { ask(Listing::IfTyping); });
    connect(this, &QLineEdit::textChanged, this, [this] {
        // What was pasted into a grid may never be in view, and must still become a code.
        const std::string typed = question().text.toStdString();
        if (!hasFocus() && !typed.empty() && (!isName(typed) || parseInteger(typed))) {
            ask(Listing::IfTyping);
        }
    });
    connect(this, &QLineEdit::editingFinished, this, &Picker::settleOnOnlyChoice);

    QAction* open = addAction(QIcon(":/icons/chevron.png"), TrailingPosition);
    open->setText(Tr::tr("Choose"));
    open->setShortcut(Qt::ALT | Qt::Key_Down);
    open->setShortcutContext(Qt::WidgetShortcut);
    connect(open, &QAction::triggered, this, [this] {
        setFocus();
        ask(Listing::Always);
    });
}

Picker::Question Picker::question() const {
    return {owner_ ? owner_() : std::nullopt, plainLetters(text())};
}

void Picker::ask(Listing listing) {
    asked_ = question();
    Call call{pathOf({"choices", wordOf(kind_)})};
    // Whoever opens the list over a finished code wants to see the others.
    if (!asked_.text.isEmpty() && (listing == Listing::IfTyping || !isName(asked_.text.toStdString()))) {
        call.query["search"] = asked_.text.left(maxNameCharacters).toStdString();
    }
    if (asked_.owner) {
        call.query["merchant"] = *asked_.owner;
    }
    // With no answer there is nothing to offer, and a code can still be typed.
    pending_ =
        desk_.api().send(call, [this, listing](const Answer& answer) { take(listAt(answer.body, "/data"), listing); });
}

void Picker::take(const QJsonArray& choices, Listing listing) {
    choices_->clear();
    int widest = width();
    for (const auto& choice : choices) {
        const Nameable thing{kind_, textAt(choice, "/merchant"), textAt(choice, "/code")};
        if (const Message name = messageAt(choice, "/name"); name.isVerbatim()) {
            Names given;
            given.set(thing, name.english());
            desk_.api().names()->learn(given);
        }
        QStringList parts{qtextAt(choice, "/gl_code"), showNamed(thing, desk_.session()),
                          asked_.owner ? "" : qtext(thing.owner)};
        parts.removeAll("");
        auto* item = new QStandardItem(parts.join("  "));
        item->setData(qtext(thing.code), CodeRole);
        item->setData(memberAt(choice, "/exact").toBool(), ExactRole);
        choices_->appendRow(item);
        widest = std::max(widest, fontMetrics().horizontalAdvance(item->text() + "MMM"));
    }
    update();
    const bool typedInFull = !choices.empty() && qtextAt(choices.first(), "/code") == asked_.text;
    QAbstractItemView* popup = completer()->popup();
    if (!hasFocus() && !popup->isVisible()) {
        settleOnOnlyChoice();
    } else if (listing == Listing::Always || (isModified() && !asked_.text.isEmpty() && !typedInFull)) {
        completer()->complete({0, 0, std::min(widest, 70 * fontMetrics().horizontalAdvance('0')), height()});
        // Nothing is picked until the user picks it.
        const QSignalBlocker quiet(popup->selectionModel());
        popup->selectionModel()->clear();
    } else {
        popup->hide();
    }
}

void Picker::settleOnOnlyChoice() {
    if (pending_.waiting() || asked_ != question() || asked_.text.isEmpty()) {
        return;
    }
    QStringList all;
    QStringList exact;
    for (int row = 0; row < choices_->rowCount(); ++row) {
        all << choices_->item(row)->data(CodeRole).toString();
        if (choices_->item(row)->data(ExactRole).toBool()) {
            exact << all.back();
        }
    }
    // Part of a code may be a slip for another, so it is never completed unasked.
    QStringList meant = exact.empty() && !isName(asked_.text.toStdString()) ? all : exact;
    meant.removeDuplicates();
    if (meant.size() == 1 && !all.contains(asked_.text)) {
        setValue(meant.front());
        edited();
    }
}

void Picker::paintEvent(QPaintEvent* event) {
    LineInput::paintEvent(event);
    const Question now = question();
    if (now.text.isEmpty()) {
        return;
    }
    const QString name = showName({kind_, now.owner.value_or(""), now.text.toStdString()}, desk_.session());
    // A code that was put here, and not typed, is asked about once it is seen.
    if (name.isEmpty() && now != asked_ && !completer()->popup()->isVisible()) {
        ask(Listing::IfTyping);
    }
    const int gap = fontMetrics().horizontalAdvance('0');
    const QRect room = rect().adjusted(fontMetrics().horizontalAdvance(text()) + 2 * gap, 0, -height(), 0);
    QPainter painter(this);
    painter.setPen(colourOf(Tone::Muted));
    painter.drawText(room, Qt::AlignVCenter, fontMetrics().elidedText(name, Qt::ElideRight, room.width()));
}

} // namespace counterfoil::gui
