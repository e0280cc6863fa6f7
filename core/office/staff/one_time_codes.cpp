#include "core/office/staff/one_time_codes.h"

#include "core/crypto/digest.h"
#include "core/office/staff/sessions.h"
#include "core/office/staff/users.h"
#include "core/store/staff/credentials.h"
#include "core/store/staff/users.h"
#include "core/values/message.h"

#include <QString>

#include <algorithm>

namespace counterfoil::office {
namespace {

/// Crockford's base 32, which has no letters that are taken for digits. A half is 60 bits.
constexpr std::string_view codeAlphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
constexpr std::size_t halfCodeLength = 12;
constexpr std::size_t codeGroupLength = 4;

std::string newHalfCode() {
    std::string half;
    for (const char byte : crypto::randomBytes(halfCodeLength)) {
        if (half.size() % (codeGroupLength + 1) == codeGroupLength) {
            half += '-';
        }
        half += codeAlphabet[static_cast<unsigned char>(byte) % codeAlphabet.size()];
    }
    return half;
}

Hash digestOfCode(std::string_view typed) {
    std::string code = plainCode(typed);
    std::ranges::replace(code, 'O', '0');
    std::ranges::replace(code, 'I', '1');
    std::ranges::replace(code, 'L', '1');
    const std::string one = code.substr(0, halfCodeLength);
    const std::string other = code.substr(one.size());
    return crypto::sha256(std::min(one, other) + '-' + std::max(one, other));
}

OneTimeCode issueCode(const Deed& deed, User user) {
    OneTimeCode code{std::move(user), newHalfCode(), newHalfCode(), deed.group.now() + oneTimeCodeLifetime};
    store::putOneTimeCode(deed.db(), code.user.id, {digestOfCode(code.whole()), code.expiresAt});
    return code;
}

bool opensWithCode(store::Connection& db, const std::optional<User>& user, const Hash& digest) {
    // Asked for a stranger too, or the time would tell who exists.
    const auto stored = store::findOneTimeCode(db, user ? user->id : UserId());
    return user && !user->disabled && stored && stored->expiresAt > now() && stored->digest == digest;
}

Failure codeRefused() {
    return {wrongCode,
            Message::of("The name or the one-time code is wrong, or the code has been used or has expired.")};
}

} // namespace

OneTimeCode inviteUser(const Deed& deed, const UserName& name, Role role) {
    return issueCode(deed, addUser(deed, name, role, std::nullopt));
}

OneTimeCode resetUser(const Deed& deed, const UserName& name) {
    User user = resetPassword(deed, name, std::nullopt);
    store::deleteSecondFactor(deed.db(), user.id);
    return issueCode(deed, std::move(user));
}

User setPasswordByCode(posting::Book& book, const UserName& name, std::string_view code, std::string_view password,
                       const std::string& address) {
    if (plainCode(code).size() == halfCodeLength) {
        throw Failure(wrongCode, Message::of("That is one half of a code. Type both halves: one comes from the person "
                                             "who asked for it, and one from the person who approved it."));
    }
    const Hash digest = digestOfCode(code);
    const auto known = book.withConnection([&](store::Connection& db) { return store::findUser(db, name); });
    if (!book.withConnection([&](store::Connection& db) { return opensWithCode(db, known, digest); })) {
        if (known) {
            logFailedSignIn(book, *known, address);
        }
        throw codeRefused();
    }
    const NewPassword chosen(password, name);
    return perform(book, actorOf(known.value()), [&](const Deed& deed) {
        User user = store::findUser(deed.db(), name).value();
        if (!opensWithCode(deed.db(), user, digest)) {
            throw codeRefused();
        }
        user.passwordHash = chosen.hash();
        store::updateUser(deed.db(), user);
        store::deleteOneTimeCode(deed.db(), user.id);
        deed.log("password_set", name.value, {{"address", address}});
        return user;
    });
}

std::string plainCode(std::string_view typed) {
    QString code = QString::fromUtf8(typed).normalized(QString::NormalizationForm_KC).toUpper();
    code.removeIf([](QChar c) { return !c.isLetterOrNumber(); });
    return code.toStdString();
}

} // namespace counterfoil::office
