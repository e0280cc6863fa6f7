#include "core/values/message.h"

#include "core/values/mention.h"
#include "core/values/vocabulary.h"
#include "core/values/words.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <span>

namespace counterfoil {
namespace {

constexpr std::array<std::string_view, 2> languageCodes{"en", "zh_CN"};
/// By Message::Form: the member that holds a message's text on the wire.
constexpr std::array<std::u16string_view, 3> formMembers{u"id", u"word", u"list"};
/// ASCII's record separator, which starts a stored message that is more than plain text.
constexpr char storedMark = '\x1E';

/// Gives `take` the pattern's own text and its arguments, in their order.
template <class Argument, class Take>
void forEachPiece(std::string_view pattern, const std::vector<Argument>& arguments, Take take) {
    std::size_t done = 0;
    for (std::size_t at = pattern.find('%'); at != std::string_view::npos; at = pattern.find('%', at + 1)) {
        const char digit = at + 1 < pattern.size() ? pattern[at + 1] : '\0';
        if (digit >= '1' && digit <= '9' && digit - '0' <= std::ssize(arguments)) {
            take(pattern.substr(done, at - done));
            take(arguments[static_cast<std::size_t>(digit - '1')]);
            done = at + 2;
        }
    }
    take(pattern.substr(done));
}

} // namespace

struct Message::Body {
    Form form;
    /// The pattern, the word's key, the list's separator or the verbatim text.
    std::string text;
    /// A word's only part is its English.
    std::vector<Message> parts;
};

/// Holds one message against the limits, without wording it: a short pattern can repeat a long argument.
class Message::Gauge {
public:
    static bool admits(const Message& message) { return Gauge().lengthOf(message, 1).has_value(); }

private:
    std::optional<std::size_t> lengthOf(const Message& message, int depth) {
        if (depth > maxDepth || ++parts_ > maxParts) {
            return std::nullopt;
        }
        std::vector<std::size_t> lengths;
        for (const Message& part : message.parts()) {
            const auto length = lengthOf(part, depth + 1);
            if (!length) {
                return std::nullopt;
            }
            lengths.push_back(*length);
        }
        total_ = 0;
        if (message.form() == Form::Pattern) {
            forEachPiece(message.text(), lengths, [this](auto piece) { add(piece); });
        } else {
            add(message.text().size() * (std::max<std::size_t>(lengths.size(), 2) - 1));
            std::ranges::for_each(lengths, [this](std::size_t length) { add(length); });
        }
        return total_ <= maxLength ? std::optional(total_) : std::nullopt;
    }

    void add(std::size_t length) { total_ += length; }
    void add(std::string_view text) { total_ += text.size(); }

