#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace counterfoil {

/// The largest amount, balance or quantity: every JSON reader holds integers up to here exactly.
inline constexpr std::int64_t maxExact = (std::int64_t{1} << 53) - 1;

using Quantity = std::int64_t;

/// Holds the sum of any number of amounts, such as a busy account's turnover.
__extension__ using WideSum = __int128;

/// Minor units of a currency. Arithmetic that leaves ±maxExact throws the Failure `amount_overflow`.
class Money {
public:
    Money() = default;
    constexpr explicit Money(std::int64_t minor) : minor_(minor) {}
    static Money checked(WideSum minor);

    constexpr std::int64_t minor() const { return minor_; }
    /// this × numerator / denominator, rounded half away from zero. The denominator must be positive.
    Money share(std::int64_t numerator, std::int64_t denominator) const;

    Money operator-() const { return checked(-WideSum{minor_}); }
    Money operator+(Money other) const { return checked(WideSum{minor_} + other.minor_); }
    Money operator-(Money other) const { return checked(WideSum{minor_} - other.minor_); }
    Money& operator+=(Money other) { return *this = *this + other; }
    Money& operator-=(Money other) { return *this = *this - other; }
    friend auto operator<=>(const Money&, const Money&) = default;

private:
    std::int64_t minor_ = 0;
};

/// An ISO 4217 currency; CNY unless another is parsed.
class Currency {
public:
    static std::optional<Currency> parse(std::string_view code);
    /// A code from the book, whatever it is: a damaged row must still be readable for `verify` to name it.
    static Currency stored(std::string_view code);

    std::string_view code() const { return {code_.data(), code_.size()}; }
    /// Digits after the decimal point: 2 for CNY, 0 for JPY.
    int decimals() const { return decimals_; }
    friend auto operator<=>(const Currency&, const Currency&) = default;

private:
    std::array<char, 3> code_{'C', 'N', 'Y'};
    std::uint8_t decimals_ = 2;
};

/// Money with its currency, wide enough for any total.
struct Amount {
    WideSum minor = 0;
    Currency currency;

    Amount(WideSum sum, Currency unit) : minor(sum), currency(unit) {}
    Amount(Money money, Currency unit) : minor(money.minor()), currency(unit) {}
    friend bool operator==(const Amount&, const Amount&) = default;
};

/// 1999 with two decimals is "19.99". No grouping, and a plain minus.
std::string formatDecimal(WideSum units, int decimals);

/// "19.99 CNY"
std::string formatMoney(Money money, Currency currency);

/// "8.2" and "8.20" with two decimals are 820. Empty for anything else than [-]digits[.digits], for digits other than
/// zero past the decimals, and past ±maxExact.
std::optional<Money> parseDecimal(std::string_view text, int decimals);

/// Reads what formatDecimal(sum, 0) or SQL's SUM wrote.
WideSum parseWideSum(std::string_view digits);

} // namespace counterfoil
