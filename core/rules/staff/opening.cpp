#include "core/rules/engine/kinds.h"

namespace counterfoil::rules {
namespace {

/// Brings in the balance that an account had before the book began, against the platform's equity.
class Opening : public Rule {
public:
    explicit Opening(Source& source)
        : currency_(source.members.required("currency").currency()), dated_(source.members.optional("date")) {
        const Money balance(source.members.required("balance").integer(-maxExact, maxExact));
        legs_ = {{platformAccount(source.members.required("against").name()), -balance},
                 {{source.merchant, source.members.required("account").name<AccountName>()}, balance}};
    }

    void needs(MerchantId /*merchant*/, Needs& needs) const override { needAccounts(legs_, needs); }

    Effects decide(const Context& context) const override {
        const auto date = dated_ ? std::nullopt : std::optional(context.head.firstOpenDay);
        return {.currency = currency_, .date = date, .legs = legs_};
    }

private:
    Currency currency_;
    bool dated_;
    std::vector<Leg> legs_;
};

} // namespace

std::shared_ptr<const Rule> parseOpening(Source& source) {
    return std::make_shared<const Opening>(source);
}

} // namespace counterfoil::rules
