#include "gui/widgets/language/words.h"

#include "core/values/mention.h"
#include "core/values/vocabulary.h"
#include "gui/widgets/language/tr.h"

namespace counterfoil::gui {

QString titleOf(std::string_view column) {
    return qtext(vocabulary::titleIn(readersLanguage(), column));
}

QString wordFor(std::string_view word) {
    return wordFor(word, {});
}

QString wordFor(std::string_view word, std::string_view sense) {
    return qtext(vocabulary::wordIn(readersLanguage(), word, sense));
}

Tone toneOf(std::string_view word) {
    const auto found = vocabulary::fixedWords.find(word);
    return found == vocabulary::fixedWords.end() ? Tone::Plain : found->second.tone;
}

QString worded(const Message& message) {
    return qtext(message.worded(vocabulary::wordingIn(readersLanguage())));
}

QString explain(const Trouble& trouble) {
    const Language language = readersLanguage();
    const auto named = [&](const Nameable& thing) { return trouble.names.withCode(thing, language); };
    QString detail = qtext(trouble.detail.worded(naming(vocabulary::wordingIn(language), named)));
    const auto found = vocabulary::problemTexts.find(trouble.code);
    if (found == vocabulary::problemTexts.end()) {
        return detail;
    }
    const QString explanation = qtext(vocabulary::translated("Problem", found->second.explanation, language));
    const bool detailed = found->second.detail == vocabulary::ServersDetail::Useful && !trouble.detail.empty();
    return detailed ? explanation + '\n' + detail : explanation;
}

} // namespace counterfoil::gui
