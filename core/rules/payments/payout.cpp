#include "core/rules/engine/kinds.h"

namespace counterfoil::rules {
namespace {

/// Asks the platform to pay a merchant from its `balance`.
class Payout : public Rule {
public:
    explicit Payout(Source& source) : amount_(source.members.required("amount").amount()) {}

    void needs(MerchantId merchant, Needs& needs) const override {
        needs.accounts.push_back(balanceAccountOf(merchant));
    }

    Effects decide(const Context& context) const override {
        return {
            .legs = {{balanceAccountOf(context.key.merchant), -amount_}, {platformAccount("payouts_payable"), amount_}},
            .standings = {{.voucher = context.seq, .state = PayoutState::Requested}},
            .cashOut = {amount_, CashOut::Way::Payout}};
    }

private:
    Money amount_;
};

} // namespace

std::shared_ptr<const Rule> parsePayout(Source& source) {
    return std::make_shared<const Payout>(source);
}

} // namespace counterfoil::rules
