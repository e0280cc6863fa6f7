#include "core/office/payouts/results.h"

#include "core/model/kinds.h"
#include "core/office/engine/entering.h"
#include "core/office/payments/payments.h"
#include "core/office/payouts/paying_account.h"
#include "core/store/bank/lines.h"
#include "core/store/ledger/kept_messages.h"
#include "core/store/payouts/payouts.h"
#include "core/store/payouts/runs.h"

#include <algorithm>
#include <set>

namespace counterfoil::office {
namespace {

std::string_view kindOfEnd(PayoutEnd end) {
    return std::array{kinds::payoutPaid, kinds::payoutFailed, kinds::payoutReturned}.at(static_cast<std::size_t>(end));
}

VoucherKey firstKeyOf(const BankPayout& payout, PayoutEnd end) {
    return {payout.key.merchant, OrderNo(std::string(kindOfEnd(end)) + '/' + payout.key.name.value)};
}

/// Posts the results of payouts, with all that they need read ahead.
class ResultPoster {
public:
    ResultPoster(const Deed& deed, const std::vector<PayoutResult>& results) : deed_(deed) {
        std::vector<Seq> seqs;
        seqs.reserve(results.size());
        for (const PayoutResult& result : results) {
            seqs.push_back(result.payout);
        }
        payouts_ = store::findPayouts(deed.db(), deed.group.book(), seqs);
        store::rememberReferences(deed.db(), payouts_);
        rules::Needs needs;
        needs.originals.reserve(2 * results.size());
        for (const PayoutResult& result : results) {
            needs.originals.push_back(payout(result.payout).key);
            needs.originals.push_back(firstKeyOf(payout(result.payout), result.end));
        }
        deed.group.rows().readAhead(std::move(needs));
    }

    const std::vector<BankPayout>& payouts() const { return payouts_; }

    const BankPayout& payout(Seq seq) const {
        const auto found = std::ranges::lower_bound(payouts_, seq, {}, &BankPayout::seq);
        if (found == payouts_.end() || found->seq != seq) {
            const Voucher other = requireVoucher(deed_.db(), seq);
            throw Failure(Code::UnknownRef,
                          Message::of("Voucher %1, of kind %2, is not %3.", quote(other.key.name.value),
                                      Word(other.kind), Message::of("a payout")),
                          {{"ref", other.key.name.value}});
        }
        return *found;
    }

    /// `sent` if the bank is known to have had the payout.
    posting::Outcome post(const PayoutResult& result, const AccountName& account, bool sent) const {
        const BankPayout& subject = payout(result.payout);
        json::object members{{"ref", subject.key.name.value}};
        if (!result.memo.empty()) {
            members["memo"] = result.memo;
        }
        if (result.end == PayoutEnd::Paid && account != usualPayingAccount) {
            members["account"] = account.value;
        }
        if (result.end == PayoutEnd::Paid && sent) {
            members["sent"] = true;
        }
        if (result.date) {
            members["bank_date"] = formatDate(*result.date);
        }
        if (!result.bankReference.empty()) {
            members["bank_reference"] = result.bankReference;
        }
        const VoucherKey first = firstKeyOf(subject, result.end);
        rules::Request request =
            rules::platformRequest(unreversed(deed_, first.merchant, first.name.value), kindOfEnd(result.end), members);
        // No part of the content, so that a repeat is still one after its month has closed.
        request.date = accountingDayOf(subject, result);
        request.evidence = enteredBy(deed_).english();
        return deed_.group.post(request, {.label = deed_.actor.name});
    }

private:
    std::optional<Date> accountingDayOf(const BankPayout& subject, const PayoutResult& result) const {
        if (!result.date) {
            return std::nullopt;
        }
        posting::WorkingRows& rows = deed_.group.rows();
        const auto paidBy = rows.standing(subject.seq).endedBy;
        const Date follows = paidBy ? rows.voucher({subject.key.merchant, *paidBy})->date : subject.date;
        return std::max({std::min(*result.date, deed_.group.today()), follows, deed_.group.head().firstOpenDay});
    }

