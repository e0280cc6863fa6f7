#include "core/office/payments/bill_fees.h"
#include "core/office/payments/reconciliation.h"
#include "core/office/proposals/types.h"
#include "core/reconcile/bill.h"
#include "core/reports/report.h"
#include "core/store/payments/bill_fees.h"
#include "core/store/payments/bills.h"
#include "core/store/payments/differences.h"
#include "core/values/message.h"

namespace counterfoil::office {
namespace {

TitledTable billAsTable(const BillRecord& bill, Amount statedFees) {
    namespace column = reports::column;
    const auto day = [&](Date DaySpan::* end) { return bill.days ? Cell(*bill.days.*end) : Cell(); };
    return {Message::of("The bill"),
            {{column::id("channel"), column::date("from"), column::date("to"), column::integer("matched"),
              column::integer("missing_in_book"), column::integer("missing_in_bill"), column::integer("amount_differs"),
              column::amount("fees"), column::user("reconciled_by"), column::text("file_name")},
             {{bill.channel.value, day(&DaySpan::first), day(&DaySpan::last), bill.counts.matched,
               bill.counts.missingInBook, bill.counts.missingInBill, bill.counts.amountDiffers, statedFees, bill.actor,
               bill.fileName}}}};
}

/// Read now, since approving another bill of the same rows takes their fees from this one.
TitledTable feesAsEntries(const BillRecord& bill, Currency currency) {
    namespace column = reports::column;
    Table table{{column::account("account"), column::debit("debit"), column::credit("credit")}};
    if (bill.feesWaiting) {
        const Amount cost(std::max(*bill.feesWaiting, Money()), currency);
        const Amount returned(std::max(-*bill.feesWaiting, Money()), currency);
        table.rows = {{std::string("channel_costs"), cost, returned},
                      {clearingAccountOf(bill.channel).name.value, returned, cost}};
    }
    return {Message::of("Entries"), std::move(table)};
}

template <bool WithEntries>
std::vector<TitledTable> tablesOfBill(posting::Book& book, const Actor& /*reader*/, const json::object& terms) {
    return book.read([&](store::Snapshot& snapshot) {
        const Currency currency = snapshot.book.currency;
        const BillRecord bill = store::readBill(snapshot.db, idAmong<BillId>(terms, "id"));
        std::vector<TitledTable> tables;
        if (WithEntries) {
            tables.push_back(feesAsEntries(bill, currency));
        }
        tables.push_back(
            billAsTable(bill, Amount(reconcile::roundedFee(store::statedFees(snapshot.db, bill), currency), currency)));
        return tables;
    });
}

Plan planOnBill(const Planning& planning, std::string_view topic, const BillRecord& bill) {
    return {.subject = subjectOf(topic, bill.id),
            .state = json::array{store::statedFees(planning.db, bill), bill.counts.matched},
            .about = Message::verbatim(bill.channel.value + ' ' + bill.fileName)};
}

Plan planBillFees(const Planning& planning) {
    const BillRecord bill = store::readBill(planning.db, planning.id<BillId>("id"));
    Plan plan = planOnBill(planning, proposed::billFees, bill);
    if (bill.feesWaiting) {
        plan.amount = Amount(*bill.feesWaiting, planning.book.currency);
    }
    plan.longAct = [id = bill.id](const LongDeed& deed, posting::Book& /*book*/) {
        return Done{{{"fees_accrued", approveFees(deed, id).minor()}}};
    };
    return plan;
}

Plan planBillWithdrawal(const Planning& planning) {
    const std::string note = planning.text("note");
    requireText(Message::of("The note"), note);
    requireStorableNote(note);
    const BillRecord bill = store::readBill(planning.db, planning.id<BillId>("id"));
    Plan plan = planOnBill(planning, proposed::billWithdrawal, bill);
    plan.memo = note;
    plan.changes = {{Message::of("Its days, differences and fees"), Message::of("Counted"),
                     Message::of("Taken back, where no other bill has them")}};
    plan.longAct = [id = bill.id, note](const LongDeed& deed, posting::Book& /*book*/) {
        return Done{toJson(withdrawBill(deed, id, note))};
    };
    return plan;
}

template <DifferenceEnd End>
Plan planDifference(const Planning& planning) {
    const std::string note = planning.text("note");
    const Difference difference = store::requireDifference(planning.db, planning.id<DifferenceId>("id"));
    const Transaction& row = difference.transaction;
    const Currency currency = planning.book.currency;
    const Message outcome = Message::word(Word(difference.outcome));
    const Message found = difference.bookAmount && difference.outcome == differs::inAmount
                              ? Message::of("%1: %2 in the bill, %3 in the book", outcome, Amount(row.amount, currency),
                                            Amount(*difference.bookAmount, currency))
                              : outcome;
    return {.subject = subjectOf("difference", difference.id),
            .state = json::array{difference.state, difference.outcome, row.amount.minor(),
                                 difference.bookAmount.value_or(Money()).minor(), row.outTradeNo.value},
            .about = Message::verbatim(difference.channel.value + ' ' + row.number()),
            .amount = Amount(row.amount, currency),
            .memo = note,
            .changes = {{Message::word(Word(wordOf(row.movement))), found,
                         Message::word(Word(End == DifferenceEnd::Book ? differs::booked : differs::accepted))}},
            .act = [difference, note](const Deed& deed) {
                return Done{counterfoil::toJson(endDifference(deed, difference, End, note))};
            }};
}

constexpr auto besideHead = ProposalType::Planned::BeforeHeadLock;

} // namespace

extern const ProposalType billFeesProposal{.name = proposed::billFees,
                                           .maker = Permission::Prepare,
                                           .plan = planBillFees,
                                           .planned = besideHead,
                                           .tables = tablesOfBill<true>};
extern const ProposalType billWithdrawalProposal{.name = proposed::billWithdrawal,
                                                 .maker = Permission::Prepare,
                                                 .plan = planBillWithdrawal,
                                                 .planned = besideHead,
                                                 .tables = tablesOfBill<false>};
extern const ProposalType differenceBookingProposal{.name = "difference_booking",
                                                    .maker = Permission::Prepare,
                                                    .plan = planDifference<DifferenceEnd::Book>,
                                                    .planned = besideHead};
extern const ProposalType differenceAcceptanceProposal{.name = "difference_acceptance",
                                                       .maker = Permission::Prepare,
                                                       .plan = planDifference<DifferenceEnd::Accept>,
                                                       .planned = besideHead};

} // namespace counterfoil::office
