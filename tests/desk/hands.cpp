#include "tests/desk/hands.h"

#include <QApplication>
#include <QFileDialog>
#include <QHeaderView>

#include <algorithm>

namespace counterfoil::test {
namespace {

/// Nothing that the desk does in these tests takes a second on an idle machine.
constexpr int deskPatienceMs = 45'000;

void typeInto(QWidget* widget, const QString& text) {
    for (const QChar letter : text) {
        QTest::sendKeyEvent(QTest::Click, widget, Qt::Key_unknown, QString(letter), Qt::NoModifier);
    }
}

/// A form is disabled while it waits for an answer, and would drop the keys.
template <class Widget>
Widget& onceEnabled(const QWidget& parent, const QString& name, Where where) {
    auto& widget = find<Widget>(parent, name, where);
    await([&] { return widget.isEnabled(); }, name + " to be enabled", where);
    return widget;
}

QDialog* dialogThat(const std::function<bool(QDialog&)>& fits) {
    for (QWidget* window : QApplication::topLevelWidgets()) {
        if (auto* dialog = qobject_cast<QDialog*>(window); dialog != nullptr && dialog->isVisible() && fits(*dialog)) {
            return dialog;
        }
    }
    return nullptr;
}

} // namespace

void await(const std::function<bool()>& condition, const QString& what, Where where) {
    if (QTest::qWaitFor(condition, deskPatienceMs)) {
        return;
    }
    QString screen;
    for (const QWidget* window : QApplication::topLevelWidgets()) {
        screen += window->isVisible() ? textIn(*window) + '\n' : "";
    }
    throw std::runtime_error(
        QString("Line %1 waited in vain for \"%2\". On show: %3").arg(where.line()).arg(what, screen).toStdString());
}

QString textIn(const QWidget& parent) {
    QStringList texts;
    for (const QLabel* label : parent.findChildren<QLabel*>()) {
        if (label->isVisible()) {
            texts << label->text();
        }
    }
    return texts.join(" | ");
}

void see(const QWidget& parent, const QString& text, Where where) {
    await([&] { return textIn(parent).contains(text); }, text, where);
}

QPushButton* buttonIn(const QWidget& parent, const QString& text) {
    for (QPushButton* button : parent.findChildren<QPushButton*>()) {
        if (button->isVisible() && button->text().startsWith(text)) {
            return button;
        }
    }
    return nullptr;
}

void click(const QWidget& parent, const QString& text, Where where) {
    await([&] { return buttonIn(parent, text) != nullptr && buttonIn(parent, text)->isEnabled(); }, text, where);
    QTest::mouseClick(buttonIn(parent, text), Qt::LeftButton);
}

void fill(const QWidget& parent, const QString& name, const QString& text, Where where) {
    auto& line = onceEnabled<QLineEdit>(parent, name, where);
    line.setFocus();
    line.selectAll();
    QTest::keyClick(&line, Qt::Key_Delete);
    typeInto(&line, text);
}

void choose(const QWidget& parent, const QString& name, const QString& caption, Where where) {
    auto& box = onceEnabled<QComboBox>(parent, name, where);
    await([&] { return box.findText(caption, Qt::MatchStartsWith) >= 0; }, caption, where);
    const int wanted = box.findText(caption, Qt::MatchStartsWith);
    for (int step = 0; step < box.count() && box.currentIndex() != wanted; ++step) {
        QTest::keyClick(&box, box.currentIndex() < wanted ? Qt::Key_Down : Qt::Key_Up);
    }
}

void type(const QString& text) {
    typeInto(QApplication::focusWidget(), text);
}

void press(const QKeySequence& keys) {
    await([] { return QApplication::focusWidget() != nullptr; }, "the focus");
    QWidget* popup = QApplication::activePopupWidget();
    QTest::keySequence(popup != nullptr ? popup : QApplication::focusWidget(), keys);
}

QDialog& dialog(const QString& title, Where where) {
    const auto titled = [&title](QDialog& dialog) { return dialog.windowTitle() == title; };
    await([&] { return dialogThat(titled) != nullptr; }, title, where);
    QDialog& found = *dialogThat(titled);
    found.activateWindow();
    await([&] { return QApplication::activeWindow() == &found; }, "the keyboard in " + title, where);
    return found;
}

void submit(QDialog& form, Where where) {
    const QPointer<QDialog> open(&form);
    const QPointer<QWidget> behind(form.parentWidget());
    QTest::mouseClick(&onceEnabled<QPushButton>(form, "submit", where), Qt::LeftButton);
    await([&] { return open.isNull(); }, "the form to close", where);
    // With no window manager, nothing hands the keyboard back.
    if (!behind.isNull() && QApplication::activeWindow() == nullptr) {
        behind->activateWindow();
        await([] { return QApplication::activeWindow() != nullptr; }, "the keyboard", where);
    }
}

void saveTo(const std::filesystem::path& file, Where where) {
    const auto forFiles = [](QDialog& dialog) { return qobject_cast<QFileDialog*>(&dialog) != nullptr; };
    await([&] { return dialogThat(forFiles) != nullptr; }, "a file dialog", where);
    auto& name = find<QLineEdit>(*dialogThat(forFiles), "fileNameEdit", where);
    name.setText(QString::fromStdString(file.string()));
    QTest::keyClick(&name, Qt::Key_Return);
    await([&] { return std::filesystem::exists(file); }, "the file", where);
}

gui::TableView& list(const QWidget& parent, const QString& name, int rows, Where where) {
    const auto loaded = [&] {
        auto* table = shown<gui::TableView>(parent, name);
        return table != nullptr && !table->rows().loading() && table->rows().rowCount() == rows;
    };
    await(loaded, QString("%1 rows in %2").arg(rows).arg(name), where);
    return *shown<gui::TableView>(parent, name);
}

QString cell(gui::TableView& table, int row, const std::string& column) {
    const auto& columns = table.rows().columns();
    const auto place = std::ranges::find(columns, column, &Column::name) - columns.begin();
    return table.rows().index(row, static_cast<int>(place)).data().toString();
}

void clickRow(gui::TableView& table, int row, Qt::KeyboardModifiers modifiers) {
    table.scrollTo(table.rows().index(row, table.horizontalHeader()->logicalIndexAt(4)));
    QTest::mouseClick(table.viewport(), Qt::LeftButton, modifiers, {4, table.rowViewportPosition(row) + 4});
}

void openRow(gui::TableView& table, int row) {
    clickRow(table, row);
    QTest::keyClick(&table, Qt::Key_Return);
}

} // namespace counterfoil::test
