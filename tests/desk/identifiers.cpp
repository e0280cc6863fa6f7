#include "tests/desk/identifiers.h"

#include "core/values/names.h"
#include "core/values/vocabulary.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>
#include <QTabBar>
#include <QTableView>

namespace counterfoil::test {
namespace {

bool isOwnWord(const QString& text) {
    const std::string word = text.toStdString();
    return vocabulary::fixedWords.contains(word) || vocabulary::fixedWords.contains("key/" + word) ||
           vocabulary::columnTitles.contains(word) || vocabulary::problemTexts.contains(word) ||
           !usualNameOf(Nameable::account({}, AccountName(word))).empty();
}

QStringList cellsOnShow(const QTableView& table) {
    QStringList texts;
    const QAbstractItemModel& model = *table.model();
    for (int column = 0; column < model.columnCount(); ++column) {
        texts << model.headerData(column, Qt::Horizontal).toString();
        for (int row = 0; !table.isColumnHidden(column) && row < model.rowCount(); ++row) {
            texts << model.index(row, column).data().toString();
        }
    }
    return texts;
}

QStringList textsOnShow(const QWidget& widget) {
    QStringList texts;
    if (const auto* label = qobject_cast<const QLabel*>(&widget)) {
        texts << label->text();
    } else if (const auto* button = qobject_cast<const QAbstractButton*>(&widget)) {
        texts << button->text();
    } else if (const auto* line = qobject_cast<const QLineEdit*>(&widget)) {
        texts << line->placeholderText();
    } else if (const auto* table = qobject_cast<const QTableView*>(&widget)) {
        texts << cellsOnShow(*table);
    } else if (const auto* choices = qobject_cast<const QComboBox*>(&widget)) {
        for (int at = 0; at < choices->count(); ++at) {
            texts << choices->itemText(at);
        }
    } else if (const auto* tabs = qobject_cast<const QTabBar*>(&widget)) {
        for (int at = 0; at < tabs->count(); ++at) {
            texts << tabs->tabText(at);
        }
    }
    return texts;
}

} // namespace

bool showsBareIdentifier(QString text) {
    // Addresses, API keys and the ending of a file are the same in every language.
    static const QRegularExpression wordedOrForeign(R"((?<=\S) ?[(（][!-'*-~]+[)）]|https?://\S+|cfk_\w+|xlsx)");
    static const QRegularExpression snakeCase(R"([a-z]_[a-z])");
    // What people wrote may be English, so a word counts only where no other English stands beside it.
    static const QRegularExpression loneWord(
        R"((?<![\w./-])(?<![A-Za-z] )([a-z]+(?:[:-][a-z]+)*)(?![\w.-])(?! [A-Za-z]))");
    text.remove(wordedOrForeign);
    for (const QRegularExpressionMatch& word : loneWord.globalMatch(text)) {
        if (isOwnWord(word.captured(1))) {
            return true;
        }
    }
    return text.contains(snakeCase);
}

QStringList bareIdentifiersIn(const QWidget& parent) {
    QStringList texts;
    for (const QWidget* widget : parent.findChildren<QWidget*>()) {
        if (widget->isVisible()) {
            texts << textsOnShow(*widget);
        }
    }
    texts.removeDuplicates();
    texts.removeIf([](const QString& text) { return !showsBareIdentifier(text); });
    return texts;
}

} // namespace counterfoil::test
