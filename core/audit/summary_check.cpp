#include "core/audit/summary_check.h"

#include "core/audit/replay.h"
#include "core/values/message.h"

namespace counterfoil::audit {

void SummaryCheck::add(const Voucher& voucher, const Posting& posting) {
    constexpr std::size_t mostPending = 100'000;
    last_ = voucher.seq;
    if (voucher.seq > mark_) {
        return;
    }
    firstOfDay_.try_emplace(voucher.date, voucher.seq);
    pending_.add(voucher, posting);
    if (pending_.rows() > mostPending) {
        count(std::exchange(pending_, {}), 1);
    }
}

void SummaryCheck::finish() {
    count(pending_, 1);
    store::scanSummaries(db_, [this](const store::Summary& stored) { count(stored, -1); });
    if (const auto seq = mark_ > last_ ? last_ : tally_.firstDifference()) {
        throw Fault(
            *seq,
            Message::of(
                "is in a day whose summary differs from the journal; `counterfoil summarise --afresh` mends that"));
    }
}

void SummaryCheck::count(const store::Summary& summary, int sign) {
    const auto weigh = [&](Date day, const store::Sql& key, std::initializer_list<WideSum> figures) {
        const auto first = firstOfDay_.find(day);
        std::string name = key.text();
        for (const WideSum figure : figures) {
            tally_.weigh(first != firstOfDay_.end() ? first->second : last_, name += '+', sign * figure);
        }
    };
    for (const auto& [key, sides] : summary.totals) {
        weigh(key.second, store::Sql("?", std::tie(key.first, key.second)), {sides.debit, sides.credit});
    }
    for (const auto& [key, day] : summary.stock) {
        weigh(key.second, store::Sql("item ?", std::tie(key.first, key.second)), {day.onHand, day.reserved, day.moves});
    }
    for (const auto& [key, change] : summary.holds) {
        weigh(key.second, store::Sql("held ?", std::tie(key.first, key.second)), {change});
    }
    for (const auto& [key, flow] : summary.flows) {
        weigh(key.day, store::Sql("?", std::tie(key.merchant, key.day, key.currency, key.kind, key.account)),
              {flow.vouchers, flow.amount, flow.debit, flow.credit, flow.lines});
    }
}

} // namespace counterfoil::audit
