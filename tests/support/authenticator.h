#pragma once

#include <QByteArray>

#include <string>

namespace counterfoil::test {

/// A phone's app, written from RFC 6238 and not with the library that the server uses.
class Authenticator {
public:
    /// In base 32; spaces are skipped.
    explicit Authenticator(const std::string& secret);

    const QByteArray& secret() const { return secret_; }
    /// Of the present 30 seconds, or so many steps later.
    std::string code(int stepsAhead = 0) const;
    /// One that is right at no time near now.
    std::string wrongCode() const;

private:
    QByteArray secret_;
};

} // namespace counterfoil::test
