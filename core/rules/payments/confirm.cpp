#include "core/rules/engine/kinds.h"
#include "core/rules/engine/proceeds.h"
#include "core/rules/engine/ref_rule.h"
#include "core/rules/payments/sharing.h"
#include "core/values/message.h"

namespace counterfoil::rules {
namespace {

/// The buyer has the goods, so an order's money need be held no longer than each merchant's own delay. It is no fault
/// if the time has run out first. Each receiver whose share is held gets one of these too.
class Confirm : public RefRule {
public:
    using RefRule::RefRule;

    Effects decide(const Context& context) const override {
        Original sale = Original::find(context, ref());
        if (sale.voucher->kind == kinds::order) {
            sale.requireState({OrderState::Paid, OrderState::Refunded}, Code::WrongState);
        } else if (sale.voucher->kind != kinds::share) {
            sale.refuseAsNot(Message::of("an order"));
        }
        Effects effects{.notBefore = context.today, .original = sale.voucher};
        if (auto& proceeds = sale.standing.proceeds) {
            proceeds->until = proceeds->earliest;
            if (proceeds->until <= context.now) {
                freeProceeds(context, sale.standing, effects);
            } else {
                effects.details.heldUntil = proceeds->until;
            }
            effects.standings = {sale.standing};
        }
        effects.details.fromMerchant = sale.posting.details.fromMerchant;
        effects.details.fromOrderNo = sale.posting.details.fromOrderNo;

        const OrderNo number(std::string(kinds::confirm) + '/' + voucherNumber(context.head.epoch, context.seq));
        for (const Split& split : sale.posting.details.splits) {
            const Original share = shareOf(context, ref(), split.whose);
            if (const auto& proceeds = share.standing.proceeds; proceeds && proceeds->until > proceeds->earliest) {
                const VoucherKey& key = share.voucher->key;
                effects.followOns.push_back({number, kinds::confirm, {{"ref", key.name.value}}, key.merchant});
            }
        }
        return effects;
    }
};

} // namespace

std::shared_ptr<const Rule> parseConfirm(Source& source) {
    return std::make_shared<const Confirm>(source);
}

} // namespace counterfoil::rules
