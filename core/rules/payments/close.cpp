#include "core/rules/engine/kinds.h"
#include "core/rules/engine/ref_rule.h"
#include "core/rules/ledger/reservation.h"
#include "core/values/message.h"

namespace counterfoil::rules {
namespace {

/// Gives up on an unpaid order.
class Close : public RefRule {
public:
    using RefRule::RefRule;

    Effects decide(const Context& context) const override {
        Original order = Original::find(context, ref());
        if (order.voucher->kind != kinds::order) {
            order.refuseAsNot(Message::of("an order"));
        }
        return closeOrder(context, std::move(order), {});
    }
};

} // namespace

std::shared_ptr<const Rule> parseClose(Source& source) {
    return std::make_shared<const Close>(source);
}

} // namespace counterfoil::rules
