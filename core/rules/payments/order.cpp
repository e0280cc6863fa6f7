#include "core/rules/engine/kinds.h"
#include "core/rules/ledger/reservation.h"
#include "core/rules/payments/paying.h"
#include "core/rules/payments/provider_numbers.h"

namespace counterfoil::rules {
namespace {

/// Waits for a buyer's payment, and reserves its items meanwhile.
class Order : public Rule {
public:
    explicit Order(Source& source)
        : currency_(source.members.required("currency").currency()),
          amount_(source.members.required("amount").amount()), account_(balanceAccountOf(source.merchant)),
          reservation_(source, std::chrono::hours(2)) {
        if (const auto account = source.members.optional("account")) {
            account_.name = account->name<AccountName>();
        }
    }

    void needs(MerchantId merchant, Needs& needs) const override {
        needs.accounts.insert(needs.accounts.end(), {account_, balanceAccountOf(merchant)});
        needItems(merchant, reservation_.stock, needs);
    }

    Effects decide(const Context& context) const override {
        Effects effects = reservation_.begin(context, OrderState::Created);
        effects.currency = currency_;
        effects.amount = amount_;
        // A payment cannot be refused, so all that it will touch is checked now. `balance` is in the book's currency.
        effects.promised = {{account_}, {balanceAccountOf(context.key.merchant)}};
        effects.numbers = {numberForProviders('T', context)};
        effects.details.outTradeNo = OutTradeNo(effects.numbers.front());
        effects.details.account = account_.name;
        // After a restore, its callback may have come first.
        if (context.rows.paymentsMayAwaitOrders()) {
            for (const auto& payment : context.rows.withNumber(effects.numbers.front())) {
                if (auto paying = payingFromSuspense(context.rows, *payment, context.key, amount_, account_)) {
                    effects.followOns = {std::move(*paying)};
                    break;
                }
            }
        }
        return effects;
    }

    std::optional<std::pair<Money, Currency>> faceValue() const override { return std::pair(amount_, currency_); }

private:
    Currency currency_;
    Money amount_;
    AccountKey account_;
    Reservation reservation_;
};

} // namespace

std::shared_ptr<const Rule> parseOrder(Source& source) {
    return std::make_shared<const Order>(source);
}

} // namespace counterfoil::rules
