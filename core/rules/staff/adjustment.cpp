#include "core/rules/engine/kinds.h"
#include "core/values/message.h"

namespace counterfoil::rules {
namespace {

/// Staff change an item's stock on hand, but only if it is still at the version that they saw.
class Adjustment : public Rule {
public:
    explicit Adjustment(Source& source) {
        const input::Field change = source.members.required("change");
        stock_ = {{.sku = source.members.required("sku").name<Sku>(),
                   .onHand = change.integer(-maxExact, maxExact),
                   .ifVersion = source.members.required("if_version").integer(1, maxExact)}};
        if (stock_.front().onHand == 0) {
            change.reject(Message::of("must not be 0"));
        }
        source.members.required("maker");
    }

    void needs(MerchantId merchant, Needs& needs) const override { needItems(merchant, stock_, needs); }

    Effects decide(const Context& /*context*/) const override { return {.stock = stock_}; }

private:
    std::vector<StockChange> stock_;
};

} // namespace

std::shared_ptr<const Rule> parseAdjustment(Source& source) {
    return std::make_shared<const Adjustment>(source);
}

} // namespace counterfoil::rules
