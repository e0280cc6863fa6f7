#include "core/store/ledger/notable_vouchers.h"

#include "core/model/states.h"
#include "core/store/engine/window.h"
#include "core/store/ledger/vouchers.h"

namespace counterfoil::store {

Page<Seq> findNotableVouchers(Connection& db, const NotableSigns& signs, std::optional<MerchantId> merchant,
                              const Filter& filter) {
    const Scan scan{Sql("vouchers v FORCE INDEX (?)", merchant ? Sql("by_merchant") : Sql("PRIMARY")),
                    Sql("TRUE?", seqsWithinDates(db, "v.seq", filter)).addIf(" AND v.merchant_id = ?", merchant)};
    const Window window(db, {scan}, "v.seq", filter);
    Sql any(R"(v.kind IN (?) OR (v.kind IN (?) AND v.posting LIKE '%"by_staff":true%'))", signs.kinds,
            signs.kindsIfByStaff);
    if (signs.backdatedAt) {
        any.add(" OR v.posted_at + ? >= (v.day + 1) * 86400000", signs.backdatedAt->count());
    }
    for (const auto& [group, least] : signs.large) {
        any.add(" OR (v.amount >= ? AND v.kind = ? AND v.currency = ?)", least, group.second, group.first);
    }
    if (signs.reversed) {
        any.add(" OR (SELECT s.state FROM standings s WHERE s.seq = v.seq) = ?", wordOf(VoucherState::Reversed));
    }
    Sql select("SELECT v.seq FROM ? WHERE (?)", window.table(), any);
    select.addIf(" AND v.day >= ?", filter.from).addIf(" AND v.day <= ?", filter.to);
    return window.fetch(std::move(select), [](Result& row) { return row.take<Seq>(); }, &Seq::value);
}

} // namespace counterfoil::store
