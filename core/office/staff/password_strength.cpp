#include "core/office/staff/password_strength.h"

#include <pwquality.h>

#include <algorithm>
#include <array>
#include <memory>
#include <mutex>
#include <new>
#include <stdexcept>

namespace counterfoil::office {
namespace {

/// What people build passwords from that an English dictionary lacks.
constexpr std::array commonPieces{"counterfoil", "woaini", "5201314", "1314520", "qwerty", "asdfgh", "zxcvbn",
                                  "qazwsx",      "1qaz",   "2wsx",    "1q2w3e",  "123456", "888888", "666666"};
constexpr qsizetype fewestOwnCharacters = 6;
/// A shorter number is likely to be a telephone's, a date or an identity card's.
constexpr qsizetype fewestDigitsAlone = 20;

bool passesPwquality(const std::string& password) {
    // Its dictionary check, cracklib, works in static buffers.
    static std::mutex oneAtATime;
    const std::scoped_lock lock(oneAtATime);
    // The defaults and not /etc/security/pwquality.conf, so that every server of a book judges alike.
    const std::unique_ptr<pwquality_settings_t, decltype(&pwquality_free_settings)> settings(
        pwquality_default_settings(), pwquality_free_settings);
    if (!settings) {
        throw std::bad_alloc();
    }
    return pwquality_check(settings.get(), password.c_str(), nullptr, nullptr, nullptr) >= 0;
}

} // namespace

bool isEasyToGuess(const QString& password, const UserName& user) {
    QString own = password;
    for (const char* piece : commonPieces) {
        own.remove(QLatin1String(piece), Qt::CaseInsensitive);
    }
    // One or two letters are in many a good password.
    if (user.value.size() > 2) {
        own.remove(QString::fromStdString(user.value), Qt::CaseInsensitive);
    }
    const bool number = std::ranges::all_of(password, [](QChar c) { return c.isDigit(); });
    if (own.size() < fewestOwnCharacters || (number && password.size() < fewestDigitsAlone)) {
        return true;
    }
    if (passesPwquality(password.toStdString())) {
        return false;
    }
    // Without its dictionary the library refuses everything, in the same way as a weak password.
    if (!passesPwquality("k7#Vq2-xZp9w")) {
        throw std::runtime_error("Passwords cannot be checked without a dictionary. Install cracklib-runtime.");
    }
    return true;
}

} // namespace counterfoil::office
