#include "core/rules/engine/kinds.h"
#include "core/rules/engine/ref_rule.h"
#include "core/rules/ledger/reservation.h"

namespace counterfoil::rules {
namespace {

/// Frees all that a hold set aside.
class Release : public RefRule {
public:
    using RefRule::RefRule;

    Effects decide(const Context& context) const override {
        Original hold = liveHold(context, ref());
        hold.end(context, HoldState::Released);
        return endReservation(hold, Reserved::Free);
    }
};

} // namespace

std::shared_ptr<const Rule> parseRelease(Source& source) {
    return std::make_shared<const Release>(source);
}

} // namespace counterfoil::rules