    std::size_t parts_ = 0;
    std::size_t total_ = 0;
};

std::string_view codeOf(Language language) {
    return languageCodes.at(static_cast<std::size_t>(language));
}

std::optional<Language> parseLanguage(std::string_view code) {
    return enumOf<Language>(languageCodes, code);
}

std::string fillMarkers(std::string_view pattern, const std::vector<std::string>& arguments) {
    std::string text;
    forEachPiece(pattern, arguments, [&text](std::string_view piece) { text += piece; });
    return text;
}

Message Message::made(Form form, std::string_view text, std::vector<Message> parts) {
    Message message;
    message.body_ = std::make_shared<const Body>(Body{form, std::string(text), std::move(parts)});
    return message;
}

Message Message::verbatim(std::string_view text) {
    return text.empty() ? Message() : made(Form::Verbatim, text, {});
}

Message Message::word(const Word& word) {
    return made(Form::Word, word.key, {verbatim(word.english)});
}

Message Message::list(std::vector<Message> items, std::string_view separator) {
    return items.empty() ? Message() : made(Form::List, separator, std::move(items));
}

Message Message::part(const Amount& amount) {
    return verbatim(formatDecimal(amount.minor, amount.currency.decimals()).append(" ").append(amount.currency.code()));
}

Message::Form Message::form() const {
    if (body_) {
        return body_->form;
    }
    return literal_ != nullptr ? Form::Pattern : Form::Verbatim;
}

std::string_view Message::text() const {
    if (body_) {
        return body_->text;
    }
    return literal_ != nullptr ? literal_ : "";
}

const std::vector<Message>& Message::parts() const {
    static const std::vector<Message> none;
    return body_ ? body_->parts : none;
}

bool operator==(const Message& left, const Message& right) {
    return left.form() == right.form() && left.text() == right.text() && left.parts() == right.parts();
}

std::string Message::worded(const Wording& wording) const {
    const bool translated = wording.language != Language::English;
    std::vector<std::string> arguments;
    arguments.reserve(parts().size());
    for (const Message& one : parts()) {
        arguments.push_back(one.worded(wording));
    }
    switch (form()) {
    case Form::Pattern: {
        if (!translated) {
            return fillMarkers(text(), arguments);
        }
        return fillMarkers(vocabulary::translated("Message", std::string(text()).c_str(), wording.language), arguments);
    }
    case Form::Word: {
        // English spells its words in its own way, "paid" and not the label "Paid", but has names too.
        const bool labelled = wording.labelOf && (translated || mentionedBy(text()));
        const std::string label = labelled ? wording.labelOf(text()) : std::string(text());
        return label == text() ? arguments.front() : label;
    }
    case Form::List: {
        std::string joined = arguments.front();
        for (const std::string& item : std::span(arguments).subspan(1)) {
            joined.append(text()).append(item);
        }
        return joined;
    }
    case Form::Verbatim:
        break;
    }
    return std::string(text());
}

std::string Message::stored(std::size_t room) const {
    if ((!isVerbatim() || text().starts_with(storedMark)) && Gauge::admits(*this)) {
        if (std::string whole = storedMark + wireText(); whole.size() <= room) {
            return whole;
        }
    }
    std::string plain = english();
    plain.erase(0, plain.find_first_not_of(storedMark));
    if (plain.size() > room) {
        const auto continuesCharacter = [](char byte) { return (byte & 0xC0) == 0x80; };
        while (room > 0 && continuesCharacter(plain[room])) {
            --room;
        }
        plain.resize(room);
    }
    return plain;
}

Message Message::fromStored(std::string_view stored) {
    if (!stored.starts_with(storedMark)) {
        return verbatim(stored);
    }
    // Qt reads and writes a bare string only inside an array.
    const QJsonArray around =
        QJsonDocument::fromJson('[' + QByteArrayView(stored).sliced(1).toByteArray() + ']').array();
    return fromWire(around.at(0)).value_or(verbatim(stored));
}

Message Message::beside(std::string_view english, std::string_view stored) {
    const Message kept = fromStored(stored);
    return kept.english() == english ? kept : verbatim(english);
}

QJsonValue Message::toWire() const {
    const QString own = QString::fromUtf8(text());
    if (isVerbatim()) {
        return own;
    }
    QJsonObject wire;
    wire.insert(formMembers.at(static_cast<std::size_t>(form())), own);
    QJsonArray arguments;
    for (const Message& one : parts()) {
        arguments.append(one.toWire());
    }
    wire.insert(u"args", arguments);
    return wire;
}

std::string Message::wireText() const {
    QJsonArray around;
    around.append(toWire());
    return QJsonDocument(around).toJson(QJsonDocument::Compact).sliced(1).chopped(1).toStdString();
}

std::optional<Message> Message::read(const QJsonValue& wire, int depth) {
    if (wire.isString()) {
        return verbatim(wire.toString().toStdString());
    }
    const auto member =
        std::ranges::find_if(formMembers, [&wire](std::u16string_view name) { return wire[name].isString(); });
    if (member == formMembers.end() || !wire[u"args"].isArray() || depth > maxDepth) {
        return std::nullopt;
    }
    std::vector<Message> parts;
    for (const auto& argument : wire[u"args"].toArray()) {
        auto one = parts.size() < maxParts ? read(argument, depth + 1) : std::nullopt;
        if (!one) {
            return std::nullopt;
        }
        parts.push_back(std::move(*one));
    }
    const auto form = static_cast<Form>(member - formMembers.begin());
    if (form != Form::Pattern && parts.empty()) {
        return std::nullopt;
    }
    return made(form, wire[*member].toString().toStdString(), std::move(parts));
}

std::optional<Message> Message::fromWire(const QJsonValue& wire) {
    const auto message = read(wire, 1);
    return message && Gauge::admits(*message) ? message : std::nullopt;
}

} // namespace counterfoil
