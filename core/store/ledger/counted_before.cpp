#include "core/store/ledger/counted_before.h"

#include "core/model/provider.h"

#include <algorithm>

namespace counterfoil::store {

void leaveOutCountedBefore(Connection& db, std::optional<MerchantId> merchant, std::vector<Volume>& volumes) {
    Sql select("SELECT v.day, v.currency, SUM(v.amount) FROM voucher_numbers n STRAIGHT_JOIN vouchers v "
               "ON v.seq = n.seq WHERE n.number LIKE ?",
               merchant ? countedBeforeNumber(*merchant) : std::string(countedBeforePrefix) + '%');
    select.addIf(" AND v.merchant_id = ?", merchant);
    for (Result row = db.query(select.add(" GROUP BY v.day, v.currency")); row.next();) {
        Volume repeated;
        row.read(repeated.day, repeated.currency, repeated.amount);
        const auto volume = std::ranges::find_if(
            volumes, [&](const Volume& one) { return one.day == repeated.day && one.currency == repeated.currency; });
        if (volume != volumes.end()) {
            volume->amount -= repeated.amount;
        }
    }
}

} // namespace counterfoil::store
