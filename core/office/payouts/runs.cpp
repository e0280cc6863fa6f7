#include "core/office/payouts/runs.h"

#include "core/store/payouts/bank_details.h"
#include "core/store/payouts/payouts.h"
#include "core/store/payouts/runs.h"

#include <set>

namespace counterfoil::office {
namespace {

[[noreturn]] void refuseWhilePaused() {
    throw Failure(Code::WrongState,
                  Message::of("Payouts are paused, since the book was restored and may have forgotten a run that the "
                              "bank has paid. Import the bank's statements up to today, and then resume them."));
}

void recordRunState(const Deed& deed, const PayoutRun& run, std::string action) {
    const Message subject =
        Message::of("run %1 (%2 payouts, %3 from %4, %5)", run.id.value, run.count,
                    Amount(run.amount, deed.group.book().currency), run.account.value, run.reference);
    deed.recordSetting(Setting::PayoutRun, subject, json::string(wordOf(run.state())));
    deed.log(std::move(action), std::to_string(run.id.value), {{"count", run.count}, {"amount", run.amount.minor()}});
}

/// A payee is removed when it must not be paid, so the run's copy of it will not do either.
void addRemovedPayees(store::Connection& db, const std::vector<BankPayout>& payouts, std::vector<LeftOut>& heldUp) {
    std::set<AccountKey> balances;
    for (const BankPayout& payout : payouts) {
        balances.insert(balanceAccountOf(payout.key.merchant));
    }
    const auto payees = store::findBankDetails(db, std::vector(balances.begin(), balances.end()));
    for (const BankPayout& payout : payouts) {
        if (!payees.contains(balanceAccountOf(payout.key.merchant))) {
            heldUp.push_back({payout, "no_payee", Message::of("The merchant has no payee.")});
        }
    }
}

void requireFitToLeave(const Deed& deed, const SealingKey& key, const PayoutRun& run) {
    if (store::payoutsArePaused(deed.db())) {
        refuseWhilePaused();
    }
    const std::vector<BankPayout> payouts = store::payoutsOfRun(deed.db(), deed.group.book(), run.id);
    std::vector<LeftOut> heldUp = heldUpAmong(deed.db(), key, payouts);
    if (heldUp.empty()) {
        addRemovedPayees(deed.db(), payouts, heldUp);
    }
    if (!heldUp.empty()) {
        const LeftOut& first = heldUp.front();
        throw Failure(Code::WrongState,
                      Message::of("Since approval, %1 of the run's payouts can no longer be paid, such as %2 of %3. "
                                  "%4 Cancel the run, and gather a new one.",
                                  heldUp.size(), quote(first.payout.key.name.value),
                                  quote(first.payout.merchantCode.value), first.detail));
    }
}

/// Gives the run what this format needs and its account lacked at approval.
void completeTerms(store::Connection& db, PayoutRun& run, RunFormat format) {
    if (format == RunFormat::Sheet && !run.sheet) {
        run.sheet = store::findBankSheet(db, run.account);
        if (!run.sheet) {
            throw Failure(Code::WrongState,
                          Message::of("No sheet has been arranged for the account %1.", quote(run.account.value)));
        }
    }
    if (!run.payer &&
        (format == RunFormat::Pain001 || (format == RunFormat::Sheet && run.sheet.value().namesPayer()))) {
        run.payer = store::findBankDetails(db, {platform, run.account});
        if (!run.payer) {
            throw Failure(Code::WrongState,
                          Message::of("This file names the paying account. Give %1 its bank number and code first.",
                                      quote(run.account.value)));
        }
    }
    store::updateRunTerms(db, run);
}

} // namespace

void requireApprovable(const Gathering& gathering) {
    if (gathering.paused) {
        refuseWhilePaused();
    }
    if (gathering.payouts.empty()) {
        throw Failure(Code::WrongState, Message::of("No waiting payout can go into a run."));
    }
}

PayoutRun approveRun(const Deed& deed, const Gathering& gathering) {
    deed.requireApproved(Permission::Prepare);
    requireApprovable(gathering);
    PayoutRun run = gathering.run;
    run.approvedBy = deed.approverName();
    run.approvedAt = deed.group.now();
    run.id = store::insertRun(deed.db(), run, gathering.payouts);
    recordRunState(deed, run, "run_approved");
    return run;
}

PayoutRun cancelRun(const Deed& deed, RunId id) {
    deed.actor.require(Permission::Prepare);
    PayoutRun run = store::requireRun(deed.db(), id);
    if (run.cancelled) {
        return run;
    }
    if (run.lastSave) {
        throw Failure(Code::WrongState,
                      Message::of("The file of run %1 has been saved, so the bank may pay it. Enter the bank's "
                                  "results instead, which are failures if it refused the file.",
                                  id.value));
    }
    if (store::payoutsArePaused(deed.db())) {
        refuseWhilePaused();
    }
    if (run.waiting != run.count) {
        throw Failure(
            Code::WrongState,
            Message::of("The bank has given results for run %1, so it has had the file. Enter the rest.", id.value));
    }
    store::cancelRun(deed.db(), id);
    run.cancelled = true;
    run.waiting = 0;
    recordRunState(deed, run, "run_cancelled");
    return run;
}

RunSave noteSave(const Deed& deed, const SealingKey& key, RunId id, RunFormat format,
                 std::optional<std::int64_t> savesKnown) {
    deed.actor.require(Permission::Prepare);
    PayoutRun run = store::requireRun(deed.db(), id);
    if (run.cancelled) {
        throw Failure(Code::WrongState, Message::of("Run %1 has been cancelled.", id.value));
    }
    if (!run.lastSave) {
        requireFitToLeave(deed, key, run);
    } else if (savesKnown.value_or(run.lastSave->number) != run.lastSave->number) {
        throw Failure(Code::WrongState,
                      Message::of("%1 saved this file at %2. Find out whether it went to the bank before you save it "
                                  "again.",
                                  run.lastSave->by, deed.group.book().zone.format(run.lastSave->at)),
                      {{"saves", run.lastSave->number}});
    }
    completeTerms(deed.db(), run, format);
    RunSave save{run.lastSave ? run.lastSave->number + 1 : 1, format, deed.actor.name, deed.group.now()};
    store::insertSave(deed.db(), id, save);
    deed.log("run_saved", std::to_string(id.value), {{"format", wordOf(format)}, {"saves", save.number}});
    return save;
}

void resumePayouts(const Deed& deed) {
    deed.requireApproved(Permission::Prepare);
    if (store::payoutsArePaused(deed.db())) {
        store::resumePayouts(deed.db());
        deed.recordSetting(Setting::PayoutRun, Message::of("payouts"), "resumed");
        deed.log("payouts_resumed", "");
    }
}

} // namespace counterfoil::office
