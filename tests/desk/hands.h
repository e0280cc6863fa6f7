#pragma once

#include "gui/widgets/forms/form.h"
#include "gui/widgets/lists/table_view.h"

#include <QTest>

#include <source_location>

// What a user does and sees. Each waits until it can, and throws with all that is on the screen if it never can.
namespace counterfoil::test {

using Where = std::source_location;

void await(const std::function<bool()>& condition, const QString& what, Where where = Where::current());
/// All the text of the labels that are on show.
QString textIn(const QWidget& parent);
void see(const QWidget& parent, const QString& text, Where where = Where::current());

/// Null unless one is on show.
template <class Widget>
Widget* shown(const QWidget& parent, const QString& name = {}) {
    for (Widget* widget : parent.findChildren<Widget*>(name)) {
        if (widget->isVisible()) {
            return widget;
        }
    }
    return nullptr;
}

template <class Widget = QWidget>
Widget& find(const QWidget& parent, const QString& name, Where where = Where::current()) {
    await([&] { return shown<Widget>(parent, name) != nullptr; }, name, where);
    return *shown<Widget>(parent, name);
}

/// The first on show whose text starts so, or null.
QPushButton* buttonIn(const QWidget& parent, const QString& text);
void click(const QWidget& parent, const QString& text, Where where = Where::current());
/// Replaces a field's text, a key at a time.
void fill(const QWidget& parent, const QString& name, const QString& text, Where where = Where::current());
void choose(const QWidget& parent, const QString& name, const QString& caption, Where where = Where::current());

/// These go to whatever has the focus.
void type(const QString& text);
void press(const QKeySequence& keys);

/// The dialog with this title, once it has the keyboard.
QDialog& dialog(const QString& title, Where where = Where::current());
/// Presses the main button, and waits for the dialog to close.
void submit(QDialog& form, Where where = Where::current());
/// Answers the file dialog.
void saveTo(const std::filesystem::path& file, Where where = Where::current());

/// A list that has finished loading with this many rows.
gui::TableView& list(const QWidget& parent, const QString& name, int rows, Where where = Where::current());
/// A cell as it is shown.
QString cell(gui::TableView& table, int row, const std::string& column);
void clickRow(gui::TableView& table, int row, Qt::KeyboardModifiers modifiers = {});
/// Presses Enter on it.
void openRow(gui::TableView& table, int row);

} // namespace counterfoil::test
