#include "core/rules/engine/kinds.h"
#include "core/rules/ledger/reservation.h"
#include "core/rules/payments/paying.h"
#include "core/rules/payments/provider_numbers.h"
#include "core/rules/payments/sharing.h"
#include "core/values/message.h"

namespace counterfoil::rules {
namespace {

/// Waits for a buyer's payment, and reserves its items and its funding meanwhile.
class Order : public Rule {
public:
    explicit Order(Source& source)
        : currency_(source.members.required("currency").currency()),
          amount_(source.members.required("amount").integer(0, maxExact)), account_(balanceAccountOf(source.merchant)),
          reservation_(source, std::chrono::hours(2)),
          funding_(partsOf<AccountName>(source, "funding", "account", maxFundingLines)),
          splits_(partsOf<MerchantCode>(source, "splits", "merchant", maxSplits)) {
        if (const auto account = source.members.optional("account")) {
            account_.name = account->name<AccountName>();
        }
        if (const auto field = source.members.optional("release_after")) {
            if (const std::int64_t seconds = field->integer(0, std::chrono::seconds(longestDelay).count());
                seconds > 0) {
                releaseAfter_ = std::chrono::seconds(seconds);
            }
        }
    }

    void needs(MerchantId merchant, Needs& needs) const override {
        needs.accounts.insert(needs.accounts.end(), {account_, balanceAccountOf(merchant)});
        for (const Funding& part : funding_) {
            needs.accounts.push_back({merchant, part.whose});
        }
        needItems(merchant, reservation_.stock, needs);
    }

    Effects decide(const Context& context) const override {
        requireReceivers(context);
        const Money due = amount_ - totalOf(funding_);
        Effects effects = reservation_.begin(context, OrderState::Created);
        effects.currency = currency_;
        effects.amount = amount_;
        for (const auto& [account, amount] : funding_) {
            effects.holds.push_back({{context.key.merchant, account}, amount});
        }
        // What the provider's money does not cover leaves the merchant, as a payout would.
        effects.cashOut = {totalOf(splits_) - due};
        // A payment cannot be refused, so all that it will touch is checked now. `balance` is in the book's currency.
        effects.promised = {{account_}, {balanceAccountOf(context.key.merchant)}};
        effects.numbers = {numberForProviders('T', context)};
        effects.details.outTradeNo = OutTradeNo(effects.numbers.front());
        effects.details.account = account_.name;
        effects.details.due = due;
        effects.details.funding = funding_;
        effects.details.splits = splits_;
        effects.details.releaseAfter = releaseAfter_;
        if (due == Money()) {
            effects.details.orderState = OrderState::Paid;
            effects.followOns = {{OrderNo(std::string(kinds::payment) + '/' + context.key.name.value),
                                  kinds::payment,
                                  {{"ref", context.key.name.value}}}};
        } else if (context.rows.paymentsMayAwaitOrders()) {
            // After a restore, its callback may have come first.
            for (const auto& payment : context.rows.withNumber(effects.numbers.front())) {
                if (auto paying = payingFromSuspense(context.rows, *payment, context.key, amount_, effects.details)) {
                    effects.followOns = {std::move(*paying)};
                    break;
                }
            }
        }
        return effects;
    }

    std::optional<std::pair<Money, Currency>> faceValue() const override { return std::pair(amount_, currency_); }

private:
    template <class Whose>
    std::vector<Part<Whose>> partsOf(Source& source, std::string_view member, std::string_view name,
                                     std::size_t most) const {
        const auto field = source.members.optional(member);
        auto parts = field ? readParts<Whose>(*field, name, most) : std::vector<Part<Whose>>();
        if (totalOf(parts) > amount_) {
            field->reject(Message::of("must add up to no more than the amount"));
        }
        return parts;
    }

    void requireReceivers(const Context& context) const {
        if (!splits_.empty() && !context.rows.merchant(context.key.merchant).terms.maySplit) {
            throw Failure(Code::Forbidden, Message::of("The platform has not allowed your orders to have splits."));
        }
        for (const Split& split : splits_) {
            const std::optional<MerchantId> receiver = context.rows.merchantId(split.whose);
            if (!receiver) {
                throw Failure(Code::UnknownMerchant, Message::of("There is no merchant %1.", quote(split.whose.value)),
                              {{"merchant", split.whose.value}});
            }
            if (receiver == context.key.merchant) {
                input::reject("/splits", Message::of("must name other merchants: what they leave is yours"));
            }
        }
    }

    Currency currency_;
    Money amount_;
    AccountKey account_;
    Reservation reservation_;
    std::vector<Funding> funding_;
    std::vector<Split> splits_;
    std::optional<std::chrono::seconds> releaseAfter_;
};

} // namespace

std::shared_ptr<const Rule> parseOrder(Source& source) {
    return std::make_shared<const Order>(source);
}

} // namespace counterfoil::rules
