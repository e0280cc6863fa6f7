#include "server/api/order_views.h"

#include "core/rules/engine/receipt.h"

namespace counterfoil::api {
namespace {

std::string showTracked(const store::Tracked& tracked, const json::object& ofItsKind) {
    const Voucher& voucher = tracked.voucher;
    json::object shown{{"order_no", voucher.key.name.value},     {"seq", voucher.seq.value},
                       {"date", formatDate(voucher.date)},       {"posted_at", formatInstant(voucher.postedAt)},
                       {"state", tracked.standing.state.word()}, {"currency", voucher.currency.code()},
                       {"amount", voucher.amount.minor()}};
    shown.insert(ofItsKind.begin(), ofItsKind.end());
    if (!tracked.standing.reason.empty()) {
        shown["reason"] = tracked.standing.reason.english();
    }
    if (!voucher.memo.empty()) {
        shown["memo"] = voucher.memo;
    }
    std::string text = json::serialize(shown);
    rules::appendMetadata(text, voucher.request);
    return text;
}

} // namespace

std::string showOrder(const store::Tracked& order) {
    const auto& [voucher, posting, standing, memo] = order;
    return showTracked(order, {{"out_trade_no", posting.details.outTradeNo.value},
                               {"due", dueOf(voucher, posting).minor()},
                               {"paid", standing.isPaid() ? voucher.amount.minor() : 0},
                               {"refunded", standing.refundedInAll().minor()},
                               {"charged_back", standing.chargedBack.minor()},
                               {"held", heldOf(standing).minor()},
                               {"expires_at", formatInstant(posting.details.expiresAt.value())}});
}

std::string showRefund(const store::Tracked& refund) {
    const Details& details = refund.posting.details;
    json::object shown{{"ref", refund.posting.ref.value().orderNo.value},
                       {"fee_returned", details.feeReturned.value_or(Money()).minor()}};
    if (!details.outRefundNo.value.empty()) {
        shown["out_refund_no"] = details.outRefundNo.value;
        shown["channel"] = details.channel.value;
    }
    return showTracked(refund, shown);
}

std::string showPayout(const store::Tracked& payout) {
    return showTracked(payout, {});
}

Money heldOf(const Standing& standing) {
    return standing.proceeds ? standing.proceeds->held() : Money();
}

} // namespace counterfoil::api
