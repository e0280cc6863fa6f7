#include "core/model/provider.h"

#include "core/model/account.h"

#include <algorithm>

namespace counterfoil {

bool isProviderNumber(std::string_view text) {
    return !text.empty() && text.size() <= 128 &&
           std::ranges::none_of(text, [](unsigned char c) { return c < ' ' || c == 0x7f; });
}

AccountKey clearingAccountOf(const ChannelName& channel) {
    return platformAccount("clearing:" + channel.value);
}

bool isClearingAccount(const AccountKey& account) {
    return account.merchant == platform && account.name.value.starts_with(clearingAccountOf(ChannelName()).name.value);
}

bool movedMoneyAtProvider(const Posting& posting) {
    return !posting.details.fromSuspense && !posting.details.paidFromBank;
}

bool isFromBill(const Voucher& voucher, const Posting& posting) {
    // Older vouchers lack the mark, but have the bill's digest where a provider's message would be.
    return posting.details.fromBill || voucher.evidence.starts_with(R"({"bill_sha256":)");
}

ProviderEvent refundEvent(const Voucher& refund, const Posting& posting) {
    return {.type = ProviderEvent::Type::RefundSucceeded,
            .outTradeNo = posting.details.outTradeNo,
            .tradeNo = posting.details.tradeNo,
            .outRefundNo = posting.details.outRefundNo,
            .amount = dueOf(refund, posting),
            .currency = refund.currency};
}

std::string providerDayNumber(const ChannelName& channel, Date day) {
    return channel.value + '/' + formatDate(day);
}

std::string countedBeforeNumber(MerchantId owner) {
    return std::string(countedBeforePrefix) + std::to_string(owner.value);
}

} // namespace counterfoil
