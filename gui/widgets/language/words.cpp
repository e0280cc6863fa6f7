#include "gui/widgets/language/words.h"

#include "gui/widgets/language/tr.h"
#include "gui/widgets/language/vocabulary.h"

#include <QCoreApplication>

namespace counterfoil::gui {

QString titleOf(std::string_view column) {
    for (const auto* titles : {&columnTitles, &generalLedgerTitles}) {
        if (const auto found = titles->find(column); found != titles->end()) {
            return QCoreApplication::translate("Column", found->second);
        }
    }
    return qtext(column);
}

QString wordFor(std::string_view word) {
    if (const auto found = fixedWords.find(word); found != fixedWords.end()) {
        return QCoreApplication::translate("Word", found->second.text);
    }
    const auto found = problemTexts.find(word);
    return found == problemTexts.end() ? qtext(word) : QCoreApplication::translate("Word", found->second.word);
}

QString wordFor(std::string_view word, std::string_view sense) {
    const std::string special = std::string(sense) + '/' + std::string(word);
    return wordFor(fixedWords.contains(special) ? special : word);
}

Tone toneOf(std::string_view word) {
    const auto found = fixedWords.find(word);
    return found == fixedWords.end() ? Tone::Plain : found->second.tone;
}

QString worded(const Message& message) {
    // An English sentence spells its words in its own way: "paid", not the label "Paid".
    if (!speaksChinese()) {
        return qtext(message.english());
    }
    return qtext(
        message.worded({readersLanguage(), [](std::string_view word) { return wordFor(word).toStdString(); }}));
}

QString explain(const Trouble& trouble) {
    const auto found = problemTexts.find(trouble.code);
    if (found == problemTexts.end()) {
        return worded(trouble.detail);
    }
    const QString explanation = QCoreApplication::translate("Problem", found->second.explanation);
    const bool detailed = found->second.detail == ServersDetail::Useful && !trouble.detail.empty();
    return detailed ? explanation + '\n' + worded(trouble.detail) : explanation;
}

QJsonObject allLabels() {
    QJsonObject labels;
    for (const auto& [word, entry] : fixedWords) {
        labels[qtext(word)] = wordFor(word);
    }
    for (const auto& [code, entry] : problemTexts) {
        labels[qtext(code)] = wordFor(code);
    }
    for (const auto& [column, title] : columnTitles) {
        labels[qtext(column)] = titleOf(column);
    }
    return labels;
}

} // namespace counterfoil::gui
