#include "core/office/payments/order_payments.h"

#include "core/model/kinds.h"
#include "core/model/provider.h"
#include "core/store/ledger/vouchers.h"
#include "core/store/payments/channels.h"

#include "core/channels/provider_type.h"
#include "core/store/ledger/merchants.h"
#include <algorithm>
#include <set>

namespace counterfoil::office {
namespace {

/// Empty if the voucher has nothing to do with an order.
std::string outTradeNoBehind(store::Connection& db, std::optional<Voucher> voucher) {
    constexpr int mostSteps = 4;
    for (int step = 0; voucher && step < mostSteps; ++step) {
        const Posting posting = decodePosting(voucher->posting);
        if (!posting.details.outTradeNo.value.empty()) {
            return posting.details.outTradeNo.value;
        }
        if (const Details& details = posting.details; !details.fromMerchant.value.empty()) {
            voucher = store::findVoucher(
                db, VoucherKey{store::requireMerchant(db, details.fromMerchant).id, details.fromOrderNo});
            continue;
        }
        // A resolution names its subject by voucher number.
        const bool resolves = voucher->kind == kinds::resolution && !posting.numbers.empty();
        const auto earlier = posting.ref ? std::optional(posting.ref->seq)
                             : resolves  ? seqOfNumber(posting.numbers.front())
                                         : std::nullopt;
        voucher = earlier ? store::findVoucher(db, *earlier) : std::nullopt;
    }
    return {};
}

/// Channels of one provider share their trade numbers. Who stands behind a generic channel is not known.
std::string issuerOfTradeNumbers(store::Connection& db, const ChannelName& name) {
    const auto channel = store::findChannel(db, name);
    return channel && channels::providerType(channel->settings.type).direct ? channel->settings.type
                                                                            : "channel " + name.value;
}

} // namespace

OrderPayments orderPaymentsBehind(store::Connection& db, const Voucher& voucher) {
    const std::string number = outTradeNoBehind(db, voucher);
    if (number.empty()) {
        return {};
    }
    // Payments that came before their order carry its number, and later ones refer to it.
    std::vector<Voucher> related = store::findVouchersByNumber(db, number);
    OrderPayments found;
    if (const auto order = std::ranges::find(related, kinds::order, &Voucher::kind); order != related.end()) {
        found.order = *order;
        const Filter paying{.ref = order->key.name, .kind = std::string(kinds::payment), .limit = maxPageRows};
        std::ranges::move(store::listVouchers(db, found.order->key.merchant, paying, store::Raw::Without).rows,
                          std::back_inserter(related));
    }
    std::set<std::pair<std::string, TradeNo>> trades;
    for (const Voucher& payment : related) {
        if (payment.kind == kinds::payment) {
            const Posting posting = decodePosting(payment.posting);
            trades.emplace(issuerOfTradeNumbers(db, posting.details.channel), posting.details.tradeNo);
        }
    }
    found.count = std::ssize(trades);
    return found;
}

} // namespace counterfoil::office