    const Deed& deed_;
    std::vector<BankPayout> payouts_;
};

/// One line of the staff log for each kind of result, however many payouts it is for.
void logResults(const Deed& deed, const std::vector<posting::Outcome>& outcomes) {
    std::map<std::string, std::vector<const Voucher*>> posted;
    std::vector<Seq> seqs;
    for (const posting::Outcome& outcome : outcomes) {
        if (outcome.voucher && !outcome.replayed) {
            posted[outcome.voucher->kind].push_back(outcome.voucher.get());
            seqs.push_back(outcome.voucher->seq);
        }
    }
    store::keepEvidenceMessage(deed.db(), seqs, enteredBy(deed));
    for (const auto& [kind, vouchers] : posted) {
        Money amount;
        for (const Voucher* voucher : vouchers) {
            amount += voucher->amount;
        }
        const Voucher& first = *vouchers.front();
        deed.log(kind, first.number(),
                 vouchers.size() == 1 ? json::object{{"order_no", first.key.name.value}, {"amount", amount.minor()}}
                                      : json::object{{"count", vouchers.size()}, {"amount", amount.minor()}});
    }
}

void requireBelievable(const Deed& deed, const PayoutResult& result) {
    if (result.date > deed.group.today()) {
        throw Failure(Code::InvalidRequest, Message::of("The bank's date, %1, is in the future.", *result.date));
    }
    if (result.bankReference.size() > maxBankReferenceBytes) {
        throw Failure(Code::InvalidRequest,
                      Message::of("The bank's reference may have %1 bytes.", maxBankReferenceBytes));
    }
}

/// Or its merchant would have the money both at its bank and in the book.
void requireNoneDebited(store::Connection& db, const ResultPoster& poster, const std::vector<PayoutResult>& results) {
    std::optional<std::set<std::string>> debited;
    for (const PayoutResult& result : results) {
        const BankPayout& payout = poster.payout(result.payout);
        if (result.end != PayoutEnd::Failed || payout.state != PayoutState::Requested) {
            continue;
        }
        if (!debited) {
            debited = store::unmatchedDebitReferences(db);
        }
        if (debited->contains(payout.reference)) {
            throw Failure(Code::WrongState,
                          Message::of("A debit on the bank's statement names payout %1, so it may have been paid. "
                                      "Match that line first.",
                                      quote(payout.key.name.value)));
        }
    }
}

void requireSafeInRun(const Deed& deed, const BankPayout& payout, const PayoutResult& result, const PayoutRun& run) {
    if (payout.state != PayoutState::Requested) {
        return;
    }
    // A restored book may have forgotten that the file was saved.
    if (!run.lastSave && run.waiting == run.count && !store::payoutsArePaused(deed.db())) {
        throw Failure(Code::WrongState,
                      Message::of("Payout %1 is in run %2, whose file has not been saved. Cancel the run first.",
                                  quote(payout.key.name.value), run.id.value),
                      {{"run", run.id.value}});
    }
    if (result.end == PayoutEnd::Failed && bankTextOf(result.bankReference).empty()) {
        throw Failure(Code::WrongState,
                      Message::of("Payout %1 went out in the file of run %2, so the bank may still pay it. To fail "
                                  "it, give the reference of the bank's refusal.",
                                  quote(payout.key.name.value), run.id.value),
                      {{"run", run.id.value}});
    }
}

} // namespace

std::vector<posting::Outcome> bookStatedResults(const Deed& deed, const AccountName& account,
                                                const std::vector<PayoutResult>& results) {
    deed.requireApproved(Permission::Prepare);
    const ResultPoster poster(deed, results);
    std::vector<posting::Outcome> outcomes;
    outcomes.reserve(results.size());
    for (const PayoutResult& result : results) {
        outcomes.push_back(poster.post(result, account, true));
    }
    logResults(deed, outcomes);
    return outcomes;
}

std::vector<Voucher> enterResults(const Deed& deed, const std::vector<PayoutResult>& results,
                                  const std::optional<AccountName>& account) {
    deed.requireApproved(Permission::Prepare);
    const AccountName outsideRuns = requirePayingAccount(deed.db(), deed.group.book(), account).key.name;
    const ResultPoster poster(deed, results);
    requireNoneDebited(deed.db(), poster, results);
    std::map<RunId, PayoutRun> runs;
    for (const BankPayout& payout : poster.payouts()) {
        if (payout.run && !runs.contains(*payout.run)) {
            runs[*payout.run] = store::requireRun(deed.db(), *payout.run);
        }
    }
    std::vector<posting::Outcome> outcomes;
    std::vector<Voucher> vouchers;
    outcomes.reserve(results.size());
    vouchers.reserve(results.size());
    for (const PayoutResult& result : results) {
        requireBelievable(deed, result);
        const BankPayout& payout = poster.payout(result.payout);
        if (payout.run) {
            requireSafeInRun(deed, payout, result, runs.at(*payout.run));
        }
        outcomes.push_back(
            poster.post(result, payout.run ? runs.at(*payout.run).account : outsideRuns, payout.run.has_value()));
        vouchers.push_back(outcomes.back().require());
    }
    logResults(deed, outcomes);
    return vouchers;
}

std::vector<BankPayout> stillWaitingIn(store::Connection& db, const BookInfo& book, RunId run,
                                       const std::vector<Seq>& except) {
    std::vector<BankPayout> payouts = store::payoutsOfRun(db, book, store::requireRun(db, run).id);
    std::set<Seq> leftOut(except.begin(), except.end());
    std::erase_if(payouts, [&](const BankPayout& payout) {
        return leftOut.erase(payout.seq) > 0 || payout.state != PayoutState::Requested;
    });
    if (!leftOut.empty()) {
        throw Failure(Code::NotFound,
                      Message::of("Run %1 has no payout with the seq %2.", run.value, leftOut.begin()->value));
    }
    return payouts;
}

} // namespace counterfoil::office
