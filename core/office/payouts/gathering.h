#pragma once

#include "core/model/book.h"
#include "core/model/payout_run.h"
#include "core/office/engine/secrets.h"
#include "core/store/engine/connection.h"

#include <algorithm>
#include <set>
#include <span>

namespace counterfoil::office {

/// A payee that is younger than this is pointed out, since a changed account is how payouts are stolen.
inline constexpr std::chrono::days payeesAreNewFor{14};

/// Which of the waiting payouts a run is to take.
struct RunChoice {
    /// `bank` if empty.
    std::optional<AccountName> account;
    std::vector<MerchantCode> except;
    /// Later payouts are not looked at.
    std::optional<Seq> through;
    /// All others are left out.
    std::optional<std::set<Seq>> only;
};

struct LeftOut {
    BankPayout payout;
    /// `no_payee`, `payee_unreadable`, `on_statement`, `excepted`, `run_full`, or the code of the merchant's obstacle.
    std::string_view cause;
    Message detail;
};

struct NewPayee {
    MerchantCode merchant;
    BankDetails payee;
    /// What the run pays it.
    Money amount;
};

/// What a run would be, were it approved now.
struct Gathering {
    /// Without its id and approval.
    PayoutRun run;
    std::vector<BankPayout> payouts;
    /// Without those that are in another run.
    std::vector<LeftOut> leftOut;
    /// The newest first.
    std::vector<NewPayee> newPayees;
    /// What the paying account holds by the book, and what other runs have yet to take out of it.
    Money bankBalance;
    Money inOtherRuns;
    bool paused = false;

    /// Differs if any payout, payee or term of the run does.
    std::string print() const;
};

/// For showing a long list in part.
template <class Element>
std::span<const Element> firstOf(const std::vector<Element>& elements, std::size_t most) {
    return {elements.data(), std::min(most, elements.size())};
}

Gathering gatherPayouts(store::Connection& db, const BookInfo& book, const SealingKey& key, const RunChoice& choice);

/// Why each of these payouts must not go to the bank now, for those that must not.
std::vector<LeftOut> heldUpAmong(store::Connection& db, const SealingKey& key, const std::vector<BankPayout>& payouts);

} // namespace counterfoil::office
