#pragma once

#include "core/crypto/rsa.h"

namespace counterfoil::test {

/// A self-signed certificate for the key, in PEM.
std::string certificateFor(const crypto::RsaPrivateKey& key, std::uint64_t serial, Instant from, Instant until);

} // namespace counterfoil::test
