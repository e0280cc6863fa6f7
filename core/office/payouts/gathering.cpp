#include "core/office/payouts/gathering.h"

#include "core/crypto/digest.h"
#include "core/office/ledger/naming.h"
#include "core/office/payouts/bank_details.h"
#include "core/office/payouts/paying_account.h"
#include "core/rules/payments/payout_reference.h"
#include "core/store/bank/lines.h"
#include "core/store/ledger/holdings.h"
#include "core/store/ledger/merchants.h"
#include "core/store/payouts/bank_details.h"
#include "core/store/payouts/payouts.h"
#include "core/store/payouts/runs.h"

#include <algorithm>
#include <set>

namespace counterfoil::office {
namespace {

std::vector<NewPayee> newPayeesAmong(const std::vector<BankPayout>& payouts) {
    const Instant since = now() - payeesAreNewFor;
    std::map<MerchantCode, NewPayee> byMerchant;
    for (const BankPayout& payout : payouts) {
        if (payout.payee && payout.payee->changedAt > since) {
            byMerchant.try_emplace(payout.merchantCode, NewPayee{payout.merchantCode, *payout.payee})
                .first->second.amount += payout.amount;
        }
    }
    std::vector<NewPayee> payees;
    payees.reserve(byMerchant.size());
    for (auto& [merchant, payee] : byMerchant) {
        payees.push_back(std::move(payee));
    }
    std::ranges::stable_sort(payees, std::greater(), [](const NewPayee& one) { return one.payee.changedAt; });
    return payees;
}

/// Any waiting payout may have been in a run that a restore has forgotten.
std::optional<std::string> forgottenRunAmong(store::Connection& db, const std::set<std::string>& references) {
    std::vector<std::string> runs;
    std::ranges::copy_if(references, std::back_inserter(runs), rules::isRunReference);
    for (const PayoutRun& known : store::findRunsByReference(db, runs)) {
        std::erase(runs, known.reference);
    }
    return runs.empty() ? std::nullopt : std::optional(runs.front());
}

} // namespace

std::string Gathering::print() const {
    // A number is sealed afresh whenever it or its holder or bank changes.
    std::string content = run.reference + run.payer.value_or(BankDetails()).sealed;
    content += run.sheet ? run.sheet->shown() : "";
    for (const BankPayout& payout : payouts) {
        content += payout.payee.value().sealed;
    }
    return toHex(crypto::sha256(content));
}

std::vector<LeftOut> heldUpAmong(store::Connection& db, const SealingKey& key, const std::vector<BankPayout>& payouts) {
    std::set<MerchantId> merchants;
    for (const BankPayout& payout : payouts) {
        merchants.insert(payout.key.merchant);
    }
    const std::map<MerchantId, Funds> funds = store::fundsOf(db, {merchants.begin(), merchants.end()});
    const std::set<std::string> debited = store::unmatchedDebitReferences(db);
    const auto forgotten = forgottenRunAmong(db, debited);
    std::vector<LeftOut> heldUp;
    for (const BankPayout& payout : payouts) {
        if (payout.state != PayoutState::Requested) {
            heldUp.push_back({payout, Code::WrongState.word, Message::of("It has had its result already.")});
        } else if (debited.contains(payout.reference)) {
            heldUp.push_back({payout, "on_statement",
                              Message::of("A debit on the bank's statement has its reference, so it may have been "
                                          "paid. Match that line first.")});
        } else if (forgotten) {
            heldUp.push_back({payout, "on_statement",
                              Message::of("The bank has paid the run %1, which this book does not know. Confirm the "
                                          "payouts that were in it, and match that line first.",
                                          *forgotten)});
        } else if (auto obstacle = funds.at(payout.key.merchant).obstacleToPayouts()) {
            heldUp.push_back({payout, obstacle->code.word, std::move(obstacle->detail)});
        } else if (!payout.payee) {
            heldUp.push_back({payout, "no_payee", Message::of("The merchant has no payee.")});
        } else if (!unsealNumber(key, balanceAccountOf(payout.key.merchant), *payout.payee)) {
            heldUp.push_back({payout, "payee_unreadable",
                              Message::of("The payee's account does not open with this book's key. Enter it again.")});
        }
    }
    return heldUp;
}

Gathering gatherPayouts(store::Connection& db, const BookInfo& book, const SealingKey& key, const RunChoice& choice) {
    const Account account = requirePayingAccount(db, book, choice.account);
    Gathering gathering{.run = {.account = account.key.name,
                                .payer = store::findBankDetails(db, account.key),
                                .sheet = store::findBankSheet(db, account.key.name),
                                .payerName = bankTextOf(givenName(db, Nameable::book()))},
                        .bankBalance = -account.balance,
                        .inOtherRuns = Money::checked(store::waitingInRuns(db, account.key.name)),
                        .paused = store::payoutsArePaused(db)};
    std::set<MerchantId> excepted;
    for (const MerchantCode& code : choice.except) {
        excepted.insert(store::requireMerchant(db, code).id);
    }
    std::vector<BankPayout> waiting = store::waitingPayouts(db, book);
    std::erase_if(waiting, [&](const BankPayout& payout) {
        return payout.run || payout.seq > choice.through.value_or(payout.seq);
    });

    PayoutRun& run = gathering.run;
    std::vector<LeftOut> heldUp = heldUpAmong(db, key, waiting);
    auto nextHeldUp = heldUp.begin();
    for (BankPayout& payout : waiting) {
        if (nextHeldUp != heldUp.end() && nextHeldUp->payout.seq == payout.seq) {
            gathering.leftOut.push_back(std::move(*nextHeldUp++));
        } else if (excepted.contains(payout.key.merchant) || (choice.only && !choice.only->contains(payout.seq))) {
            gathering.leftOut.push_back(
                {std::move(payout), "excepted", Message::of("It was not chosen for this run.")});
        } else if (gathering.payouts.size() == maxRunPayouts || payout.amount > Money(maxExact) - run.amount) {
            gathering.leftOut.push_back(
                {std::move(payout), "run_full", Message::of("This run is full. The next one will take it.")});
        } else {
            run.amount += payout.amount;
            gathering.payouts.push_back(std::move(payout));
        }
    }
    run.count = run.waiting = std::ssize(gathering.payouts);
    run.reference = rules::runReference(run.account, gathering.payouts);
    gathering.newPayees = newPayeesAmong(gathering.payouts);
    return gathering;
}

} // namespace counterfoil::office
