#include "core/rules/engine/kinds.h"

namespace counterfoil::rules {
namespace {

/// Takes up an order number, so that the one unique key keeps a straggler from posting under it.
class Void : public Rule {
public:
    explicit Void(Source& /*source*/) {}

    void needs(MerchantId /*merchant*/, Needs& /*needs*/) const override {}

    Effects decide(const Context& /*context*/) const override { return {}; }
};

} // namespace

std::shared_ptr<const Rule> parseVoid(Source& source) {
    return std::make_shared<const Void>(source);
}

} // namespace counterfoil::rules
