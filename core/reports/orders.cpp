#include "core/model/kinds.h"
#include "core/reports/order_parts.h"
#include "core/reports/report.h"
#include "core/reports/tracked_rows.h"
#include "core/store/ledger/freezes.h"
#include "core/store/ledger/merchants.h"
#include "core/store/ledger/vouchers.h"
#include "core/store/payments/paid_orders.h"
#include "core/values/message.h"
#include "core/values/problem.h"

#include <algorithm>
#include <set>

namespace counterfoil::reports {
namespace {

store::Page<Row> ordersPage(store::Snapshot& snapshot, const Filter& filter) {
    store::Page<store::Tracked> page = store::listTracked(snapshot.db, kinds::order, filter);
    const std::map<Seq, Problem> freezes = store::freezesOnOrders(snapshot.db, page.rows);
    const auto times = store::timesOfPayment(snapshot.db, page.rows);
    return rowsOf(std::move(page), [&](const store::Tracked& order) {
        const auto& [voucher, posting, standing, memo] = order;
        const auto freeze = freezes.find(voucher.seq);
        const auto paid = times.find(voucher.seq);
        const auto& proceeds = standing.proceeds;
        Row row =
            trackedRow(order, {std::string(standing.state.word()),
                               Amount(standing.isPaid() ? voucher.amount : Money(), voucher.currency),
                               Amount(standing.refundedInAll(), voucher.currency), posting.details.outTradeNo.value,
                               standing.expiresAt ? Cell(*standing.expiresAt) : Cell(), voucher.memo,
                               Amount(standing.chargedBack, voucher.currency),
                               std::string(freeze != freezes.end() ? freeze->second.code.word : ""),
                               paid != times.end() ? Cell(paid->second) : Cell()});
        row.insert(row.end(), {Amount(dueOf(voucher, posting), voucher.currency),
                               Amount(totalOf(posting.details.splits), voucher.currency),
                               Amount(proceeds ? proceeds->held() : Money(), voucher.currency),
                               proceeds ? Cell(proceeds->until) : Cell()});
        return row;
    });
}

/// The order, its shares, the notices that name it, and all that refers to any of those, however indirectly.
std::set<Seq> storyOf(store::Connection& db, const store::Tracked& order) {
    std::vector<Voucher> unvisited = store::findVouchersByNumber(db, order.posting.details.outTradeNo.value);
    std::vector<VoucherKey> shares;
    shares.reserve(order.posting.details.splits.size());
    for (const Split& split : order.posting.details.splits) {
        shares.push_back({store::requireMerchant(db, split.whose).id,
                          shareNumberOf(order.voucher.merchantCode, order.voucher.key.name)});
    }
    std::ranges::move(store::findVouchers(db, shares), std::back_inserter(unvisited));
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

Message detailOfStep(const store::Tracked& step, const Zone& zone) {
    const Message said = step.standing.exception ? step.standing.exception->detail : step.memo;
    const Message parts = partsInWords(step.voucher, step.posting, zone);
    return parts.empty() ? said : said.english().empty() ? parts : Message::list({said, parts}, " · ");
}

store::Page<Row> orderTimelinePage(store::Snapshot& snapshot, const Filter& filter) {
    if (!filter.merchant || !filter.orderNo) {
        throw Failure(Code::InvalidRequest,
                      Message::of("A timeline is of one order: give its merchant and its order number."));
    }
    const VoucherKey key{store::requireMerchant(snapshot.db, *filter.merchant).id, *filter.orderNo};
    const std::set<Seq> story = storyOf(snapshot.db, store::requireTracked(snapshot.db, key, kinds::order));
    std::vector<Seq> seqs(story.upper_bound(Seq(filter.after ? store::numberCursor(*filter.after) : 0)), story.end());
    std::optional<std::string> next;
    if (std::ssize(seqs) > filter.limit) {
        seqs.resize(filter.limit);
        next = std::to_string(seqs.back().value);
    }
    return rowsOf(store::Page<store::Tracked>{store::findTracked(snapshot.db, seqs), next},
                  [&](const store::Tracked& step) {
                      const auto& exception = step.standing.exception;
                      const auto& result = step.posting.details.result;
                      return trackedRow(step, {step.voucher.kind,
                                               exception ? exception->code : std::string(result ? wordOf(*result) : ""),
                                               step.posting.details.channel.value, step.posting.details.tradeNo.value,
                                               cellOf(detailOfStep(step, snapshot.book.zone))});
                  });
}

std::vector<std::string_view> orderCriteria() {
    std::vector<std::string_view> criteria = trackedCriteria();
    criteria.insert(criteria.end(), {"paid_from", "paid_to"});
    return criteria;
}

/// An order, its payment and its refunds are the same money, so their sum would mean nothing.
std::vector<Column> untotalled(std::vector<Column> columns) {
    for (Column& column : columns) {
        column.totalled = false;
    }
    return columns;
}

} // namespace

extern const Report ordersReport{
    "orders",
    "Orders",
    Permission::Read,
    orderCriteria(),
    followedBy(
        trackedColumns({column::toned("state"), column::totalled(column::amount("paid")),
                        column::totalled(column::amount("refunded")), column::id("out_trade_no"),
                        column::instant("expires_at"), column::text("memo"),
                        column::totalled(column::amount("charged_back")), column::toned("obstacle"),
                        column::instant("paid_at")}),
        {column::amount("due"), column::amount("shares"), column::amount("held"), column::instant("held_until")}),
    ordersPage,
    wordsOf<OrderState>(),
    {},
    Summaries::AsTheyAre,
    trackedTotals<kinds::order>};

extern const Report orderTimelineReport{
    "order-timeline",
    "Timeline of an order",
    Permission::Read,
    {"merchant", "order_no"},
    untotalled(trackedColumns({column::word("kind"), column::toned("result"), column::id("channel"),
                               column::id("trade_no"), column::text("detail")})),
    orderTimelinePage};

} // namespace counterfoil::reports
