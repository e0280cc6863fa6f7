#include "tests/support/authenticator.h"

#include <QDateTime>
#include <QMessageAuthenticationCode>
#include <QtEndian>

#include <set>

namespace counterfoil::test {

Authenticator::Authenticator(const std::string& secret) {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
    std::size_t bits = 0;
    int held = 0;
    for (const char letter : secret) {
        if (letter != ' ') {
            bits = bits << 5 | alphabet.find(letter);
            held += 5;
        }
        if (held >= 8) {
            held -= 8;
            secret_ += static_cast<char>(bits >> held);
        }
    }
}

std::string Authenticator::code(int stepsAhead) const {
    QByteArray step(8, '\0');
    qToBigEndian(QDateTime::currentSecsSinceEpoch() / 30 + stepsAhead, step.data());
    const QByteArray mac = QMessageAuthenticationCode::hash(step, secret_, QCryptographicHash::Sha1);
    const quint32 number = qFromBigEndian<quint32>(mac.constData() + (mac.back() & 0xf)) & 0x7fff'ffff;
    return QString::number(number % 1'000'000).rightJustified(6, '0').toStdString();
}

std::string Authenticator::wrongCode() const {
    std::set<std::string> near;
    for (int step = -2; step < 10; ++step) {
        near.insert(code(step));
    }
    int guess = 100'000;
    while (near.contains(std::to_string(guess))) {
        ++guess;
    }
    return std::to_string(guess);
}

} // namespace counterfoil::test
