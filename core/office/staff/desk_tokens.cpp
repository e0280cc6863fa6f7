#include "core/office/staff/desk_tokens.h"

#include "core/crypto/digest.h"
#include "core/crypto/hmac.h"

namespace counterfoil::office {
namespace {

// A token is the prefix and three parts in hex: a random one, one that signs the password, and one that signs the name.
constexpr std::string_view deskPrefix = "cfd_";
constexpr std::size_t deskRandomBytes = 32;
constexpr std::size_t deskSignatureDigits = 32;
constexpr std::size_t passwordPartAt = deskPrefix.size() + 2 * deskRandomBytes;
constexpr std::size_t namePartAt = passwordPartAt + deskSignatureDigits;
static_assert(namePartAt + deskSignatureDigits == DeskTokens::length);

} // namespace

DeskTokens::DeskTokens(const SealingKey& key) : key_(crypto::hmacSha256(key.value, "desk tokens")) {}

std::string DeskTokens::signedPart(std::string_view purpose, std::string_view start, std::string_view subject) const {
    const std::string message = std::string(purpose).append(start).append(subject);
    return toHex(crypto::hmacSha256(bytesOf(key_), message)).substr(0, deskSignatureDigits);
}

std::string DeskTokens::issue(const UserName& name, std::string_view passwordHash) const {
    std::string token = std::string(deskPrefix) + toHex(crypto::randomBytes(deskRandomBytes));
    token += signedPart("password", token, passwordHash);
    return token + signedPart("name", token, name.value);
}

bool DeskTokens::wasIssuedTo(const UserName& name, std::string_view token) const {
    return token.size() == length &&
           crypto::sameSecret(token.substr(namePartAt), signedPart("name", token.substr(0, namePartAt), name.value));
}

bool DeskTokens::isOfPassword(std::string_view passwordHash, std::string_view token) const {
    return crypto::sameSecret(token.substr(passwordPartAt, deskSignatureDigits),
                              signedPart("password", token.substr(0, passwordPartAt), passwordHash));
}

} // namespace counterfoil::office
