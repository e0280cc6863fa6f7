#include "core/rules/kinds.h"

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
            .standings = {{.voucher = context.seq, .state = std::string(states::requested)}},
            .cashOut = {amount_, CashOut::Way::Payout}};
    }

private:
    Money amount_;
};

} // namespace

const Kind payoutKind{"payout", Origin::Merchant, parseAs<Payout>};

} // namespace counterfoil::rules
