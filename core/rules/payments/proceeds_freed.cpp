#include "core/rules/engine/kinds.h"
#include "core/rules/engine/original.h"
#include "core/rules/engine/proceeds.h"
#include "core/rules/engine/ref_rule.h"
#include "core/values/message.h"

namespace counterfoil::rules {
namespace {

/// The time for which an order's or a share's money was held has run out.
class ProceedsFreed : public RefRule {
public:
    using RefRule::RefRule;

    Effects decide(const Context& context) const override {
        Original sale = Original::find(context, ref());
        if (!sale.standing.proceeds || sale.standing.proceeds->until > context.now) {
            throw Failure(Code::WrongState, Message::of("No money of %1 is due to be freed.", quote(ref().value)));
        }
        Effects effects{.amount = sale.standing.proceeds->held(),
                        .original = sale.voucher,
                        .details = {.fromMerchant = sale.posting.details.fromMerchant,
                                    .fromOrderNo = sale.posting.details.fromOrderNo}};
        freeProceeds(context, sale.standing, effects);
        effects.standings = {sale.standing};
        return effects;
    }
};

} // namespace

std::shared_ptr<const Rule> parseProceedsFreed(Source& source) {
    return std::make_shared<const ProceedsFreed>(source);
}

} // namespace counterfoil::rules
