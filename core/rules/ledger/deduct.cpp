#include "core/rules/engine/kinds.h"

namespace counterfoil::rules {
namespace {

/// Takes stock.
class Deduct : public Rule {
public:
    explicit Deduct(Source& source) : stock_(Source::items(source.members.required("items"), StockFlow::Out)) {}

    void needs(MerchantId merchant, Needs& needs) const override { needItems(merchant, stock_, needs); }

    Effects decide(const Context& /*context*/) const override { return {.stock = stock_}; }

private:
    std::vector<StockChange> stock_;
};

} // namespace

std::shared_ptr<const Rule> parseDeduct(Source& source) {
    return std::make_shared<const Deduct>(source);
}

} // namespace counterfoil::rules
