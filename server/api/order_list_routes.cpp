#include "core/model/kinds.h"
#include "core/store/ledger/merchants.h"
#include "core/store/ledger/vouchers.h"
#include "server/api/answers.h"
#include "server/api/merchant_api.h"
#include "server/api/order_views.h"

#include <algorithm>

namespace counterfoil::api {
namespace {

/// A refund among the merchant's own accounts has no standing, so it is only in the journal.
store::Page<store::Tracked> trackedOfJournal(store::Connection& db, MerchantId merchant, std::string_view kind,
                                             Filter filter) {
    const auto state = std::exchange(filter.state, std::nullopt);
    filter.kind = kind;
    store::Page<Voucher> page = store::listVouchers(db, merchant, filter, store::Raw::Without);
    std::vector<Seq> seqs;
    std::ranges::transform(page.rows, std::back_inserter(seqs), &Voucher::seq);
    std::vector<store::Tracked> rows = store::findTracked(db, seqs);
    std::erase_if(rows, [&](const store::Tracked& row) { return state && row.standing.state.word() != *state; });
    return {std::move(rows), std::move(page.next)};
}

void readRequestsOf(store::Connection& db, std::vector<store::Tracked>& rows) {
    const auto seqOf = [](const store::Tracked& row) { return row.voucher.seq; };
    std::vector<Seq> seqs;
    std::ranges::transform(rows, std::back_inserter(seqs), seqOf);
    for (Voucher& whole : store::findVouchers(db, seqs, store::Raw::With)) {
        std::ranges::find(rows, whole.seq, seqOf)->voucher.request = std::move(whole.request);
    }
}

store::Page<store::Tracked> ownTracked(store::Connection& db, MerchantId merchant, std::string_view kind,
                                       Filter filter) {
    store::Page<store::Tracked> page;
    if (filter.state && *filter.state != wordOf(VoucherState::Posted)) {
        filter.merchant = store::findMerchant(db, merchant).value().code;
        page = store::listTracked(db, kind, filter);
    } else {
        page = trackedOfJournal(db, merchant, kind, filter);
    }
    readRequestsOf(db, page.rows);
    return page;
}

void addListOfKind(MerchantApi& api, std::string path, std::string_view kind, std::vector<std::string_view> states,
                   std::string (*show)(const store::Tracked&)) {
    api.read(std::move(path), [kind, states = std::move(states), show](const MerchantCall& call,
                                                                       store::Snapshot& snapshot) {
        const Filter filter = listFilter(call.request, {"state", "from", "to"});
        requireOneOf("state", filter.state, states);
        const auto list = [&](const Filter& page) { return ownTracked(snapshot.db, call.caller.merchant, kind, page); };
        return listResponse(filter, list, show);
    });
}

} // namespace

void addOrderListRoutes(MerchantApi& api) {
    std::vector<std::string_view> refundStates = wordsOf<RefundState>();
    refundStates.push_back(wordOf(VoucherState::Posted));
    addListOfKind(api, "/v1/orders", kinds::order, wordsOf<OrderState>(), showOrder);
    addListOfKind(api, "/v1/refunds", kinds::refund, std::move(refundStates), showRefund);
    addListOfKind(api, "/v1/payouts", kinds::payout, wordsOf<PayoutState>(), showPayout);
}

} // namespace counterfoil::api
