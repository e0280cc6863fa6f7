#pragma once

#include "core/values/money.h"
#include "core/values/time.h"

#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

class QJsonValue;

namespace counterfoil {

enum class Language { English, Chinese };

/// `en` or `zh_CN`
std::string_view codeOf(Language language);
std::optional<Language> parseLanguage(std::string_view code);

/// How one reader wants messages put.
struct Wording {
    Language language = Language::English;
    /// The reader's label for a Word. One that it gives back unchanged stays in English.
    std::function<std::string(std::string_view)> labelOf;
};

/// One of a fixed set, such as a kind, state or report, which the desk's vocabulary translates.
struct Word {
    explicit Word(std::string_view word) : key(word), english(word) {}
    /// For a sentence that spells it otherwise: the word `yes` as `true`.
    Word(std::string_view word, std::string_view spelt) : key(word), english(spelt) {}

    std::string key;
    std::string english;
};

/// Puts the arguments in the places of %1 to %9, in one pass, so that a marker within one stays text.
std::string fillMarkers(std::string_view pattern, const std::vector<std::string>& arguments);

/// A sentence, or a part of one, that is put into words only where it is shown. Cheap to copy.
class Message {
public:
    /// A literal, so that lupdate finds it for resources/translations/server_zh_CN.ts. It is the message's id too.
    struct Pattern {
        consteval Pattern(const char* literal) : text(literal) {}
        const char* text;
    };

    /// Limits on what is read from the wire or the book. The length is in bytes of English.
    static constexpr int maxDepth = 12;
    static constexpr std::size_t maxParts = 1000;
    static constexpr std::size_t maxLength = 60'000;

    /// Says nothing.
    constexpr Message() = default;

    /// Allocates nothing.
    static Message of(Pattern pattern) { return Message(pattern); }
    /// Takes, for %1 to %9: text, which is never translated or searched for markers, an integer, an Amount (19.99 CNY),
    /// a Date, a Word or another Message.
    template <class... Arguments>
    static Message of(Pattern pattern, const Arguments&... arguments) {
        return made(Form::Pattern, pattern.text, {part(arguments)...});
    }
    /// What a person, a provider or the database said. It reads the same in every language.
    static Message verbatim(std::string_view text);
    static Message word(const Word& word);
    static Message list(std::vector<Message> items, std::string_view separator = ", ");

    bool empty() const { return literal_ == nullptr && body_ == nullptr; }
    bool isVerbatim() const { return form() == Form::Verbatim; }
    std::string english() const { return worded({}); }
    /// A pattern that has no translation stays in English.
    std::string worded(const Wording& wording) const;

    /// For a column that holds `room` bytes. Verbatim text is stored as it is, and so is the English, cut if need be,
    /// of a message that does not fit.
    std::string stored(std::size_t room = maxLength) const;
    /// Plain text, as older books hold, is verbatim.
    static Message fromStored(std::string_view stored);
    /// For hashed text whose message is stored apart, unhashed: that counts only if it says the same in English.
    static Message beside(std::string_view english, std::string_view stored);

    /// Verbatim text is a string. The others are {"id": PATTERN, "args": [...]}, {"word": KEY, "args": [ENGLISH]} and
    /// {"list": SEPARATOR, "args": [...]}, in which each argument is a message again.
    QJsonValue toWire() const;
    /// The same as JSON text.
    std::string wireText() const;
    /// Empty if it is malformed or past a limit.
    static std::optional<Message> fromWire(const QJsonValue& wire);

    /// The same id and arguments, whatever the wording.
    friend bool operator==(const Message& left, const Message& right);

private:
    enum class Form { Pattern, Word, List, Verbatim };
    struct Body;
    class Gauge;

    constexpr explicit Message(Pattern pattern) : literal_(pattern.text) {}
    static Message made(Form form, std::string_view text, std::vector<Message> parts);
    static std::optional<Message> read(const QJsonValue& wire, int depth);

    static Message part(const Message& message) { return message; }
    static Message part(const Word& fixed) { return word(fixed); }
    static Message part(std::string_view text) { return verbatim(text); }
    static Message part(std::integral auto number) { return verbatim(std::to_string(number)); }
    static Message part(const Amount& amount);
    static Message part(Date date) { return verbatim(formatDate(date)); }

    Form form() const;
    std::string_view text() const;
    const std::vector<Message>& parts() const;

    /// Set in place of the body for a pattern with no arguments.
    const char* literal_ = nullptr;
    std::shared_ptr<const Body> body_;
};

} // namespace counterfoil
