#pragma once

#include "core/model/payout_run.h"
#include "core/office/engine/deed.h"

namespace counterfoil::office {

/// Money that has `Failed` never left the bank. Money that is `Returned` left and came back.
enum class PayoutEnd { Paid, Failed, Returned };

/// What the bank has said of a payout.
struct PayoutResult {
    Seq payout;
    PayoutEnd end = PayoutEnd::Paid;
    /// The bank's. The voucher takes the first day on or after it that is open, and not before what it follows.
    std::optional<Date> date;
    /// The bank's own number for the movement or the refusal.
    std::string bankReference;
    /// The merchant sees it.
    std::string memo;
};

inline constexpr std::size_t maxBankReferenceBytes = 200;

/// Books what a statement of this account shows. A freeze or a chargeback is no bar, since the money has moved.
/// Gives an outcome for each, in order: a refusal of one stops no other.
std::vector<posting::Outcome> bookStatedResults(const Deed& deed, const AccountName& account,
                                                const std::vector<PayoutResult>& results);

/// Books what staff have learned from the bank, all or nothing, and gives each one's voucher; a repeat posts nothing.
/// A payout of a run that was never saved can have no result. One whose file is out fails only with the bank's
/// reference, since the bank may still pay it. `account` paid those that are in no run; `bank` if empty.
std::vector<Voucher> enterResults(const Deed& deed, const std::vector<PayoutResult>& results,
                                  const std::optional<AccountName>& account);

/// The payouts of a run that have no result yet, but for `except`, each of which must be the run's.
std::vector<BankPayout> stillWaitingIn(store::Connection& db, const BookInfo& book, RunId run,
                                       const std::vector<Seq>& except);

} // namespace counterfoil::office
