#include "core/rules/engine/proceeds.h"

#include <algorithm>

namespace counterfoil::rules {
namespace {

Freed freedBy(const Context& context, const Standing& standing, Money amount) {
    const MerchantId merchant = context.key.merchant;
    if (standing.funding.empty() &&
        context.rows.account({merchant, standing.proceeds->credited})->overdraft == Money()) {
        return {amount};
    }
    const Merchant& owner = context.rows.merchant(merchant);
    Account account = *context.rows.account({merchant, standing.proceeds->account});
    const WideSum before = heldBackIn(account, owner);
    account.held -= amount;
    return {Money::checked(before - heldBackIn(account, owner)), false};
}

} // namespace

void holdProceeds(const Context& context, const AccountName& account, std::optional<Instant> releaseAt,
                  Standing& standing) {
    const MerchantId merchant = context.key.merchant;
    const Instant earliest = context.now + context.rows.merchant(merchant).terms.delay;
    if (const Instant until = std::max(earliest, releaseAt.value_or(earliest)); until > context.now) {
        // A hold on an overdraft ties up no money.
        const bool escapable =
            earliest > context.now && context.rows.account({merchant, account})->overdraft != Money();
        standing.proceeds = {.account = escapable ? balanceAccountOf(merchant).name : account,
                             .until = until,
                             .earliest = earliest,
                             .credited = account};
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
        const AccountKey credited{context.key.merchant, standing.proceeds->credited};
        const Money before = standing.proceeds->held();
        for (const Leg& leg : effects.legs) {
            standing.proceeds->net += leg.account == account || leg.account == credited ? leg.amount : Money();
        }
        if (const Money change = standing.proceeds->held() - before; change != Money()) {
            effects.holds.push_back({account, change, change > Money()});
            effects.cashOut.freed = freedBy(context, standing, std::max(-change, Money()));
        }
    }
}

} // namespace counterfoil::rules
