#include "core/values/mention.h"

#include "core/values/problem.h"

#include <algorithm>
#include <array>

namespace counterfoil {
namespace {

/// A mention is a Word whose key is this, its kind, a space and its label. Books store it so.
constexpr char mentionMark = '@';

std::string mentionKey(Nameable::Kind kind, std::string_view label) {
    return std::string(1, mentionMark).append(wordOf(kind)).append(" ").append(label);
}

} // namespace

Message mention(Nameable::Kind kind, std::string_view label) {
    return label.empty() ? Message() : Message::word(Word(mentionKey(kind, label), label));
}

Message mentionMerchantOrAccount(std::string_view label) {
    return mention(label.find('/') == std::string_view::npos ? Nameable::Kind::Merchant : Nameable::Kind::Account,
                   label);
}

Message quotedAccount(const MerchantCode& owner, const AccountName& name) {
    const std::string label = owner.value.empty() ? name.value : owner.value + '/' + name.value;
    return Message::word(Word(mentionKey(Nameable::Kind::Account, label), quote(name.value)));
}

std::optional<Nameable> mentionedBy(std::string_view wordKey) {
    const std::size_t space = wordKey.find(' ');
    if (!wordKey.starts_with(mentionMark) || space == std::string_view::npos) {
        return std::nullopt;
    }
    using enum Nameable::Kind;
    constexpr std::array kinds{Merchant, Account, User, LedgerCode};
    const auto* kind = std::ranges::find(kinds, wordKey.substr(1, space - 1), [](auto one) { return wordOf(one); });
    if (kind == kinds.end()) {
        return std::nullopt;
    }
    Nameable thing{*kind, {}, std::string(wordKey.substr(space + 1))};
    if (const std::size_t slash = thing.code.find('/'); thing.kind == Account && slash != std::string::npos) {
        thing.owner = thing.code.substr(0, slash);
        thing.code.erase(0, slash + 1);
    }
    return thing;
}

std::vector<Nameable> nameablesIn(const Message& message) {
    std::vector<Nameable> things;
    message.worded(naming({}, [&things](const Nameable& thing) {
        things.push_back(thing);
        if (!thing.owner.empty()) {
            things.push_back(Nameable::merchant(MerchantCode(thing.owner)));
        }
        return std::string();
    }));
    return things;
}

Wording naming(Wording words, std::function<std::string(const Nameable&)> named) {
    words.labelOf = [labelOf = std::move(words.labelOf), named = std::move(named)](std::string_view key) {
        const auto thing = mentionedBy(key);
        if (!thing) {
            return labelOf ? labelOf(key) : std::string(key);
        }
        if (thing->owner.empty()) {
            return named(*thing);
        }
        return named(Nameable::merchant(MerchantCode(thing->owner))).append("/").append(named(*thing));
    };
    return words;
}

} // namespace counterfoil
