#include "core/rules/engine/kinds.h"

namespace counterfoil::rules {
namespace {

/// Moves money among a merchant's accounts, and takes any items, all or nothing.
class Transfer : public Rule {
public:
    explicit Transfer(Source& source)
        : currency_(source.members.required("currency").currency()),
          legs_(source.lines(source.members.required("lines"))) {
        if (const auto items = source.members.optional("items")) {
            stock_ = Source::items(*items, StockFlow::Out);
        }
    }

    void needs(MerchantId merchant, Needs& needs) const override {
        needAccounts(legs_, needs);
        needItems(merchant, stock_, needs);
    }

    Effects decide(const Context& /*context*/) const override {
        return {.currency = currency_, .legs = legs_, .stock = stock_};
    }

    std::optional<std::pair<Money, Currency>> faceValue() const override {
        std::int64_t debits = 0;
        for (const Leg& leg : legs_) {
            debits = std::min(maxExact, debits - std::min<std::int64_t>(leg.amount.minor(), 0));
        }
        return std::pair(Money(debits), currency_);
    }

private:
    Currency currency_;
    std::vector<Leg> legs_;
    std::vector<StockChange> stock_;
};

} // namespace

std::shared_ptr<const Rule> parseTransfer(Source& source) {
    return std::make_shared<const Transfer>(source);
}

} // namespace counterfoil::rules
