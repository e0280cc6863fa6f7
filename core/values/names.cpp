#include "core/values/names.h"

#include "core/values/mention.h"
#include "core/values/problem.h"
#include "core/values/vocabulary.h"
#include "core/values/words.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace counterfoil {
namespace {

constexpr std::array<std::string_view, 5> nameableWords{"book", "merchant", "account", "user", "gl_code"};

[[noreturn]] void refuseGivenName(const Message& why) {
    throw Failure(Code::InvalidRequest, why);
}

} // namespace

Message Nameable::label() const {
    const Message what = Message::word(Word(wordOf(kind)));
    return code.empty() ? what : Message::list({what, mention(kind, owner.empty() ? code : owner + '/' + code)}, " ");
}

std::string_view wordOf(Nameable::Kind kind) {
    return nameableWords.at(static_cast<std::size_t>(kind));
}

Nameable::Kind parseNameableKind(std::string_view word) {
    if (const auto kind = enumOf<Nameable::Kind>(nameableWords, word)) {
        return *kind;
    }
    refuseGivenName(Message::of("What has a name is a book, merchant, account, user or gl_code, not %1.", quote(word)));
}

std::string checkedName(std::string_view typed) {
    QString name = QString::fromUtf8(typed.data(), std::ssize(typed));
    if (!QByteArrayView(typed.data(), std::ssize(typed)).isValidUtf8()) {
        refuseGivenName(Message::of("A name must be text in UTF-8."));
    }
    // Text that is copied from a web page or a file's properties often comes between marks that nobody can see.
    static const QRegularExpression blank(R"([\s\p{Z}\x{200B}\x{200E}\x{200F}\x{202A}\x{202C}\x{FEFF}])");
    const auto isBlank = [](QChar one) { return !one.isSurrogate() && blank.match(QString(one)).hasMatch(); };
    const auto first = std::find_if_not(name.cbegin(), name.cend(), isBlank);
    const auto last = std::find_if_not(name.crbegin(), std::make_reverse_iterator(first), isBlank).base();
    name = QString(first, last - first).normalized(QString::NormalizationForm_C);
    if (name.toUcs4().size() > maxNameCharacters) {
        refuseGivenName(
            Message::of("A name may have %1 characters, and this has %2.", maxNameCharacters, name.toUcs4().size()));
    }
    // The joiners U+200C and U+200D stay, since Persian and the scripts of India need them.
    static const QRegularExpression unfit(
        R"([\p{Cc}\x{061C}\x{200B}\x{200E}\x{200F}\x{2028}-\x{202E}\x{2060}-\x{206F}\x{FEFF}\x{FFF9}-\x{FFFB}\x{FFFE}\x{FFFF}])");
    if (const auto found = unfit.match(name); found.hasMatch()) {
        refuseGivenName(
            Message::of("A name cannot hold a control or direction character, and this has %1.",
                        QString::asprintf("U+%04X", unsigned{found.captured().at(0).unicode()}).toStdString()));
    }
    static const QRegularExpression visible(R"([^\p{Cf}\p{M}\p{Z}\x{115F}\x{1160}\x{2800}\x{3164}\x{FFA0}])");
    if (!name.isEmpty() && !name.contains(visible)) {
        refuseGivenName(Message::of("A name must have a character that can be seen."));
    }
    return name.toStdString();
}

std::string foldedForSearch(std::string_view text) {
    return QString::fromUtf8(text.data(), std::ssize(text))
        .normalized(QString::NormalizationForm_KC)
        .toCaseFolded()
        .toStdString();
}

std::string besideCode(std::string_view name, std::string_view code) {
    if (name.empty() || code.empty()) {
        return std::string(name).append(code);
    }
    return std::string(name).append(" (").append(code).append(")");
}

Message Names::of(const Nameable& thing) const {
    const auto found = given_.find(thing);
    return found == given_.end() || found->second.empty() ? usualNameOf(thing) : Message::verbatim(found->second);
}

std::string Names::nameOrCode(const Nameable& thing, Language language) const {
    const Message name = of(thing);
    return name.empty() ? thing.code : name.worded(vocabulary::wordingIn(language));
}

std::string Names::withCode(const Nameable& thing, Language language) const {
    // The operator and the platform have no code that anyone would type.
    const bool coded = thing.kind == Nameable::Kind::Account || isName(thing.code);
    const Message name = of(thing);
    return besideCode(name.worded(vocabulary::wordingIn(language)), coded || name.empty() ? thing.code : "");
}

Names Names::fromWire(const QJsonValue& wire) {
    Names names;
    for (const auto& element : wire.toArray()) {
        const auto part = [entry = element.toArray()](int at) { return entry.at(at).toString().toStdString(); };
        if (const auto kind = enumOf<Nameable::Kind>(nameableWords, part(0))) {
            names.set({*kind, part(1), part(2)}, part(3));
        }
    }
    return names;
}

} // namespace counterfoil
