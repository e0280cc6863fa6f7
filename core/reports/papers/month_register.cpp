#include "core/reports/papers/month_register.h"

#include "core/store/ledger/money_vouchers.h"

#include <algorithm>

namespace counterfoil::papers {

MonthRegister::MonthRegister(store::Connection& db, Month month) : db_(db) {
    const Filter days{.from = firstDayOf(month), .to = lastDayOf(month)};
    std::ranges::transform(store::moneyVouchersOfKinds(db, kindsBoundSingly, days), std::back_inserter(entries_),
                           [](Seq seq) { return Entry{seq}; });
    for (Date day = *days.from; day <= *days.to; ++day) {
        if (const auto first = store::moneyVouchersOfDay(db, day, kindsBoundSingly, 1); !first.empty()) {
            entries_.push_back({first.front(), day});
        }
    }
    std::ranges::sort(entries_, {}, &Entry::seq);
    for (std::int64_t number = 1; const Entry& entry : entries_) {
        if (entry.day) {
            counted_[*entry.day] = {Seq(), {number}};
        }
        ++number;
    }
}

RunningNumber MonthRegister::numberOf(const Voucher& voucher) {
    if (std::ranges::count(kindsBoundSingly, voucher.kind) > 0) {
        return {std::ranges::lower_bound(entries_, voucher.seq, {}, &Entry::seq) - entries_.begin() + 1};
    }
    auto& [last, number] = counted_.at(voucher.date);
    number.item +=
        store::countMoneyVouchers(db_, voucher.date, kindsBoundSingly, {std::exchange(last, voucher.seq), voucher.seq});
    return number;
}

} // namespace counterfoil::papers
