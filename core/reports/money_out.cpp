#include "core/model/kinds.h"
#include "core/reports/resolutions.h"
#include "core/reports/tracked_rows.h"
#include "core/store/ledger/holdings.h"
#include "core/store/payments/outbox.h"
#include "core/store/payouts/payouts.h"
#include "core/values/message.h"

#include <set>

namespace counterfoil::reports {
namespace {

store::Page<Row> refundsPage(store::Snapshot& snapshot, const Filter& filter) {
    store::Page<store::Tracked> page = store::listTracked(snapshot.db, kinds::refund, filter);
    std::vector<Seq> seqs;
    seqs.reserve(page.rows.size());
    for (const store::Tracked& refund : page.rows) {
        seqs.push_back(refund.voucher.seq);
    }
    std::unordered_map<Seq, Message> notes;
    for (OutboxMessage& message : store::findMessages(snapshot.db, topics::refund, seqs)) {
        notes[message.seq] = message.state == OutboxState::Failed
                                 ? Message::of("It is not sent again unless staff retry it. %1", message.note)
                                 : std::move(message.note);
    }
    auto resolutions = resolutionsBy(snapshot.db, store::endingsOf(snapshot.db, page.rows, store::Matter::State));
    return rowsOf(std::move(page), [&](const store::Tracked& refund) {
        const auto& [voucher, posting, standing, memo] = refund;
        Row row = withResolution(
            trackedRow(refund,
                       {std::string(standing.state.word()), posting.ref->orderNo.value, posting.details.channel.value,
                        posting.details.outRefundNo.value, posting.details.tradeNo.value,
                        cellOf(standing.state == RefundState::Pending ? notes[voucher.seq] : standing.reason)}),
            resolutions[refund.voucher.seq]);
        row.insert(row.end(), {Amount(dueOf(voucher, posting), voucher.currency),
                               Amount(totalOf(posting.details.splits), voucher.currency)});
        return row;
    });
}

store::Page<Row> payoutsPage(store::Snapshot& snapshot, const Filter& filter) {
    store::Page<store::Tracked> page = store::listTracked(snapshot.db, kinds::payout, filter);
    std::set<MerchantId> merchants;
    std::vector<Seq> seqs;
    seqs.reserve(page.rows.size());
    for (const store::Tracked& payout : page.rows) {
        seqs.push_back(payout.voucher.seq);
        merchants.insert(payout.voucher.key.merchant);
    }
    const std::map<MerchantId, Funds> funds = store::fundsOf(snapshot.db, {merchants.begin(), merchants.end()});
    auto resolutions = resolutionsBy(snapshot.db, store::endingsOf(snapshot.db, page.rows, store::Matter::State));
    std::unordered_map<Seq, BankPayout> atBank;
    for (BankPayout& payout : store::findPayouts(snapshot.db, snapshot.book, seqs)) {
        atBank[payout.seq] = std::move(payout);
    }
    return rowsOf(std::move(page), [&](const store::Tracked& payout) {
        const auto obstacle = payout.standing.state == PayoutState::Requested
                                  ? funds.at(payout.voucher.key.merchant).obstacleToPayouts()
                                  : std::nullopt;
        const BankPayout& banked = atBank.at(payout.voucher.seq);
        return withResolution(trackedRow(payout, {std::string(payout.standing.state.word()), payout.voucher.memo,
                                                  std::string(obstacle ? obstacle->code.word : ""),
                                                  banked.run ? Cell(banked.run->value) : Cell(), banked.reference}),
                              resolutions[payout.voucher.seq]);
    });
}

} // namespace

extern const Report refundsReport{
    "refunds",
    "Refunds through providers",
    Permission::Read,
    trackedCriteria(),
    followedBy(
        withResolution(trackedColumns({column::toned("state"), column::voucherKey("ref"), column::id("channel"),
                                       column::id("out_refund_no"), column::id("trade_no"), column::text("detail")})),
        {column::amount("due"), column::amount("shares")}),
    refundsPage,
    wordsOf<RefundState>(),
    {},
    Summaries::AsTheyAre,
    trackedTotals<kinds::refund>};

extern const Report payoutsReport{
    "payouts",
    "Payouts",
    Permission::Read,
    trackedCriteria(),
    withResolution(trackedColumns({column::toned("state"), column::text("memo"), column::toned("obstacle"),
                                   column::serial("run"), column::id("payout_reference")})),
    payoutsPage,
    wordsOf<PayoutState>(),
    {},
    Summaries::AsTheyAre,
    trackedTotals<kinds::payout>};

} // namespace counterfoil::reports
