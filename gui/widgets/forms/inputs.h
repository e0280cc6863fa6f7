#pragma once

#include "gui/widgets/desk.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

namespace counterfoil::gui {

/// What was typed cannot be used. The text says why, in the reader's language.
class BadInput : public std::runtime_error {
public:
    explicit BadInput(const QString& why) : std::runtime_error(why.toStdString()) {}
};

/// A widget that holds one value of a form or filter, in the form in which the API takes it.
class Input {
public:
    virtual QWidget* widget() = 0;
    /// Null if it is empty. Throws BadInput.
    virtual QJsonValue value() const = 0;
    virtual void setValue(const QJsonValue& value) = 0;
    virtual ~Input() = default;

    /// Called on each change that the user makes.
    std::function<void()> edited = [] {};
};

/// What a spreadsheet puts on the clipboard: rows of cells.
using PastedCells = QList<QStringList>;

/// One line of typing. When the cursor leaves, it is respelt in the standard way, or marked if it cannot be read.
class LineInput : public QLineEdit, public Input {
public:
    using Read = std::function<QJsonValue(const QString&)>;
    using Spell = std::function<QString(const QJsonValue&)>;

    /// With no `spell`, what is typed stays as it is.
    LineInput(Read read, Spell spell);

    QWidget* widget() override { return this; }
    QJsonValue value() const override;
    void setValue(const QJsonValue& value) override;
    /// As if it had been typed, and the cursor had left.
    void enter(const QString& text);
    LineInput* with(const QJsonValue& initial);
    LineInput* hinting(const QString& placeholder);
    /// For prose and lists, where tabs and line breaks are only space. Any other input refuses to read across them.
    LineInput* takingLines();

    /// For a cell of a grid: takes the cells that are pasted or dropped here.
    std::function<void(const PastedCells&)> spread;

protected:
    bool event(QEvent* event) override;

private:
    void takeCells();
    void tidy();

    Read read_;
    Spell spell_;
    bool takesLines_ = false;
    /// Where the next edit will begin.
    int editStart_ = 0;
};

LineInput* textInput();
/// A code, name or number. Full-width letters and digits become the plain ones.
LineInput* nameInput();
LineInput* passwordInput();
/// Takes 1,234.50 and １２３４．５ alike, and gives units of 10^-decimals.
LineInput* numberInput(int decimals);
LineInput* amountInput(const std::function<Currency()>& currency);
LineInput* currencyInput(Currency initial);
/// Takes 2027-01-31, 2027/1/31 and 20270131; Alt+Down opens a calendar.
LineInput* dateInput();
/// A file to read. `pattern` is such as `*.csv`.
LineInput* fileInput(const QString& pattern = {});
/// Offers the names in a report's column that start with what is typed. `scope` narrows the report.
LineInput* suggestingInput(Desk& desk, std::string report, std::string column, std::function<Parameters()> scope = {});

/// One of the server's words, or of any values with captions.
class ChoiceInput : public QComboBox, public Input {
public:
    /// `none` is the caption of a first choice that means no value.
    explicit ChoiceInput(const std::vector<std::string>& words, const QString& none = {});

    ChoiceInput* offering(const QString& caption, const std::string& value);
    QWidget* widget() override { return this; }
    QJsonValue value() const override;
    void setValue(const QJsonValue& value) override;
};

/// The book's payment channels, which it asks for.
ChoiceInput* channelInput(Desk& desk, const QString& none = {});

class CheckInput : public QCheckBox, public Input {
public:
    explicit CheckInput(const QString& caption);

    QWidget* widget() override { return this; }
    QJsonValue value() const override { return isChecked(); }
    void setValue(const QJsonValue& value) override { setChecked(value.toBool()); }
};

/// An input's value as text; empty while it cannot be read.
std::string typedIn(const Input& input);
/// While it cannot be read, any currency will do, since its form cannot be sent.
Currency currencyTypedIn(const Input& input);

} // namespace counterfoil::gui
