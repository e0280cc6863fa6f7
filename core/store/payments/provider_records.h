#pragma once

#include "core/model/provider.h"
#include "core/model/voucher.h"
#include "core/rules/engine/kinds.h"
#include "core/store/ledger/head.h"

#include <functional>

namespace counterfoil::store {

/// What the book has of one movement at a provider, for holding against its bill.
struct ProviderRecord {
    /// The time of a `Refund` is when it was posted.
    using Type = rules::OnBill;

    Type type;
    Seq seq;
    MerchantCode merchant;
    OutTradeNo outTradeNo;
    TradeNo tradeNo;
    OutRefundNo outRefundNo;
    Money amount;
    /// The provider's time.
    Instant at;
    ChannelName channel;
    ChargebackNo chargebackNo;
    /// The provider's, where the voucher has booked it.
    Money fee;
};

/// Empty for a kind of voucher that no bill speaks of.
inline std::optional<ProviderRecord::Type> recordTypeOf(std::string_view kind) {
    return rules::traitsOf(kind).onBill;
}

/// On any channel, the payments and chargebacks with these trade numbers, and the refunds with these out_refund_no.
std::vector<ProviderRecord> findProviderRecords(Connection& db, const std::vector<std::string>& numbers);

/// Visits what moved money on a channel at a provider's time from `from` up to `until`, in flat memory.
void forEachProviderRecord(Snapshot& snapshot, const ChannelName& channel, Instant from, Instant until,
                           const std::function<void(const ProviderRecord&)>& visit);

} // namespace counterfoil::store
