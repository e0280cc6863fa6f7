#include "core/rules/engine/kinds.h"
#include "core/rules/engine/limits.h"
#include "core/rules/engine/original.h"
#include "core/rules/engine/ref_rule.h"
#include "core/values/message.h"

namespace counterfoil::rules {
namespace {

/// What has become of a payout at the bank.
class PayoutResult : public RefRule {
public:
    explicit PayoutResult(Source& source) : RefRule(source) {
        // They are only a record.
        source.members.optional("bank_date");
        source.members.optional("bank_reference");
    }

protected:
    Original payoutIn(const Context& context, PayoutState state) const {
        Original payout = Original::find(context, ref());
        if (payout.voucher->kind != kinds::payout) {
            payout.refuseAsNot(Message::of("a payout"));
        }
        payout.requireState({state}, Code::WrongState);
        return payout;
    }

    static Effects moving(const Original& payout, const AccountKey& debited, const AccountKey& credited) {
        Effects effects = payout.effects();
        effects.legs = {{debited, -payout.voucher->amount}, {credited, payout.voucher->amount}};
        return effects;
    }
};

class PayoutPaid : public PayoutResult {
public:
    explicit PayoutPaid(Source& source) : PayoutResult(source) {
        if (const auto account = source.members.optional("account")) {
            account_ = account->name();
        }
        if (const auto sent = source.members.optional("sent")) {
            sent_ = sent->boolean();
        }
    }

    Effects decide(const Context& context) const override {
        Original payout = payoutIn(context, PayoutState::Requested);
        if (auto obstacle = sent_ ? std::nullopt : fundsOf(context).obstacleToPayouts()) {
            throw Failure(std::move(*obstacle));
        }
        payout.end(context, PayoutState::PaidOut);
        return moving(payout, platformAccount("payouts_payable"), platformAccount(account_));
    }

private:
    std::string account_ = "bank";
    /// The bank is known to have had it, so nothing that has befallen the merchant since can hold it up.
    bool sent_ = false;
};

class PayoutFailed : public PayoutResult {
public:
    using PayoutResult::PayoutResult;

    Effects decide(const Context& context) const override {
        Original payout = payoutIn(context, PayoutState::Requested);
        payout.end(context, PayoutState::Failed);
        return moving(payout, platformAccount("payouts_payable"), balanceAccountOf(context.key.merchant));
    }
};

/// The money is back in the account that paid it. The payout goes on naming the voucher that did.
class PayoutReturned : public PayoutResult {
public:
    using PayoutResult::PayoutResult;

    Effects decide(const Context& context) const override {
        Original payout = payoutIn(context, PayoutState::PaidOut);
        const Original paid = Original::find(context, payout.standing.endedBy.value());
        payout.standing.state = PayoutState::Returned;
        return moving(payout, paid.posting.lines.back().key(platform), balanceAccountOf(context.key.merchant));
    }
};

} // namespace

std::shared_ptr<const Rule> parsePayoutPaid(Source& source) {
    return std::make_shared<const PayoutPaid>(source);
}

std::shared_ptr<const Rule> parsePayoutFailed(Source& source) {
    return std::make_shared<const PayoutFailed>(source);
}

std::shared_ptr<const Rule> parsePayoutReturned(Source& source) {
    return std::make_shared<const PayoutReturned>(source);
}

} // namespace counterfoil::rules
