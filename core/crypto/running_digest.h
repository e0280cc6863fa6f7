#pragma once

#include "core/values/ids.h"

#include <memory>

struct evp_md_ctx_st;

namespace counterfoil::crypto {

/// SHA-256 of bytes that come in pieces.
class Sha256 {
public:
    Sha256();

    void add(std::string_view bytes);
    Hash finish();

private:
    std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

} // namespace counterfoil::crypto
