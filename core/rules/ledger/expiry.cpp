#include "core/rules/engine/kinds.h"
#include "core/rules/engine/ref_rule.h"
#include "core/rules/ledger/reservation.h"
#include "core/values/message.h"

namespace counterfoil::rules {
namespace {

/// Ends an order or hold whose time has run out.
class Expiry : public RefRule {
public:
    using RefRule::RefRule;

    Effects decide(const Context& context) const override {
        Original original = Original::find(context, ref());
        if (original.standing.expiresAt > context.now) {
            throw Failure(Code::WrongState, Message::of("The time of %1 has not run out.", quote(ref().value)));
        }
        if (original.voucher->kind == kinds::order) {
            return closeOrder(context, std::move(original), Message::verbatim("expired"));
        }
        original.requireState({HoldState::Held}, Code::HoldEnded);
        original.end(context, HoldState::Expired);
        return endReservation(original, Reserved::Free);
    }
};

} // namespace

std::shared_ptr<const Rule> parseExpiry(Source& source) {
    return std::make_shared<const Expiry>(source);
}

} // namespace counterfoil::rules
