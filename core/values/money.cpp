#include "core/values/money.h"

#include "core/values/ids.h"
#include "core/values/message.h"
#include "core/values/problem.h"

#include <algorithm>

namespace counterfoil {
namespace {

struct CurrencyGroup {
    std::uint8_t decimals;
    std::string_view codes;
};

// Written out, since locale data rounds some currencies differently from ISO 4217 and changes between releases.
constexpr std::array currencyGroups{
    CurrencyGroup{2, "CNY USD EUR HKD GBP AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BMD BND BOB BRL BSD "
                     "BTN BWP BYN BZD CAD CDF CHF COP CRC CUP CVE CZK DKK DOP DZD EGP ERN ETB FJD FKP GEL GHS GIP GMD "
                     "GTQ GYD HNL HTG HUF IDR ILS INR IRR JMD KES KGS KHR KPW KYD KZT LAK LBP LKR LRD LSL MAD MDL MGA "
                     "MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD PAB PEN PGK PHP PKR PLN QAR "
                     "RON RSD RUB SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SVC SYP SZL THB TJS TMT TOP TRY TTD "
                     "TWD TZS UAH UYU UZS VED VES WST XCD XCG YER ZAR ZMW ZWG"},
    CurrencyGroup{0, "JPY KRW BIF CLP DJF GNF ISK KMF PYG RWF UGX VND VUV XAF XOF XPF"},
    CurrencyGroup{3, "BHD IQD JOD KWD LYD OMR TND"},
};

} // namespace

Money Money::checked(WideSum minor) {
    if (minor > maxExact || minor < -maxExact) {
        throw Failure(Code::AmountOverflow, Message::of("A sum or balance would pass %1.", maxExact));
    }
    return Money(static_cast<std::int64_t>(minor));
}

Money Money::share(std::int64_t numerator, std::int64_t denominator) const {
    const WideSum twice = 2 * WideSum{minor_} * numerator;
    return checked((twice + (twice < 0 ? -denominator : denominator)) / (2 * WideSum{denominator}));
}

std::optional<Currency> Currency::parse(std::string_view code) {
    for (const auto& [decimals, codes] : currencyGroups) {
        for (std::size_t at = 0; at < codes.size(); at += 4) {
            if (codes.substr(at, 3) == code) {
                Currency currency;
                std::ranges::copy(code, currency.code_.begin());
                currency.decimals_ = decimals;
                return currency;
            }
        }
    }
    return std::nullopt;
}

Currency Currency::stored(std::string_view code) {
    Currency currency = parse(code).value_or(Currency());
    code.copy(currency.code_.data(), currency.code_.size());
    return currency;
}

std::string formatDecimal(WideSum units, int decimals) {
    std::string text;
    WideSum rest = units < 0 ? -units : units;
    for (int place = 0; rest > 0 || place <= decimals; ++place, rest /= 10) {
        if (place == decimals && place > 0) {
            text += '.';
        }
        text += static_cast<char>('0' + rest % 10);
    }
    if (units < 0) {
        text += '-';
    }
    std::ranges::reverse(text);
    return text;
}

std::string formatMoney(Money money, Currency currency) {
    return formatDecimal(money.minor(), currency.decimals()) + ' ' + std::string(currency.code());
}

std::optional<Money> parseDecimal(std::string_view text, int decimals) {
    const std::size_t point = std::min(text.find('.'), text.size());
    const std::string_view whole = text.substr(0, point);
    std::string fraction(text.substr(std::min(point + 1, text.size())));
    if (whole.empty() || whole == "-" || text.ends_with('.') ||
        fraction.find_first_not_of('0', decimals) != std::string::npos) {
        return std::nullopt;
    }
    fraction.resize(decimals, '0');
    const auto units = parseInteger(std::string(whole) + fraction);
    if (!units || *units > maxExact || *units < -maxExact) {
        return std::nullopt;
    }
    return Money(*units);
}

WideSum parseWideSum(std::string_view digits) {
    const bool negative = digits.starts_with('-');
    WideSum sum = 0;
    for (const char digit : digits.substr(negative ? 1 : 0)) {
        sum = sum * 10 + (digit - '0');
    }
    return negative ? -sum : sum;
}

} // namespace counterfoil
