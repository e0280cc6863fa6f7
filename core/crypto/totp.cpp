#include "core/crypto/totp.h"

#include <liboath/oath.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <stdexcept>

namespace counterfoil::crypto {
namespace {

constexpr std::size_t totpDigits = 6;

int checkedOath(int status) {
    if (status < 0) {
        throw std::runtime_error(std::string("liboath: ") + oath_strerror(status));
    }
    return status;
}

} // namespace

std::optional<std::int64_t> totpStepOf(std::string_view secret, const std::string& code, Instant moment) {
    [[maybe_unused]] static const int started = checkedOath(oath_init());
    // liboath would take a code of another length for one of another kind.
    if (code.size() != totpDigits || !std::ranges::all_of(code, [](char c) { return c >= '0' && c <= '9'; })) {
        return std::nullopt;
    }
    const auto seconds = std::chrono::floor<std::chrono::seconds>(moment).time_since_epoch().count();
    std::uint64_t step = 0;
    const int status = oath_totp_validate3(secret.data(), secret.size(), seconds, OATH_TOTP_DEFAULT_TIME_STEP_SIZE, 0,
                                           1, nullptr, &step, code.c_str());
    if (status == OATH_INVALID_OTP) {
        return std::nullopt;
    }
    checkedOath(status);
    return static_cast<std::int64_t>(step);
}

std::string toBase32(std::string_view bytes) {
    char* text = nullptr;
    std::size_t length = 0;
    checkedOath(oath_base32_encode(bytes.data(), bytes.size(), &text, &length));
    const std::unique_ptr<char, decltype(&std::free)> owned(text, std::free);
    return {text, length};
}

} // namespace counterfoil::crypto
