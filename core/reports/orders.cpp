#include "core/model/phrase.h"
#include "core/model/problem.h"
#include "core/reports/payment_reports.h"
#include "core/reports/tracked_rows.h"
#include "core/store/freezes.h"
#include "core/store/merchants.h"
#include "core/store/vouchers.h"

#include <algorithm>
#include <set>

namespace counterfoil::reports {
namespace {

store::Page<Row> ordersPage(store::Snapshot& snapshot, const Filter& filter) {
    store::Page<store::Tracked> page = store::listTracked(snapshot.db, "order", filter);
    const std::map<Seq, Problem> freezes = store::freezesOnOrders(snapshot.db, page.rows);
    return rowsOf(std::move(page), [&](const store::Tracked& order) {
        const auto& [voucher, posting, standing] = order;
        const auto freeze = freezes.find(voucher.seq);
        return trackedRow(order,
                          {standing.state, Amount(standing.isPaid() ? voucher.amount : Money(), voucher.currency),
                           Amount(standing.refunded, voucher.currency), posting.detail("out_trade_no"),
                           standing.expiresAt ? Cell(*standing.expiresAt) : Cell(), voucher.memo,
                           Amount(standing.chargedBack, voucher.currency),
                           std::string(freeze != freezes.end() ? freeze->second.code.word : "")});
    });
}

/// The order, the notices that name it, and all that refers to any of those, however indirectly.
std::set<Seq> storyOf(store::Connection& db, const store::Tracked& order) {
    std::vector<Voucher> unvisited = store::findVouchersByNumber(db, order.posting.detail("out_trade_no"));
    std::set<Seq> story;
    while (!unvisited.empty()) {
        const Voucher voucher = std::move(unvisited.back());
        unvisited.pop_back();
        if (story.insert(voucher.seq).second) {
            const Filter referring{.ref = voucher.key.name, .limit = maxPageRows};
            std::ranges::move(store::listVouchers(db, voucher.key.merchant, referring, store::Raw::Without).rows,
                              std::back_inserter(unvisited));
            // A resolution names its subject by voucher number.
            std::ranges::move(store::findVouchersByNumber(db, voucher.number()), std::back_inserter(unvisited));
        }
    }
    return story;
}

store::Page<Row> orderTimelinePage(store::Snapshot& snapshot, const Filter& filter) {
    if (!filter.merchant || !filter.orderNo) {
        throw Failure(Code::InvalidRequest,
                      Phrase::of("A timeline is of one order: give its merchant and its order number."));
    }
    const VoucherKey key{store::requireMerchant(snapshot.db, *filter.merchant).id, *filter.orderNo};
    const std::set<Seq> story = storyOf(snapshot.db, store::requireTracked(snapshot.db, key, "order"));
    std::vector<Seq> seqs(story.upper_bound(Seq(filter.after ? store::numberCursor(*filter.after) : 0)), story.end());
    std::optional<std::string> next;
    if (std::ssize(seqs) > filter.limit) {
        seqs.resize(filter.limit);
        next = std::to_string(seqs.back().value);
    }
    return rowsOf(
        store::Page<store::Tracked>{store::findTracked(snapshot.db, seqs), next}, [](const store::Tracked& step) {
            const auto& exception = step.standing.exception;
            return trackedRow(step, {step.voucher.kind, exception ? exception->code : step.posting.detail("result"),
                                     step.posting.detail("channel"), step.posting.detail("trade_no"),
                                     exception ? exception->detail : step.voucher.memo});
        });
}

} // namespace

const Report ordersReport{"orders",
                          "Orders",
                          trackedCriteria(),
                          trackedColumns({{"state", ColumnType::Word},
                                          {"paid", ColumnType::Amount, false, true},
                                          {"refunded", ColumnType::Amount, false, true},
                                          {"out_trade_no", ColumnType::Id},
                                          {"expires_at", ColumnType::Instant},
                                          {"memo", ColumnType::Text},
                                          {"charged_back", ColumnType::Amount, false, true},
                                          {"obstacle", ColumnType::Word}}),
                          ordersPage,
                          {states::created, states::failed, states::paid, states::refunded, states::closed}};

const Report orderTimelineReport{"order-timeline",
                                 "Timeline of an order",
                                 {"merchant", "order_no"},
                                 trackedColumns({{"kind", ColumnType::Word},
                                                 {"result", ColumnType::Word},
                                                 {"channel", ColumnType::Id},
                                                 {"trade_no", ColumnType::Id},
                                                 {"detail", ColumnType::Text}}),
                                 orderTimelinePage};

} // namespace counterfoil::reports
