#include "core/rules/engine/kinds.h"

namespace counterfoil::rules {
namespace {

/// Puts the close of a month on the chain. It moves nothing: its evidence holds the figures that were frozen.
class PeriodClose : public Rule {
public:
    explicit PeriodClose(Source& source) {
        source.members.optional("maker");
        source.members.required("approver");
        source.members.required("still_open");
    }

    void needs(MerchantId /*merchant*/, Needs& /*needs*/) const override {}

    Effects decide(const Context& /*context*/) const override { return {}; }
};

} // namespace

std::shared_ptr<const Rule> parsePeriodClose(Source& source) {
    return std::make_shared<const PeriodClose>(source);
}

} // namespace counterfoil::rules
