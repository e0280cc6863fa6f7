#include "core/rules/engine/kinds.h"
#include "core/rules/engine/original.h"
#include "core/rules/engine/ref_rule.h"
#include "core/rules/payments/fees.h"
#include "core/rules/payments/provider_numbers.h"
#include "core/rules/payments/refund_limits.h"
#include "core/values/message.h"

#include <algorithm>

namespace counterfoil::rules {
namespace {

/// Gives back part or all of what an earlier voucher took: among the merchant's accounts, or through a provider.
class Refund : public RefRule {
public:
    explicit Refund(Source& source) : RefRule(source), amount_(source.members.required("amount").amount()) {
        if (const auto items = source.members.optional("items")) {
            stock_ = Source::items(*items, StockFlow::In);
        }
    }

    Effects decide(const Context& context) const override {
        Original original = Original::find(context, ref());
        const std::string& kind = original.voucher->kind;
        if (kind == kinds::order) {
            return ofOrder(context, original);
        }
        if (kind == kinds::payment) {
            return ofSuspense(context, original);
        }
        if (!traitsOf(kind).refundable || original.posting.lines.size() != 2) {
            original.refuseAsNot(Message::of("an order, a two-line transfer or a capture"));
        }
        return ofTransfer(context, original);
    }

private:
    /// Counts this refund toward the caps. Refunds that are still on their way count too.
    void take(Original& original, Money paid) const {
        original.requireAtMost(amount_, original.standing.left(paid), Word("refund"));
        original.giveBack(stock_);
        original.standing.refunded += amount_;
    }

    Effects ofTransfer(const Context& context, Original& original) const {
        original.requireNotReversed();
        take(original, original.voucher->amount);
        if (original.standing.refunded == original.voucher->amount) {
            original.standing.state = VoucherState::Refunded;
        }
        Effects effects = original.effects();
        effects.currency = original.voucher->currency;
        effects.stock = stock_;
        for (const Line& line : original.posting.lines) {
            effects.legs.push_back({line.key(context.key.merchant), line.change < Money() ? amount_ : -amount_});
        }
        std::ranges::sort(effects.legs, {}, &Leg::amount);
        return effects;
    }

    Effects ofOrder(const Context& context, Original& order) const {
        Standing& standing = order.standing;
        const Money paid = standing.isPaid() ? order.voucher->amount : Money();
        if (const auto made = madeAlready(context, order)) {
            return asMade(context, order, Original::of(context, made));
        }
        take(order, paid);
        const Original payment = Original::find(context, standing.endedBy.value());
        requireProviderRefunds(context, order, payment);
        ++standing.providerRefunds;
        std::vector<Leg> feeLegs;
        const Money feeBack = returnFee(context, standing, paid, feeLegs);

        Effects effects = throughProvider(context, order, payment, order.account(&Details::account));
        effects.legs.insert(effects.legs.end(), feeLegs.begin(), feeLegs.end());
        effects.stock = stock_;
        effects.details.feeReturned = feeBack;
        effects.cashOut = {amount_ - feeBack};
        return effects;
    }

    /// A restore can lose a refund that the provider goes on to pay. The book then has it as one made outside.
    static std::shared_ptr<const Voucher> madeAlready(const Context& context, const Original& order) {
        return order.standing.refundsConfirmed == Money()
                   ? nullptr
                   : firstOfKind(context.rows, numberForProviders('R', context), kinds::refundOutside);
    }

    /// Moves no money a second time.
    Effects asMade(const Context& context, Original& order, Original made) const {
        if (made.voucher->amount != amount_ || made.posting.details.outTradeNo != order.posting.details.outTradeNo) {
            throw Failure(Code::WrongState,
                          Message::of("The provider has made another refund under this order number, of %1.",
                                      Amount(made.voucher->amount, made.voucher->currency)));
        }
        order.giveBack(stock_);
        made.standing.exception->state = ExceptionState::Resolved;
        Effects effects =
            described(context, order, Original::find(context, order.standing.endedBy.value()), RefundState::Succeeded);
        effects.standings.push_back(made.standing);
        effects.numbers.push_back(countedBeforeNumber(made.voucher->key.merchant));
        effects.stock = stock_;
        effects.details.feeReturned = Money();
        return effects;
    }

    /// Only the platform can name a payment as its ref.
    Effects ofSuspense(const Context& context, Original& payment) const {
        payment.requireState({SuspenseState::InSuspense}, Code::WrongState);
        take(payment, payment.voucher->amount);
        payment.standing.state = SuspenseState::Refunding;
        payment.standing.exception->state = ExceptionState::Refunding;
        return throughProvider(context, payment, payment, platformAccount("suspense"));
    }

    Effects throughProvider(const Context& context, const Original& original, const Original& payment,
                            const AccountKey& from) const {
        Effects effects = described(context, original, payment, RefundState::Pending);
        effects.legs = {{from, -amount_}, {platformAccount("refunds_payable"), amount_}};
        effects.outbox = {
            {OutboxChange::Act::Send, topics::refund, context.seq, payment.posting.details.channel.value}};
        return effects;
    }

    Effects described(const Context& context, const Original& original, const Original& payment,
                      RefundState state) const {
        Effects effects = original.effects();
        effects.amount = amount_;
        effects.standings.push_back({.voucher = context.seq, .state = state});
        effects.numbers = {numberForProviders('R', context)};
        effects.details = {.channel = payment.posting.details.channel,
                           .outTradeNo = payment.posting.details.outTradeNo,
                           .tradeNo = payment.posting.details.tradeNo,
                           .outRefundNo = OutRefundNo(effects.numbers.front()),
                           .paid = payment.voucher->amount};
        return effects;
    }

    Money amount_;
    std::vector<StockChange> stock_;
};

} // namespace

std::shared_ptr<const Rule> parseRefund(Source& source) {
    return std::make_shared<const Refund>(source);
}

} // namespace counterfoil::rules
