#include "core/model/phrase.h"
#include "core/rules/fees.h"
#include "core/rules/kinds.h"
#include "core/rules/original.h"
#include "core/rules/provider_numbers.h"
#include "core/rules/ref_rule.h"
#include "core/rules/refund_limits.h"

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
        if (kind == orderKind.name) {
            return ofOrder(context, original);
        }
        if (kind == paymentKindName) {
            return ofSuspense(context, original);
        }
        if ((kind != transferKind.name && kind != captureKind.name) || original.posting.lines.size() != 2) {
            original.refuseAsNot(Phrase::of("an order, a two-line transfer or a capture"));
        }
        return ofTransfer(context, original);
    }

private:
    /// Counts this refund toward the caps. Refunds that are still on their way count too.
    void take(Original& original, Money paid) const {
        original.requireAtMost(amount_, original.standing.left(paid), "refund");
        original.giveBack(stock_);
        original.standing.refunded += amount_;
    }

    Effects ofTransfer(const Context& context, Original& original) const {
        original.requireNotReversed();
        take(original, original.voucher->amount);
        if (original.standing.refunded == original.voucher->amount) {
            original.standing.state = states::refunded;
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

        Effects effects = throughProvider(context, order, payment, order.account("account"));
        effects.legs.insert(effects.legs.end(), feeLegs.begin(), feeLegs.end());
        effects.stock = stock_;
        effects.details["fee_returned"] = feeBack.minor();
        effects.cashOut = {amount_ - feeBack};
        return effects;
    }

    /// A restore can lose a refund that the provider goes on to pay. The book then has it as one made outside.
    static std::shared_ptr<const Voucher> madeAlready(const Context& context, const Original& order) {
        return order.standing.refundsConfirmed == Money()
                   ? nullptr
                   : firstOfKind(context.rows, numberForProviders('R', context), refundOutsideKindName);
    }

    /// Moves no money a second time.
    Effects asMade(const Context& context, Original& order, Original made) const {
        if (made.voucher->amount != amount_ ||
            made.posting.detail("out_trade_no") != order.posting.detail("out_trade_no")) {
            throw Failure(Code::WrongState,
                          Phrase::of("The provider has made another refund under this order number, of %1.",
                                     formatMoney(made.voucher->amount, made.voucher->currency)));
        }
        order.giveBack(stock_);
        made.standing.exception->state = states::resolved;
        Effects effects =
            described(context, order, Original::find(context, order.standing.endedBy.value()), states::succeeded);
        effects.standings.push_back(made.standing);
        effects.numbers.push_back(countedBeforeNumber(made.voucher->key.merchant));
        effects.stock = stock_;
        effects.details["fee_returned"] = 0;
        return effects;
    }

    /// Only the platform can name a payment as its ref.
    Effects ofSuspense(const Context& context, Original& payment) const {
        payment.requireState({states::inSuspense}, Code::WrongState);
        take(payment, payment.voucher->amount);
        payment.standing.state = states::refunding;
        payment.standing.exception->state = states::refunding;
        return throughProvider(context, payment, payment, platformAccount("suspense"));
    }

    Effects throughProvider(const Context& context, const Original& original, const Original& payment,
                            const AccountKey& from) const {
        Effects effects = described(context, original, payment, states::pending);
        effects.legs = {{from, -amount_}, {platformAccount("refunds_payable"), amount_}};
        effects.outbox = {{OutboxChange::Act::Send, topics::refund, context.seq, payment.posting.detail("channel")}};
        return effects;
    }

    Effects described(const Context& context, const Original& original, const Original& payment,
                      std::string_view state) const {
        Effects effects = original.effects();
        effects.amount = amount_;
        effects.standings.push_back({.voucher = context.seq, .state = std::string(state)});
        effects.numbers = {numberForProviders('R', context)};
        effects.details = {{"out_refund_no", effects.numbers.front()},
                           {"channel", payment.posting.detail("channel")},
                           {"out_trade_no", payment.posting.detail("out_trade_no")},
                           {"trade_no", payment.posting.detail("trade_no")},
                           {"paid", payment.voucher->amount.minor()}};
        return effects;
    }

    Money amount_;
    std::vector<StockChange> stock_;
};

} // namespace

const Kind refundKind{"refund", Origin::Merchant, parseAs<Refund>};

} // namespace counterfoil::rules
