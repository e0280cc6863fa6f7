#include "core/store/payments/order_terms.h"

namespace counterfoil::store {

std::set<ChannelName> disabledChannels(Connection& db) {
    const auto names =
        db.all(Sql("SELECT name FROM disabled_channels"), [](Result& row) { return row.take<ChannelName>(); });
    return {names.begin(), names.end()};
}

void saveOrderTerms(Connection& db, MerchantId merchant, const OrderTerms& terms) {
    db.execute(
        Sql("REPLACE INTO order_terms (merchant_id, terms) VALUES (?, ?)", merchant, json::serialize(toJson(terms))));
}

void setChannelDisabled(Connection& db, const ChannelName& channel, bool disabled) {
    db.execute(disabled ? Sql("REPLACE INTO disabled_channels (name) VALUES (?)", channel)
                        : Sql("DELETE FROM disabled_channels WHERE name = ?", channel));
}

} // namespace counterfoil::store
