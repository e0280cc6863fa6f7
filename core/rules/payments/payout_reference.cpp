#include "core/rules/payments/payout_reference.h"

#include "core/crypto/digest.h"

#include <QByteArray>

#include <algorithm>

namespace counterfoil::rules {
namespace {

constexpr std::size_t referenceDigits = 20;

/// Capitals and digits pass unharmed through every bank.
std::string inCapitals(std::string_view text) {
    return QByteArray(text.data(), std::ssize(text)).toUpper().toStdString();
}

std::string referenceOf(const std::string& initials, std::string_view content) {
    return initials + inCapitals(toHex(crypto::sha256(content)).substr(0, referenceDigits));
}

} // namespace

std::string payoutReference(const BookInfo& book, const MerchantCode& merchant, const OrderNo& orderNo) {
    return referenceOf("PO", "payout " + book.id + ' ' + merchant.value + ' ' + orderNo.value);
}

std::string runReference(const AccountName& account, const std::vector<BankPayout>& payouts) {
    std::vector<std::string> lines;
    lines.reserve(payouts.size());
    for (const BankPayout& payout : payouts) {
        lines.push_back(payout.reference);
        lines.back().append(" ").append(std::to_string(payout.amount.minor()));
    }
    std::ranges::sort(lines);
    std::string content = account.value;
    for (const std::string& line : lines) {
        content.append("\n").append(line);
    }
    return referenceOf("PR", content);
}

std::vector<std::string> bankReferencesIn(std::string_view text) {
    const std::string capitals = inCapitals(text);
    std::vector<std::string> found;
    for (std::size_t at = capitals.find('P'); at != std::string::npos; at = capitals.find('P', at + 1)) {
        const std::string_view token = std::string_view(capitals).substr(at, 2 + referenceDigits);
        if (token.size() == 2 + referenceDigits && (token[1] == 'O' || token[1] == 'R') &&
            token.find_first_not_of("0123456789ABCDEF", 2) == std::string_view::npos) {
            found.emplace_back(token);
        }
    }
    return found;
}

} // namespace counterfoil::rules
