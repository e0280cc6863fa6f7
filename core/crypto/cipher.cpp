#include "core/crypto/cipher.h"

#include "core/crypto/digest.h"
#include "core/crypto/openssl.h"
#include "core/values/problem.h"

namespace counterfoil::crypto {
namespace {

constexpr int gcmTagBytes = 16;
constexpr std::size_t sealNonceBytes = 12;

/// Runs all of GCM but the tag, in either direction.
class Gcm {
public:
    Gcm(bool encrypting, std::string_view key, std::string_view nonce, std::string_view associated,
        std::string_view input)
        : output(input.size(), '\0') {
        if (key.size() != aesKeyBytes) {
            throw std::invalid_argument("An AES-256 key has 32 bytes.");
        }
        EVP_CIPHER_CTX* cipher = context_.get();
        int written = 0;
        expectOpenSsl(
            cipher != nullptr &&
                EVP_CipherInit_ex(cipher, EVP_aes_256_gcm(), nullptr, nullptr, nullptr, encrypting ? 1 : 0) == 1 &&
                control(EVP_CTRL_GCM_SET_IVLEN, static_cast<int>(nonce.size()), nullptr) &&
                EVP_CipherInit_ex(cipher, nullptr, nullptr, bytesIn(key), bytesIn(nonce), -1) == 1 &&
                EVP_CipherUpdate(cipher, nullptr, &written, bytesIn(associated), static_cast<int>(associated.size())) ==
                    1 &&
                EVP_CipherUpdate(cipher, bytesOut(output), &written, bytesIn(input), static_cast<int>(input.size())) ==
                    1,
            "run AES-GCM");
    }

    bool control(int what, int size, void* data) { return EVP_CIPHER_CTX_ctrl(context_.get(), what, size, data) == 1; }

    bool finish() {
        int written = 0;
        return EVP_CipherFinal_ex(context_.get(), bytesOut(output), &written) == 1;
    }

    std::string output;

private:
    Handle<EVP_CIPHER_CTX, EVP_CIPHER_CTX_free> context_{EVP_CIPHER_CTX_new()};
};

} // namespace

std::string encrypt(std::string_view key, std::string_view nonce, std::string_view associated, std::string_view plain) {
    Gcm gcm(true, key, nonce, associated, plain);
    std::string tag(gcmTagBytes, '\0');
    expectOpenSsl(gcm.finish() && gcm.control(EVP_CTRL_GCM_GET_TAG, gcmTagBytes, tag.data()), "encrypt");
    return gcm.output + tag;
}

std::optional<std::string> decrypt(std::string_view key, std::string_view nonce, std::string_view associated,
                                   std::string_view ciphertext) {
    constexpr std::size_t mostNonceBytes = 128;
    if (ciphertext.size() < gcmTagBytes || nonce.empty() || nonce.size() > mostNonceBytes) {
        return std::nullopt;
    }
    std::string tag(ciphertext.substr(ciphertext.size() - gcmTagBytes));
    ciphertext.remove_suffix(gcmTagBytes);
    Gcm gcm(false, key, nonce, associated, ciphertext);
    if (!gcm.control(EVP_CTRL_GCM_SET_TAG, gcmTagBytes, tag.data()) || !gcm.finish()) {
        ERR_clear_error();
        return std::nullopt;
    }
    return std::move(gcm.output);
}

std::string seal(std::string_view key, std::string_view place, std::string_view secret) {
    const std::string nonce = randomBytes(sealNonceBytes);
    return nonce + encrypt(key, nonce, place, secret);
}

std::optional<std::string> tryUnseal(std::string_view key, std::string_view place, std::string_view sealed) {
    const std::string_view nonce = sealed.substr(0, sealNonceBytes);
    return decrypt(key, nonce, place, sealed.substr(nonce.size()));
}

std::string unseal(std::string_view key, std::string_view place, std::string_view sealed) {
    std::optional<std::string> secret = tryUnseal(key, place, sealed);
    if (!secret) {
        throw WordedError(Message::of(
            "The secret of %1 does not open with this data folder's key. All of a book's servers need the same one.",
            place));
    }
    return std::move(*secret);
}

} // namespace counterfoil::crypto
