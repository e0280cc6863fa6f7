#pragma once

#include "core/values/time.h"

#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct evp_pkey_st;

namespace counterfoil::crypto {

// Signatures are RSASSA-PKCS1-v1_5 with SHA-256, as raw bytes. Keys can be copied and used from any thread.
// parse() takes the text of a key file: PEM, or the bare base64 that Alipay's tools show. It throws the Failure
// `invalid_request`, without quoting the text, unless that holds an RSA key of at least 2,048 bits.

class RsaPublicKey {
public:
    /// Also takes a certificate, or a chain that starts with it.
    static RsaPublicKey parse(std::string_view text);

    bool verifies(std::string_view message, std::string_view signature) const;
    /// The certificate's serial number in upper-case hex; empty for a key that came without one.
    const std::string& serial() const { return serial_; }

    struct Validity {
        Instant from;
        Instant until;
    };
    /// Empty for a key that came without a certificate.
    const std::optional<Validity>& validity() const { return validity_; }

private:
    std::shared_ptr<evp_pkey_st> key_;
    std::string serial_;
    std::optional<Validity> validity_;
};

class RsaPrivateKey {
public:
    static RsaPrivateKey parse(std::string_view text);
    static RsaPrivateKey generate();

    std::string sign(std::string_view message) const;
    std::string pem() const;
    std::string publicPem() const;

private:
    std::shared_ptr<evp_pkey_st> key_;
};

} // namespace counterfoil::crypto
