#include "core/bank/settlements.h"

#include <algorithm>

namespace counterfoil::bank {
namespace {

char capitalOf(char c) {
    return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}

std::string capitals(std::string text) {
    std::ranges::transform(text, text.begin(), capitalOf);
    return text;
}

std::string textsOf(const BankMovement& line) {
    return capitals(line.reference + ' ' + line.counterparty + ' ' + line.memo);
}

bool isLetterOrDigit(char c) {
    return (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z');
}

bool holdsWhole(const std::string& text, const std::string& word) {
    for (std::size_t at = word.empty() ? std::string::npos : text.find(word); at != std::string::npos;
         at = text.find(word, at + 1)) {
        if ((at == 0 || !isLetterOrDigit(text[at - 1])) && !isLetterOrDigit(text[at + word.size()])) {
            return true;
        }
    }
    return false;
}

} // namespace

std::vector<std::string> tokensIn(std::string_view text) {
    std::vector<std::string> tokens(1);
    for (const char c : text) {
        if (isLetterOrDigit(capitalOf(c)) || c == '-' || c == '_') {
            tokens.back() += capitalOf(c);
        } else if (!tokens.back().empty()) {
            tokens.emplace_back();
        }
    }
    if (tokens.back().empty()) {
        tokens.pop_back();
    }
    return tokens;
}

bool namesChannel(const BankMovement& line, const ChannelSide& channel) {
    const std::string text = textsOf(line);
    return holdsWhole(text, capitals(channel.name.value)) || holdsWhole(text, capitals(channel.sellerId));
}

bool namesProvider(const BankMovement& line, const ChannelSide& channel) {
    static const std::multimap<std::string_view, std::string_view> payers{{"wechat", "财付通"}, {"wechat", "微信"},
                                                                          {"wechat", "TENPAY"}, {"wechat", "WECHAT"},
                                                                          {"alipay", "支付宝"}, {"alipay", "ALIPAY"}};
    const auto [first, last] = payers.equal_range(channel.type);
    const std::string text = first == last ? "" : textsOf(line);
    return std::any_of(first, last, [&](const auto& payer) { return text.find(payer.second) != std::string::npos; });
}

bool isSumOfTakings(const BankMovement& line, const ChannelSide& channel) {
    const Date earliest = line.date - settlementDays;
    for (auto first = channel.taken.lower_bound(earliest); first != channel.taken.end(); ++first) {
        if (first->first > line.date) {
            break;
        }
        WideSum sum = 0;
        for (auto day = first; day != channel.taken.end() && day->first <= line.date; ++day) {
            sum += day->second;
            if (sum == line.amount.minor()) {
                return true;
            }
        }
    }
    return std::any_of(channel.unsettledAfter.lower_bound(earliest), channel.unsettledAfter.upper_bound(line.date),
                       [&](const auto& day) { return day.second == line.amount.minor(); });
}

} // namespace counterfoil::bank
