#include "core/office/staff/password.h"

#include "core/crypto/password.h"
#include "core/office/staff/password_strength.h"
#include "core/values/message.h"
#include "core/values/problem.h"

#include <QStringDecoder>

namespace counterfoil::office {
namespace {

/// An input method may type full-width letters or composed accents on one day and not on the next.
QString normalisedPassword(std::string_view text) {
    QStringDecoder decoder(QStringDecoder::Utf8, QStringDecoder::Flag::Stateless);
    const QString decoded = decoder(QByteArrayView(text));
    if (decoder.hasError()) {
        throw Failure(Code::InvalidRequest, Message::of("A password must be UTF-8 text."));
    }
    return decoded.normalized(QString::NormalizationForm_KC);
}

} // namespace

NewPassword::NewPassword(std::string_view text, const UserName& user) {
    const QString password = normalisedPassword(text);
    if (const auto length = password.toUcs4().size(); length < minPasswordLength || length > maxPasswordLength) {
        throw Failure(Code::InvalidRequest,
                      Message::of("A password has %1 to %2 characters.", minPasswordLength, maxPasswordLength));
    }
    if (isEasyToGuess(password, user)) {
        throw Failure({"weak_password", Code::InvalidRequest.status},
                      Message::of("That password is too easy to guess. Avoid a single word, your name, a plain number "
                                  "and runs such as 1234 or abcd. Three or four unrelated words make a good one."));
    }
    hash_ = crypto::hashPassword(password.toStdString());
}

bool isPasswordOf(const std::optional<User>& user, std::string_view text) {
    const std::string password = normalisedPassword(text).toStdString();
    if (!user || user->passwordHash.empty()) {
        crypto::hashPassword(password);
        return false;
    }
    return crypto::passwordMatches(password, user->passwordHash);
}

} // namespace counterfoil::office
