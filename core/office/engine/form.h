#pragma once

#include "core/model/staff.h"
#include "core/store/engine/connection.h"

namespace counterfoil::office {

/// How long a repeat of a form gets the first answer. Its token stays spent for ever.
inline constexpr std::chrono::hours formAnswerLifetime{24};

/// One submission of a form, under its one-time token.
///
/// The form may hold a password and its answer an API key, so the fingerprint and the answer are both keyed with the
/// token, of which only a digest is stored: the database and its backups give neither away.
class Form {
public:
    /// `target` says which form it is. Throws the Failure `invalid_request` for a token that is malformed or short.
    Form(std::string token, UserId user, std::string_view target, std::string_view content);

    /// For a voucher that the form makes.
    OrderNo orderNo() const;

    /// The answer that this same submission got before; empty if the token is free.
    /// Throws the Failure `form_used` if the token was spent on something else.
    std::optional<std::string> earlierAnswer(store::Connection& db, Instant now) const;
    /// Call it in the transaction that did the work.
    void spend(store::Connection& db, Instant now, std::string_view answer) const;

private:
    std::string token_;
    Hash digest_;
    Hash fingerprint_;
    Hash answerKey_;
};

/// Whether a form made the voucher with this number.
bool isStaffNumber(const OrderNo& number);

} // namespace counterfoil::office
