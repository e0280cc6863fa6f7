#include "gui/widgets/forms/inputs.h"

#include "core/values/spelling.h"
#include "core/values/table.h"
#include "gui/client/record.h"
#include "gui/widgets/forms/file_choice.h"
#include "gui/widgets/language/tr.h"
#include "gui/widgets/language/words.h"
#include "gui/widgets/lists/cells.h"
#include "gui/widgets/look/keys.h"
#include "gui/widgets/look/labels.h"
#include "gui/widgets/look/screen_room.h"

#include <QAbstractItemView>
#include <QCalendarWidget>
#include <QCompleter>
#include <QFileInfo>
#include <QKeyEvent>
#include <QRegularExpression>
#include <QStringListModel>
#include <QTextCharFormat>

namespace counterfoil::gui {
namespace {

QString spellText(const QJsonValue& value) {
    return qtextAt(value, "");
}

/// A Chinese input method types 。 for the decimal point, which normalising leaves alone.
QString halfWidth(const QString& text) {
    return text.normalized(QString::NormalizationForm_KC).replace(u'。', u'.').trimmed();
}

const QRegularExpression cellBreak(R"(\t|\R)");

PastedCells cellsIn(QString pasted) {
    // A spreadsheet ends its last row too.
    static const QRegularExpression lastBreak(R"(\R\z)");
    static const QRegularExpression rowBreak(R"(\R)");
    // It quotes a cell that has a line break in it.
    static const QRegularExpression quoted(R"re((?<![^\t\n])"((?:[^"\t]|"")*+)"(?![^\t\r\n]))re");
    for (qsizetype from = 0; from >= 0;) {
        const QRegularExpressionMatch cell = quoted.match(pasted, from);
        from = cell.capturedEnd();
        if (cell.captured().contains(rowBreak)) {
            const QString text = cell.captured(1).replace("\"\"", "\"").simplified();
            pasted.replace(cell.capturedStart(), cell.capturedLength(), text);
            from = cell.capturedStart() + text.size();
        }
    }
    PastedCells cells;
    for (const QString& row : pasted.remove(lastBreak).split(rowBreak)) {
        cells << row.split('\t');
    }
    return cells;
}

qint64 readUnits(const QString& text, int decimals, std::optional<Currency> currency) {
    // Cells that were copied from a web page or a PDF have only a space between them.
    static const QRegularExpression twoFigures(R"(\d\s+\d)", QRegularExpression::UseUnicodePropertiesOption);
    if (text.contains(twoFigures)) {
        throw BadInput(Tr::tr("A space parts this into two numbers. Type one, such as 1,234.50."));
    }
    try {
        return tables::readNumber(halfWidth(text).toStdString(), {decimals, currency});
    } catch (const tables::Misspelt&) {
        throw BadInput(decimals == 0
                           ? Tr::tr("Type a whole number, such as 12.")
                           : Tr::tr("Type a number with at most %1 decimals, such as 1,234.50.").arg(decimals));
    }
}

QString spellUnits(const QJsonValue& value, int decimals) {
    return showNumber(sumAt(value, ""), decimals);
}

/// Empty if the report did not come: a name can still be typed.
QStringList namesIn(const Answer& report, std::string_view column) {
    const Table table = report.trouble ? Table() : tableFromWire(report.body);
    QStringList names;
    for (const Row& row : table.rows) {
        names << Record(table.columns, row).text(column);
    }
    names.removeDuplicates();
    return names;
}

/// A button at the end of the line, which Alt+Down also presses.
void addOpener(LineInput& input, const QString& icon, const QString& caption, std::function<void()> open) {
    QAction* action = input.addAction(QIcon(":/icons/" + icon), QLineEdit::TrailingPosition);
    action->setText(caption);
    action->setShortcut(Qt::ALT | Qt::Key_Down);
    action->setShortcutContext(Qt::WidgetShortcut);
    QObject::connect(action, &QAction::triggered, &input, std::move(open));
}

void openCalendar(LineInput& input) {
    auto* calendar = new QCalendarWidget(&input);
    calendar->setWindowFlags(Qt::Popup);
    calendar->setAttribute(Qt::WA_DeleteOnClose);
    calendar->setVerticalHeaderFormat(QCalendarWidget::NoVerticalHeader);
    for (const auto day : {Qt::Saturday, Qt::Sunday}) {
        calendar->setWeekdayTextFormat(day, {});
    }
    if (const auto date = parseDate(typedIn(input))) {
        calendar->setSelectedDate(toQDate(*date));
    }
    for (const auto signal : {&QCalendarWidget::clicked, &QCalendarWidget::activated}) {
        QObject::connect(calendar, signal, &input, [&input, calendar](QDate date) {
            input.setValue(qtext(formatDate(fromQDate(date))));
            input.edited();
            calendar->close();
        });
    }
    // Its own hint leaves out the padding that the style sheet gives to tables.
    calendar->setMinimumSize(calendar->sizeHint() * 1.25);
    calendar->move(input.mapToGlobal(input.rect().bottomLeft()));
    calendar->show();
    keepOnScreen(*calendar);
    calendar->setFocus();
}

} // namespace

LineInput::LineInput(Read read, Spell spell) : read_(std::move(read)), spell_(std::move(spell)) {
    connect(this, &QLineEdit::editingFinished, this, &LineInput::tidy);
    connect(this, &QLineEdit::textEdited, this, [this] {
        setStyleProperty(*this, "wrong", false);
        takeCells();
        edited();
    });
    // Qt signals an edit before it signals that the cursor has moved, whichever way the text came in.
    const auto noteStart = [this] { editStart_ = hasSelectedText() ? selectionStart() : cursorPosition(); };
    connect(this, &QLineEdit::cursorPositionChanged, this, noteStart);
    connect(this, &QLineEdit::selectionChanged, this, noteStart);
}

/// As in a spreadsheet, cells replace what was there, and so never lengthen a figure.
void LineInput::takeCells() {
    const QString brought = text().mid(editStart_, std::max(cursorPosition() - editStart_, 0));
    if (takesLines_ || !brought.contains(cellBreak)) {
        return;
    }
    if (!spread) {
        enter(brought.trimmed());
        return;
    }
    setText(text().remove(editStart_, brought.size()));
    spread(cellsIn(brought));
}

bool LineInput::event(QEvent* event) {
    // On X11 these keys would edit the line as in a terminal, but they are the desk's search and export.
    if (event->type() == QEvent::ShortcutOverride) {
        const QKeyCombination keys = static_cast<QKeyEvent*>(event)->keyCombination();
        if (keys == (Qt::CTRL | Qt::Key_K) || keys == (Qt::CTRL | Qt::Key_E)) {
            return false;
        }
    }
    // With no suggestion picked, Enter would only close their list, and a quick typist's next keys would land here.
    if (event->type() == QEvent::KeyPress && isEnter(*static_cast<QKeyEvent*>(event)) && completer() != nullptr) {
        if (QAbstractItemView* list = completer()->popup();
            list->isVisible() && !list->selectionModel()->hasSelection()) {
            list->hide();
            QCoreApplication::sendEvent(this, event);
            event->accept();
            return true;
        }
    }
    return QLineEdit::event(event);
}

QJsonValue LineInput::value() const {
    if (!takesLines_ && text().trimmed().contains(cellBreak)) {
        throw BadInput(Tr::tr("Several cells or lines were pasted here, where only one fits."));
    }
    return text().trimmed().isEmpty() ? QJsonValue() : read_(text());
}

void LineInput::setValue(const QJsonValue& value) {
    setText(value.isNull() ? "" : spell_(value));
    setStyleProperty(*this, "wrong", false);
}

void LineInput::enter(const QString& text) {
    setText(text);
    tidy();
}

LineInput* LineInput::with(const QJsonValue& initial) {
    setValue(initial);
    return this;
}

LineInput* LineInput::hinting(const QString& placeholder) {
    setPlaceholderText(placeholder);
    return this;
}

LineInput* LineInput::takingLines() {
    takesLines_ = true;
    return this;
}

void LineInput::tidy() {
    try {
        if (const QJsonValue read = value(); spell_) {
            setValue(read);
        }
    } catch (const BadInput&) {
        setStyleProperty(*this, "wrong", true);
    }
}

LineInput* textInput() {
    const auto read = [](const QString& text) { return text.trimmed(); };
    return (new LineInput(read, spellText))->takingLines();
}

LineInput* nameInput() {
    return new LineInput([](const QString& text) { return halfWidth(text); }, spellText);
}

LineInput* passwordInput() {
    auto* input = new LineInput([](const QString& text) { return text; }, spellText);
    input->setEchoMode(QLineEdit::Password);
    return input->takingLines();
}

LineInput* numberInput(int decimals) {
    return new LineInput([decimals](const QString& text) { return readUnits(text, decimals, std::nullopt); },
                         [decimals](const QJsonValue& value) { return spellUnits(value, decimals); });
}

LineInput* amountInput(const std::function<Currency()>& currency) {
    auto* input =
        new LineInput([currency](const QString& text) { return readUnits(text, currency().decimals(), currency()); },
                      [currency](const QJsonValue& value) { return spellUnits(value, currency().decimals()); });
    input->setAlignment(Qt::AlignRight);
    return input;
}

LineInput* currencyInput(Currency initial) {
    const auto read = [](const QString& text) -> QJsonValue {
        if (const auto currency = Currency::parse(halfWidth(text).toUpper().toStdString())) {
            return qtext(currency->code());
        }
        throw BadInput(Tr::tr("Type a currency's code, such as CNY."));
    };
    return (new LineInput(read, spellText))->with(qtext(initial.code()));
}

LineInput* dateInput() {
    const auto read = [](const QString& text) -> QJsonValue {
        try {
            return qtext(formatDate(tables::readDate(halfWidth(text).toStdString())));
        } catch (const tables::Misspelt&) {
            throw BadInput(Tr::tr("Type a date such as 2027-01-31."));
        }
    };
    auto* input = new LineInput(read, spellText);
    addOpener(*input, "calendar.png", Tr::tr("Calendar"), [input] { openCalendar(*input); });
    return input;
}

LineInput* fileInput(const QString& pattern) {
    const auto read = [](const QString& typed) -> QJsonValue {
        // Windows' "Copy as path" puts it in quotes.
        const QString path = typed.startsWith('"') && typed.endsWith('"') ? typed.mid(1, typed.size() - 2) : typed;
        if (const QFileInfo file(path); !file.isFile() || !file.isReadable()) {
            throw BadInput(Tr::tr("There is no such file, or it cannot be read."));
        }
        return path;
    };
    auto* input = new LineInput(read, spellText);
    input->setPlaceholderText(Tr::tr("Type a path, or browse with Alt+Down"));
    addOpener(*input, "folder.png", Tr::tr("Browse"), [input, pattern] {
        chooseFileToRead(input, pattern, [input](const QString& path) {
            input->setValue(path);
            input->edited();
        });
    });
    return input;
}

LineInput* suggestingInput(Desk& desk, std::string report, std::string column, std::function<Parameters()> scope) {
    LineInput* input = nameInput();
    auto* names = new QStringListModel(input);
    auto* completer = new QCompleter(names, input);
    input->setCompleter(completer);
    QObject::connect(completer, qOverload<const QString&>(&QCompleter::activated), input, [input] { input->edited(); });

    const auto offer = [=, column = std::move(column)](const Answer& answer) {
        const QStringList found = namesIn(answer, column);
        names->setStringList(found);
        if (input->hasFocus() && !input->text().isEmpty() && !found.contains(input->text())) {
            completer->complete();
        }
    };
    QObject::connect(input, &QLineEdit::textEdited, input,
                     [&desk, input, offer, report = std::move(report), scope = std::move(scope),
                      pending = std::make_shared<Pending>()] {
                         Call call{pathOf({"reports", report}), scope ? scope() : Parameters()};
                         call.query.insert({{"search", typedIn(*input)}, {"limit", "20"}});
                         *pending = desk.api().send(call, offer);
                     });
    return input;
}

ChoiceInput::ChoiceInput(const std::vector<std::string>& words, const QString& none) {
    setMaxVisibleItems(24);
    setSizeAdjustPolicy(AdjustToContents);
    if (!none.isEmpty()) {
        addItem(none);
    }
    for (const std::string& word : words) {
        offering(wordFor(word), word);
    }
    connect(this, &QComboBox::activated, this, [this] { edited(); });
}

ChoiceInput* ChoiceInput::offering(const QString& caption, const std::string& value) {
    addItem(caption, qtext(value));
    return this;
}

QJsonValue ChoiceInput::value() const {
    return currentData().isNull() ? QJsonValue() : currentData().toString();
}

void ChoiceInput::setValue(const QJsonValue& value) {
    if (!value.isNull() && findData(spellText(value)) < 0) {
        offering(wordFor(textAt(value, "")), textAt(value, ""));
    }
    setCurrentIndex(std::max(findData(spellText(value)), 0));
}

ChoiceInput* channelInput(Desk& desk, const QString& none) {
    class ChannelInput : public ChoiceInput {
    public:
        using ChoiceInput::ChoiceInput;
        Pending pending;
    };
    auto* input = new ChannelInput({}, none);
    input->pending = desk.api().send({"/reports/channels"}, [input](const Answer& answer) {
        for (const QString& name : namesIn(answer, "channel")) {
            if (input->findData(name) < 0) {
                input->addItem(name, name);
            }
        }
    });
    return input;
}

CheckInput::CheckInput(const QString& caption) : QCheckBox(caption) {
    connect(this, &QCheckBox::clicked, this, [this] { edited(); });
}

std::string typedIn(const Input& input) {
    try {
        return textAt(input.value(), "");
    } catch (const BadInput&) {
        return {};
    }
}

Currency currencyTypedIn(const Input& input) {
    return Currency::parse(typedIn(input)).value_or(Currency());
}

} // namespace counterfoil::gui
