#include "core/rules/engine/freeze.h"

#include "core/model/freeze.h"
#include "core/rules/engine/kinds.h"

namespace counterfoil::rules {

void requireNotFrozen(const Request& request, const Effects& effects, const Context& context) {
    if (request.origin == Origin::Platform || traitsOf(request.kind).despiteFreeze) {
        return;
    }
    const Merchant& merchant = context.rows.merchant(request.key.merchant);
    if (auto freeze = freezeOn(merchant)) {
        throw Failure(std::move(*freeze));
    }
    for (const auto* legs : {&effects.legs, &effects.holds, &effects.promised}) {
        for (const Leg& leg : *legs) {
            const Account* account = context.rows.account(leg.account);
            if (auto freeze = account != nullptr ? freezeOn(merchant, *account) : std::nullopt) {
                throw Failure(std::move(*freeze));
            }
        }
    }
}

} // namespace counterfoil::rules
