#include "core/rules/engine/proceeds.h"

#include <algorithm>

namespace counterfoil::rules {

void holdProceeds(const Context& context, const AccountName& account, std::optional<Instant> releaseAt,
                  Standing& standing) {
    const Instant earliest = context.now + context.rows.merchant(context.key.merchant).terms.delay;
    if (const Instant until = std::max(earliest, releaseAt.value_or(earliest)); until > context.now) {
        standing.proceeds = {.account = account, .until = until, .earliest = earliest};
    }
}

void freeProceeds(const Context& context, Standing& standing, Effects& effects) {
    if (const Money held = standing.proceeds->held(); held != Money()) {
        effects.holds.push_back({{context.key.merchant, standing.proceeds->account}, -held});
    }
    standing.proceeds.reset();
}

void followProceeds(const Context& context, Effects& effects) {
    for (Standing& standing : effects.standings) {
        if (!standing.proceeds) {
            continue;
        }
        const AccountKey account{context.key.merchant, standing.proceeds->account};
        const Money before = standing.proceeds->held();
        for (const Leg& leg : effects.legs) {
            standing.proceeds->net += leg.account == account ? leg.amount : Money();
        }
        if (const Money change = standing.proceeds->held() - before; change != Money()) {
            effects.holds.push_back({account, change, change > Money()});
            effects.cashOut.ofHeld -= std::min(change, Money());
        }
    }
}

} // namespace counterfoil::rules
