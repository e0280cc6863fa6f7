#pragma once

#include "core/model/staff.h"
#include "core/office/engine/secrets.h"

namespace counterfoil::office {

/// What a desk shows to prove that a user has signed in on it. It opens nothing: it only gives that desk tries at the
/// password that nobody else can use up.
///
/// Tokens are signed and not stored, so every server of the book knows them, and a forged one costs no query.
class DeskTokens {
public:
    static constexpr std::size_t length = 132;

    explicit DeskTokens(const SealingKey& key);

    /// Each is new, so a copy that was stolen shares nothing with the one that the desk holds next.
    std::string issue(const UserName& name, std::string_view passwordHash) const;
    bool wasIssuedTo(const UserName& name, std::string_view token) const;
    /// For a token that was issued: whether the password has stayed the same since.
    bool isOfPassword(std::string_view passwordHash, std::string_view token) const;

private:
    std::string signedPart(std::string_view purpose, std::string_view start, std::string_view subject) const;

    Hash key_;
};

} // namespace counterfoil::office
