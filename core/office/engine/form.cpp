#include "core/office/engine/form.h"

#include "core/crypto/cipher.h"
#include "core/crypto/digest.h"
#include "core/crypto/hmac.h"
#include "core/store/staff/forms.h"
#include "core/values/message.h"
#include "core/values/problem.h"

#include <QRegularExpression>

namespace counterfoil::office {
namespace {

constexpr Code formUsed{"form_used", 409};
constexpr std::string_view staffNumberPrefix = "staff/";
constexpr std::string_view answerPlace = "form answer";

std::string checkedToken(std::string token) {
    // The shortest has room for 128 random bits.
    static const QRegularExpression pattern(QRegularExpression::anchoredPattern("[A-Za-z0-9_-]{22,64}"));
    if (!pattern.match(QString::fromStdString(token)).hasMatch()) {
        throw Failure(Code::InvalidRequest,
                      Message::of("A form needs its one-time token in the header Idempotency-Key: "
                                  "22 to 64 random characters of A-Z a-z 0-9 _ -."));
    }
    return token;
}

} // namespace

Form::Form(std::string token, UserId user, std::string_view target, std::string_view content)
    : token_(checkedToken(std::move(token))), digest_(crypto::sha256(token_)),
      fingerprint_(crypto::hmacSha256(token_, std::to_string(user.value) + ' ' + toHex(crypto::sha256(content)) + ' ' +
                                                  std::string(target))),
      answerKey_(crypto::hmacSha256(token_, answerPlace)) {}

OrderNo Form::orderNo() const {
    return OrderNo(std::string(staffNumberPrefix) + token_);
}

std::optional<std::string> Form::earlierAnswer(store::Connection& db, Instant now) const {
    const auto spent = store::findSpentForm(db, digest_, now);
    if (!spent) {
        return std::nullopt;
    }
    if (spent->fingerprint != fingerprint_) {
        throw Failure(formUsed, Message::of("This form has been sent already, with other content. Check what it did, "
                                            "and open a new one for anything more."));
    }
    if (!spent->sealedAnswer) {
        throw Failure(formUsed,
                      Message::of("This form has been carried out already, too long ago for its answer to be kept."));
    }
    return crypto::unseal(bytesOf(answerKey_), answerPlace, *spent->sealedAnswer);
}

void Form::spend(store::Connection& db, Instant now, std::string_view answer) const {
    store::insertSpentForm(db, digest_, {fingerprint_, crypto::seal(bytesOf(answerKey_), answerPlace, answer)},
                           now + formAnswerLifetime);
}

bool isStaffNumber(const OrderNo& number) {
    return number.value.starts_with(staffNumberPrefix);
}

} // namespace counterfoil::office
