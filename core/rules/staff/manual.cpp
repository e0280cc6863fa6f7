#include "core/rules/engine/kinds.h"

namespace counterfoil::rules {
namespace {

/// Lines that staff wrote, among one merchant's accounts and the platform's.
class Manual : public Rule {
public:
    explicit Manual(Source& source)
        : currency_(source.members.required("currency").currency()),
          legs_(source.lines(source.members.required("lines"), Reach::PlatformToo)) {
        source.members.required("maker");
        source.members.required("approver");
    }

    void needs(MerchantId /*merchant*/, Needs& needs) const override { needAccounts(legs_, needs); }

    Effects decide(const Context& /*context*/) const override { return {.currency = currency_, .legs = legs_}; }

private:
    Currency currency_;
    std::vector<Leg> legs_;
};

} // namespace

std::shared_ptr<const Rule> parseManual(Source& source) {
    return std::make_shared<const Manual>(source);
}

} // namespace counterfoil::rules
