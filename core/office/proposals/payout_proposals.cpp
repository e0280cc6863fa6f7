#include "core/model/kinds.h"
#include "core/office/payments/payments.h"
#include "core/office/payouts/results.h"
#include "core/office/payouts/runs.h"
#include "core/office/payouts/showing.h"
#include "core/office/proposals/done_with.h"
#include "core/office/proposals/types.h"
#include "core/reports/columns.h"
#include "core/store/bank/lines.h"
#include "core/store/ledger/vouchers.h"
#include "core/store/payouts/payouts.h"
#include "core/store/payouts/runs.h"
#include "core/values/mention.h"

// Runs, and what staff say has become of payouts.
namespace counterfoil::office {
namespace {

constexpr std::size_t mostPayoutsShown = 1000;

std::vector<Seq> seqsIn(const std::optional<input::Field>& term) {
    std::vector<Seq> seqs;
    if (term) {
        std::ranges::transform(term->array(0, maxRunPayouts), std::back_inserter(seqs),
                               [](const input::Field& seq) { return Seq(seq.integer(1, maxExact)); });
    }
    return seqs;
}

std::vector<ProposedChange> factsOfGathering(const Gathering& gathering, const BookInfo& book) {
    constexpr std::size_t mostListed = 50;
    const auto money = [&](Money amount) { return Message::verbatim(formatMoney(amount, book.currency)); };
    const PayoutRun& run = gathering.run;
    const Money free = gathering.bankBalance - gathering.inOtherRuns;
    std::vector<ProposedChange> facts{
        {Message::of("Payouts"), {}, Message::of("%1, for %2", run.count, money(run.amount))},
        {Message::of("Balance of %1, less other runs", mention(Nameable::Kind::Account, run.account.value)),
         money(free), money(free - run.amount)},
        {Message::of("Payees set in the last %1 days", payeesAreNewFor.count()),
         {},
         Message::verbatim(std::to_string(gathering.newPayees.size()))}};
    facts.reserve(facts.size() + 2 * mostListed + 1);
    for (const auto& [merchant, payee, amount] : firstOf(gathering.newPayees, mostListed)) {
        facts.push_back(
            {Message::of("New payee of %1", mention(Nameable::Kind::Merchant, merchant.value)),
             {},
             Message::of("%1 to %2, set on %3", money(amount), payee.shown(), book.zone.dateOf(payee.changedAt))});
    }
    facts.push_back({Message::of("Payouts left out"), {}, Message::verbatim(std::to_string(gathering.leftOut.size()))});
    for (const auto& [payout, cause, detail] : firstOf(gathering.leftOut, mostListed)) {
        facts.push_back({Message::of("Left out: %1, %2", mention(Nameable::Kind::Merchant, payout.merchantCode.value),
                                     money(payout.amount)),
                         {},
                         detail});
    }
    return facts;
}

/// Its terms name each payout, so one that is asked for meanwhile neither joins it nor spoils it.
Plan planRun(const Planning& planning) {
    const std::vector<Seq> payouts = seqsIn(planning.terms.required("payouts"));
    const RunChoice choice{.account = planning.named<AccountName>("account"),
                           .only = std::set<Seq>(payouts.begin(), payouts.end())};
    const auto gathering =
        std::make_shared<const Gathering>(gatherPayouts(planning.db, planning.book, planning.key, choice));
    return {.subject = "payout_run",
            .state = json::string(gathering->print()),
            .about = Message::of("%1 payouts", gathering->run.count),
            .amount = Amount(gathering->run.amount, planning.book.currency),
            .changes = factsOfGathering(*gathering, planning.book),
            .act = [gathering](const Deed& deed) {
                return Done{showRun(approveRun(deed, *gathering), deed.group.book().currency)};
            }};
}

std::vector<TitledTable> tablesOfRun(posting::Book& book, const Actor& /*reader*/, const json::object& terms) {
    namespace column = reports::column;
    std::vector<BankPayout> payouts = book.read([&](store::Snapshot& snapshot) {
        return store::findPayouts(snapshot.db, snapshot.book, seqsIn(input::Field(terms.at("payouts"), "/payouts")));
    });
    std::ranges::stable_sort(payouts, std::greater(), &BankPayout::amount);
    Table table{{column::merchant("merchant"), column::amount("amount"), column::text("payee_name"),
                 column::id("payee_account"), column::id("payee_bank")}};
    table.rows.reserve(std::min(payouts.size(), mostPayoutsShown));
    for (const BankPayout& payout : firstOf(payouts, mostPayoutsShown)) {
        const BankDetails payee = payout.payee.value_or(BankDetails());
        table.rows.push_back({payout.merchantCode.value, Amount(payout.amount, book.info().currency), payee.holder,
                              payee.masked, payee.bank});
    }
    return {{payouts.size() > mostPayoutsShown ? Message::of("The %1 largest payouts", mostPayoutsShown)
                                               : Message::of("Payouts"),
             std::move(table)}};
}

PayoutResult resultIn(const Planning& planning, PayoutEnd end) {
    const auto date = planning.terms.optional("date");
    return {.end = end,
            .date = date ? std::optional(date->date()) : std::nullopt,
            .bankReference = planning.text("reference", maxBankReferenceBytes),
            .memo = planning.text("memo")};
}

std::vector<ProposedChange> banksWordIn(const PayoutResult& result) {
    std::vector<ProposedChange> facts;
    if (result.date) {
        facts.push_back({Message::of("The bank's date"), {}, Message::verbatim(formatDate(*result.date))});
    }
    if (!result.bankReference.empty()) {
        facts.push_back({Message::of("The bank's reference"), {}, Message::verbatim(result.bankReference)});
    }
    return facts;
}

template <PayoutEnd End>
Plan planPayoutResult(const Planning& planning) {
    const Voucher payout = requireVoucher(planning.db, planning.id<Seq>("seq"));
    PayoutResult result = resultIn(planning, End);
    result.payout = payout.seq;
    const auto named = planning.terms.optional("account");
    const auto account = named ? std::optional(named->name<AccountName>()) : std::nullopt;
    return {
        .subject = subjectOf("voucher", payout.seq),
        .state = store::standingOf(planning.db, payout.seq).revision,
        .about = Message::verbatim(payout.key.name.value),
        .merchant = payout.merchantCode,
        .memo = result.memo,
        .changes = banksWordIn(result),
        .act = [result, account](const Deed& deed) { return doneWith(enterResults(deed, {result}, account).front()); }};
}

template <PayoutEnd End>
Plan planRunResults(const Planning& planning) {
    const auto run = planning.id<RunId>("id");
    planning.terms.required("date");
    planning.terms.required("reference");
    const PayoutResult each = resultIn(planning, End);
    std::vector<PayoutResult> results;
    Money amount;
    json::array seqs;
    for (const BankPayout& payout :
         stillWaitingIn(planning.db, planning.book, run, seqsIn(planning.terms.optional("except")))) {
        results.emplace_back(each).payout = payout.seq;
        seqs.push_back(payout.seq.value);
        amount += payout.amount;
    }
    if (results.empty()) {
        throw Failure(Code::WrongState, Message::of("No payout of run %1 waits for a result.", run.value));
    }
    return {.subject = subjectOf("run", run),
            .state = std::move(seqs),
            .about = Message::of("%1 payouts of run %2", results.size(), run.value),
            .amount = Amount(amount, planning.book.currency),
            .memo = each.memo,
            .changes = banksWordIn(each),
            .act = [results, amount](const Deed& deed) {
                return Done{{{"count", enterResults(deed, results, std::nullopt).size()}, {"amount", amount.minor()}}};
            }};
}

Plan planResumption(const Planning& planning) {
    if (!store::payoutsArePaused(planning.db)) {
        throw Failure(Code::WrongState, Message::of("Payouts are not paused."));
    }
    const std::size_t unbooked = store::unmatchedDebitReferences(planning.db).size();
    return {.subject = "payout_pause",
            .state = unbooked,
            .changes = {{Message::of("Payout runs and schedules"), Message::of("Paused"), Message::of("Running")},
                        {Message::of("Payouts and runs that the bank has debited, and that are not booked"),
                         {},
                         Message::verbatim(std::to_string(unbooked))}},
            .act = [](const Deed& deed) {
                resumePayouts(deed);
                return Done();
            }};
}

} // namespace

extern const ProposalType payoutRunProposal{
    .name = "payout_run", .maker = Permission::Prepare, .plan = planRun, .tables = tablesOfRun};
extern const ProposalType payoutPaidProposal{kinds::payoutPaid, Permission::Prepare, planPayoutResult<PayoutEnd::Paid>};
extern const ProposalType payoutFailedProposal{kinds::payoutFailed, Permission::Prepare,
                                               planPayoutResult<PayoutEnd::Failed>};
extern const ProposalType payoutReturnedProposal{kinds::payoutReturned, Permission::Prepare,
                                                 planPayoutResult<PayoutEnd::Returned>};
extern const ProposalType runPaidProposal{"run_paid", Permission::Prepare, planRunResults<PayoutEnd::Paid>};
extern const ProposalType runFailedProposal{"run_failed", Permission::Prepare, planRunResults<PayoutEnd::Failed>};
extern const ProposalType payoutResumptionProposal{"payout_resumption", Permission::Prepare, planResumption};

} // namespace counterfoil::office
