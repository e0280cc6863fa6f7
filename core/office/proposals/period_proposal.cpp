#include "core/model/kinds.h"
#include "core/model/period.h"
#include "core/office/ledger/periods.h"
#include "core/office/proposals/plans.h"
#include "core/office/proposals/types.h"
#include "core/reports/report.h"
#include "core/store/ledger/positions.h"
#include "core/store/ledger/vouchers.h"
#include "core/values/message.h"

namespace counterfoil::office {
namespace {

/// The last voucher that the month's figures hold.
json::value endOfFigures(store::Connection& db, Month month) {
    return store::lastSeqDatedTo(db, lastDayOf(month)).value_or(Seq()).value;
}

Plan planClosing(const Planning& planning) {
    const Month month = periodNamed(planning.text("month"));
    requireClosable(planning.book, month, planning.book.zone.dateOf(now()));
    if (store::findVoucher(planning.db, closingKeyOf(month))) {
        throw Failure(Code::WrongState, Message::of("%1 is closed already.", formatMonth(month)));
    }
    const json::value figures = endOfFigures(planning.db, month);
    return {.subject = subjectOf("period", formatMonth(month)),
            .state = figures,
            .about = Message::verbatim(formatMonth(month)),
            .changes = {{Message::of("%1, and any open month before it", formatMonth(month)), Message::of("Open"),
                         Message::of("Closed for good")}},
            .longAct = [month, figures](const LongDeed& longDeed, posting::Book& book) {
                const PeriodClosing prepared =
                    prepareClosing(book, longDeed.actor, month, [](std::int64_t /*done*/, std::int64_t /*total*/) {});
                return longDeed.finish(Permission::Prepare, [&](const Deed& deed) {
                    if (endOfFigures(deed.db(), month) != figures) {
                        refuseAsChanged();
                    }
                    return Done{toJson(prepared.review, closePeriod(deed, prepared))};
                });
            }};
}

std::vector<TitledTable> tablesOfClosing(posting::Book& book, const Actor& reader, const json::object& terms) {
    const PeriodReview review = reviewPeriod(book, reader, periodNamed(stringOf(terms.at("month"))));
    namespace column = reports::column;
    Table table{{column::text("what"), column::integer("count"), column::amount("amount")},
                {{Message::of("Months that will close"), std::ssize(review.wouldClose), {}},
                 {Message::of("Money in suspense"), {}, Amount(review.suspense, review.currency)},
                 {Message::of("Days not reconciled"), std::ssize(review.unreconciledDays), {}},
                 {Message::of("Open reconciliation differences"), review.openDifferences, {}},
                 {Message::of("Bank accounts not reconciled"), std::ssize(review.unreconciledBanks), {}},
                 {Message::of("Bills with fees to approve"), review.billsWithFeesWaiting, {}},
                 {Message::of("Manual vouchers to approve"), review.pendingDrafts, {}},
                 {Message::of("Accounts with no ledger code"), std::ssize(review.uncodedAccounts), {}},
                 {Message::of("Times past a limit"), std::ssize(review.daysPastLimit), {}}}};
    return {{Message::of("The month's checklist"), std::move(table)}};
}

} // namespace

extern const ProposalType closingProposal{.name = kinds::periodClose,
                                          .maker = Permission::Prepare,
                                          .plan = planClosing,
                                          .planned = ProposalType::Planned::BeforeHeadLock,
                                          .tables = tablesOfClosing};

} // namespace counterfoil::office
