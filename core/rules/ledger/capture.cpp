#include "core/rules/engine/kinds.h"
#include "core/rules/engine/ref_rule.h"
#include "core/rules/ledger/reservation.h"

namespace counterfoil::rules {
namespace {

/// Makes the transfer that a hold promised, or a smaller one.
class Capture : public RefRule {
public:
    explicit Capture(Source& source) : RefRule(source) {
        if (const auto amount = source.members.optional("amount")) {
            amount_ = amount->amount();
        }
    }

    Effects decide(const Context& context) const override {
        Original hold = liveHold(context, ref());
        const Money amount = amount_.value_or(hold.voucher->amount);
        hold.requireAtMost(amount, hold.voucher->amount, Word("capture"));
        hold.end(context, HoldState::Captured);
        Effects effects = endReservation(hold, Reserved::Take);
        effects.legs = {{hold.account(&Details::debitAccount), -amount},
                        {hold.account(&Details::creditAccount), amount}};
        return effects;
    }

private:
    std::optional<Money> amount_;
};

} // namespace

std::shared_ptr<const Rule> parseCapture(Source& source) {
    return std::make_shared<const Capture>(source);
}

} // namespace counterfoil::rules
