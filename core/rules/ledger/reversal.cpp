#include "core/rules/engine/kinds.h"
#include "core/rules/engine/original.h"
#include "core/rules/engine/ref_rule.h"
#include "core/values/message.h"

namespace counterfoil::rules {
namespace {

/// Undoes a voucher whole, once.
class Reversal : public RefRule {
public:
    using RefRule::RefRule;

    Effects decide(const Context& context) const override {
        Original original = Original::find(context, ref());
        if (traitsOf(original.voucher->kind).undo != Undo::ByMerchant) {
            original.refuseAsNot(Message::of("a transfer, deduction or restock"));
        }
        return original.reverse(context);
    }
};

} // namespace

std::shared_ptr<const Rule> parseReversal(Source& source) {
    return std::make_shared<const Reversal>(source);
}

} // namespace counterfoil::rules
