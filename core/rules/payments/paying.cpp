#include "core/rules/payments/paying.h"

#include "core/model/kinds.h"
#include "core/model/shown_terms.h"
#include "core/rules/engine/proceeds.h"
#include "core/rules/ledger/reservation.h"
#include "core/rules/payments/sharing.h"
#include "core/values/message.h"

namespace counterfoil::rules {
namespace {

bool canHold(Rows& rows, const AccountKey& account, Money amount) {
    const Account* row = rows.account(account);
    return row != nullptr && WideSum{row->balance.minor()} + amount.minor() <= maxExact;
}

} // namespace

std::optional<Objection> objectionToTaking(Rows& rows, MerchantId merchant, Money amount, const Details& details,
                                           const ChannelName& channel) {
    if (auto bar = barTo(channel, rows.channelIsDisabled(channel), rows.merchant(merchant).terms)) {
        return {{PaymentResult::WrongChannel, std::move(*bar)}};
    }
    if (!canHold(rows, {merchant, details.account}, amount - totalOf(details.splits))) {
        return {{PaymentResult::AccountFull, Message::of("The order's account cannot hold any more.")}};
    }
    for (const auto& [receiver, share] : details.splits) {
        if (!canHold(rows, balanceAccountOf(rows.merchantId(receiver).value()), share)) {
            return {{PaymentResult::AccountFull, Message::of("A receiver's account cannot hold any more.")}};
        }
    }
    return std::nullopt;
}

std::optional<Objection> objectionToFunding(Rows& rows, MerchantId merchant, const Details& details) {
    if (details.funding.empty()) {
        return std::nullopt;
    }
    Account balance = *rows.account(balanceAccountOf(merchant));
    Holding freed;
    for (const auto& [name, amount] : details.funding) {
        Account account = *rows.account({merchant, name});
        if (account.frozen) {
            return {{PaymentResult::Unfunded,
                     Message::of("Account %1, which funds the order, is frozen.", quote(name.value))}};
        }
        freed = freed + holdingIn(account);
        account.held -= amount;
        freed = freed - holdingIn(account);
        if (account.key == balance.key) {
            balance = account;
        }
    }
    if (totalOf(details.splits) <= details.due.value()) {
        return std::nullopt;
    }
    const Funds funds{rows.merchant(merchant), rows.holding(merchant, balance.currency) - freed, balance};
    if (funds.mayLeave() < totalOf(details.splits) - details.due.value()) {
        return {{PaymentResult::Unfunded,
                 Message::of("The order's funding was to go to other merchants, but that much can no longer leave.")}};
    }
    return std::nullopt;
}

Effects payOrder(const Context& context, Original& order, const ChannelName& channel) {
    const Details& terms = order.posting.details;
    const MerchantId merchant = context.key.merchant;
    const Money due = dueOf(*order.voucher, order.posting);
    const Money fee = context.rows.merchant(merchant).feeAt(channel).on(due);
    const Money own = order.standing.left(order.voucher->amount) - totalOf(terms.splits);
    const auto releaseAt = terms.releaseAfter ? std::optional(context.now + *terms.releaseAfter) : std::nullopt;
    order.standing.feeReturned = fee == Money() ? fee : fee.share(order.standing.refunded.minor(), due.minor());
    order.end(context, OrderState::Paid);
    for (const auto& [account, amount] : terms.funding) {
        order.standing.funding.push_back({account, amount});
    }
    if (own > Money()) {
        holdProceeds(context, terms.account, releaseAt, order.standing);
    }

    Effects effects = endReservation(order, Reserved::Take);
    for (const auto& [account, amount] : terms.funding) {
        effects.legs.push_back({{merchant, account}, -amount});
    }
    if (own != Money()) {
        effects.legs.push_back({order.account(&Details::account), own});
    }
    giveShares(context, order, releaseAt, effects);
    if (const Money kept = fee - order.standing.feeReturned; kept != Money()) {
        effects.legs.insert(effects.legs.end(),
                            {{balanceAccountOf(merchant), -kept, true}, {platformAccount("fees"), kept}});
    }
    effects.details = {.result = PaymentResult::Paid, .fee = fee, .funding = terms.funding, .splits = terms.splits};
    if (order.standing.proceeds) {
        effects.details.heldUntil = order.standing.proceeds->until;
    }
    return effects;
}

std::optional<FollowOn> payingFromSuspense(Rows& rows, const Voucher& payment, const VoucherKey& order, Money amount,
                                           const Details& details) {
    if (payment.kind != kinds::payment || payment.key.merchant != platform ||
        payment.amount != details.due.value_or(amount)) {
        return std::nullopt;
    }
    const Standing standing = rows.standing(payment.seq);
    // Shares and funding are taken whole or not at all, so a payment that has lost some of its money is left to staff.
    const bool inParts = !details.splits.empty() || !details.funding.empty();
    if (standing.state != SuspenseState::InSuspense || (inParts && standing.left(payment.amount) != payment.amount) ||
        objectionToTaking(rows, order.merchant, amount, details, decodePosting(payment.posting).details.channel)) {
        return std::nullopt;
    }
    return FollowOn{OrderNo(payment.key.name.value + "/applied"),
                    kinds::payment,
                    {{"ref", order.name.value}, {"payment", payment.key.name.value}}};
}

} // namespace counterfoil::rules
