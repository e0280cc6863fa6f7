#include "core/rules/engine/kinds.h"

namespace counterfoil::rules {
namespace {

/// Puts on the chain that the book was restored, and so may have forgotten vouchers that once followed this point.
class Restore : public Rule {
public:
    explicit Restore(Source& source) {
        source.members.required("by");
        source.members.required("backup_made_at");
    }

    void needs(MerchantId /*merchant*/, Needs& /*needs*/) const override {}

    Effects decide(const Context& /*context*/) const override { return {}; }
};

} // namespace

std::shared_ptr<const Rule> parseRestore(Source& source) {
    return std::make_shared<const Restore>(source);
}

} // namespace counterfoil::rules
