#include "tests/providers/certificate.h"

#include "core/crypto/openssl.h"

#include <openssl/pem.h>
#include <openssl/x509.h>

namespace counterfoil::test {

std::string certificateFor(const crypto::RsaPrivateKey& key, std::uint64_t serial, Instant from, Instant until) {
    using crypto::Handle;
    const Handle<BIO, BIO_free> text(BIO_new(BIO_s_mem()));
    BIO_puts(text.get(), key.pem().c_str());
    const Handle<EVP_PKEY, EVP_PKEY_free> pair(PEM_read_bio_PrivateKey(text.get(), nullptr, nullptr, nullptr));
    const Handle<X509, X509_free> certificate(X509_new());
    ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate.get()), serial);
    ASN1_TIME_set(X509_getm_notBefore(certificate.get()), std::chrono::system_clock::to_time_t(from));
    ASN1_TIME_set(X509_getm_notAfter(certificate.get()), std::chrono::system_clock::to_time_t(until));
    crypto::expectOpenSsl(X509_set_pubkey(certificate.get(), pair.get()) == 1 &&
                              X509_sign(certificate.get(), pair.get(), EVP_sha256()) > 0 &&
                              PEM_write_bio_X509(text.get(), certificate.get()) == 1,
                          "make a certificate");
    std::string pem(BIO_ctrl_pending(text.get()), '\0');
    BIO_read(text.get(), pem.data(), static_cast<int>(pem.size()));
    return pem;
}

} // namespace counterfoil::test
