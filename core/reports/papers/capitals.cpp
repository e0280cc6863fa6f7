#include "core/reports/papers/capitals.h"

#include <algorithm>

namespace counterfoil::papers {
namespace {

constexpr std::array<std::string_view, 10> capitalDigits{"零", "壹", "贰", "叁", "肆", "伍", "陆", "柒", "捌", "玖"};

/// A positive whole number. A run of zeros between two digits is one 零.
std::string capitalsOfWhole(WideSum number) {
    constexpr std::array<std::pair<std::int64_t, std::string_view>, 5> units{
        {{100'000'000, "亿"}, {10'000, "万"}, {1000, "仟"}, {100, "佰"}, {10, "拾"}}};
    for (const auto& [size, unit] : units) {
        if (number >= size) {
            const WideSum rest = number % size;
            const std::string upper = capitalsOfWhole(number / size) + std::string(unit);
            return rest == 0 ? upper : upper + (rest < size / 10 ? "零" : "") + capitalsOfWhole(rest);
        }
    }
    return std::string(capitalDigits.at(static_cast<std::size_t>(number)));
}

} // namespace

std::string chineseCapitals(const Amount& amount) {
    constexpr std::array<std::string_view, 3> fractions{"角", "分", "厘"};
    const int decimals = amount.currency.decimals();
    const std::string digits = formatDecimal(amount.minor < 0 ? -amount.minor : amount.minor, decimals);
    const std::size_t point = std::min(digits.find('.'), digits.size());
    const WideSum whole = parseWideSum(digits.substr(0, point));

    std::string text = whole > 0 || amount.minor == 0 ? capitalsOfWhole(whole) + "元" : "";
    bool afterZero = whole % 10 == 0;
    for (int place = 0; place < decimals; ++place) {
        const int digit = digits[point + 1 + place] - '0';
        if (digit != 0) {
            text += afterZero && !text.empty() ? "零" : "";
            text += capitalDigits.at(digit);
            text += fractions.at(place);
        }
        afterZero = digit == 0;
    }
    return (amount.minor < 0 ? "负" : "") + text + (text.ends_with("元") || text.ends_with("角") ? "整" : "");
}

} // namespace counterfoil::papers
