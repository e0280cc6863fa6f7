#include "core/rules/engine/kinds.h"

namespace counterfoil::rules {
namespace {

/// Puts on the chain who changed a fee, an overdraft or a role. It moves nothing: its request is the record.
class Setting : public Rule {
public:
    explicit Setting(Source& source) {
        for (const char* member : {"by", "setting", "subject", "value"}) {
            source.members.required(member);
        }
        source.members.optional("maker");
        source.members.optional("approver");
    }

    void needs(MerchantId /*merchant*/, Needs& /*needs*/) const override {}

    Effects decide(const Context& /*context*/) const override { return {}; }
};

} // namespace

std::shared_ptr<const Rule> parseSetting(Source& source) {
    return std::make_shared<const Setting>(source);
}

} // namespace counterfoil::rules
