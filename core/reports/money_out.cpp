#include "core/model/phrase.h"
#include "core/reports/payment_reports.h"
#include "core/reports/tracked_rows.h"
#include "core/store/holdings.h"
#include "core/store/outbox.h"

#include <set>

namespace counterfoil::reports {
namespace {

store::Page<Row> refundsPage(store::Snapshot& snapshot, const Filter& filter) {
    store::Page<store::Tracked> page = store::listTracked(snapshot.db, "refund", filter);
    std::vector<Seq> seqs;
    seqs.reserve(page.rows.size());
    for (const store::Tracked& refund : page.rows) {
        seqs.push_back(refund.voucher.seq);
    }
    std::unordered_map<Seq, std::string> notes;
    for (OutboxMessage& message : store::findMessages(snapshot.db, topics::refund, seqs)) {
        notes[message.seq] = message.state == states::failed
                                 ? Phrase::of("It is not sent again unless staff retry it. %1", message.note)
                                 : std::move(message.note);
    }
    return rowsOf(std::move(page), [&](const store::Tracked& refund) {
        const auto& [voucher, posting, standing] = refund;
        return trackedRow(refund, {standing.state, posting.ref->orderNo.value, posting.detail("channel"),
                                   posting.detail("out_refund_no"), posting.detail("trade_no"),
                                   standing.state == states::pending ? notes[voucher.seq] : standing.reason});
    });
}

store::Page<Row> payoutsPage(store::Snapshot& snapshot, const Filter& filter) {
    store::Page<store::Tracked> page = store::listTracked(snapshot.db, "payout", filter);
    std::set<MerchantId> merchants;
    for (const store::Tracked& payout : page.rows) {
        merchants.insert(payout.voucher.key.merchant);
    }
    const std::map<MerchantId, Funds> funds = store::fundsOf(snapshot.db, {merchants.begin(), merchants.end()});
    return rowsOf(std::move(page), [&](const store::Tracked& payout) {
        const auto obstacle = payout.standing.state == states::requested
                                  ? funds.at(payout.voucher.key.merchant).obstacleToPayouts()
                                  : std::nullopt;
        return trackedRow(
            payout, {payout.standing.state, payout.voucher.memo, std::string(obstacle ? obstacle->code.word : "")});
    });
}

} // namespace

const Report refundsReport{"refunds",
                           "Refunds through providers",
                           trackedCriteria(),
                           trackedColumns({{"state", ColumnType::Word},
                                           {"ref", ColumnType::Id},
                                           {"channel", ColumnType::Id},
                                           {"out_refund_no", ColumnType::Id},
                                           {"trade_no", ColumnType::Id},
                                           {"detail", ColumnType::Text}}),
                           refundsPage,
                           {states::pending, states::succeeded, states::failed}};

const Report payoutsReport{
    "payouts",
    "Payouts",
    trackedCriteria(),
    trackedColumns({{"state", ColumnType::Word}, {"memo", ColumnType::Text}, {"obstacle", ColumnType::Word}}),
    payoutsPage,
    {states::requested, states::paidOut, states::failed}};

} // namespace counterfoil::reports
