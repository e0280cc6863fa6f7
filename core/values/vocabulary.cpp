#include "core/values/vocabulary.h"

#include "core/values/names.h"
#include "core/values/problem.h"

#include <QTranslator>

namespace counterfoil::vocabulary {
namespace {

/// Starts the key of a Word that is an order number.
constexpr std::string_view quotedKeyMark = "order_no ";

} // namespace

std::string translated(const char* context, const char* english, Language language) {
    if (language == Language::English) {
        return english;
    }
    static const auto catalogue = [] {
        auto translator = std::make_unique<QTranslator>();
        if (!translator->load(":/translations/server_zh_CN.qm")) {
            qFatal("The program was built without server_zh_CN.qm.");
        }
        return translator;
    }();
    const QString chinese = catalogue->translate(context, english);
    return chinese.isEmpty() ? english : chinese.toStdString();
}

std::string titleIn(Language language, std::string_view column) {
    for (const auto* titles : {&columnTitles, &generalLedgerTitles}) {
        if (const auto found = titles->find(column); found != titles->end()) {
            return translated("Column", found->second, language);
        }
    }
    return std::string(column);
}

std::string wordIn(Language language, std::string_view word, std::string_view sense) {
    if (word.starts_with(quotedKeyMark)) {
        return "“" + voucherKeyIn(language, word.substr(quotedKeyMark.size())) + "”";
    }
    auto found = sense.empty() ? fixedWords.end() : fixedWords.find(std::string(sense).append("/").append(word));
    found = found == fixedWords.end() ? fixedWords.find(word) : found;
    if (found != fixedWords.end()) {
        return translated("Word", found->second.text, language);
    }
    const auto problem = problemTexts.find(word);
    return problem == problemTexts.end() ? std::string(word) : translated("Word", problem->second.word, language);
}

Wording wordingIn(Language language) {
    return {language, [language](std::string_view word) { return wordIn(language, word); }};
}

Message quotedVoucherKey(std::string_view orderNo) {
    return Message::word(Word(std::string(quotedKeyMark).append(orderNo), quote(orderNo)));
}

std::string voucherKeyIn(Language language, std::string_view orderNo) {
    // No merchant's number has a slash.
    const std::size_t slash = orderNo.find('/');
    if (language == Language::English || slash == std::string_view::npos) {
        return std::string(orderNo);
    }
    const std::string_view maker = orderNo.substr(0, slash);
    std::string_view rest = orderNo.substr(slash + 1);
    std::string ending;
    if (const std::size_t last = rest.rfind('/');
        last != std::string_view::npos && fixedWords.contains(std::string("key/").append(rest.substr(last + 1)))) {
        ending = ' ' + wordIn(language, rest.substr(last + 1), "key");
        rest = rest.substr(0, last);
    }
    if (maker == "opening") {
        return besideCode(wordIn(language, maker), rest);
    }
    // What staff enter is numbered by a random token, whose start is enough to tell it by.
    constexpr std::size_t tokenShown = 8;
    return wordIn(language, maker, "key") + ' ' + std::string(maker == "staff" ? rest.substr(0, tokenShown) : rest) +
           ending;
}

} // namespace counterfoil::vocabulary
