#include "server/api/search_marks.h"

#include "core/store/ledger/own_search.h"

#include <boost/json/value_from.hpp>

namespace counterfoil::api {

store::Page<Voucher> SearchMarks::list(store::Connection& db, MerchantId merchant, Filter filter) {
    if (filter.descending) {
        // A mark would hide what has been posted since.
        return store::listOwnVouchers(db, merchant, filter);
    }
    const QByteArray search =
        QByteArray::fromStdString(json::serialize(json::array{merchant.value, json::value_from(toParameters(filter))}));
    if (const std::scoped_lock lock(mutex_); const std::string* mark = marks_.object(search)) {
        filter.after = *mark;
    }
    store::Page<Voucher> page = store::listOwnVouchers(db, merchant, filter);
    if (page.rows.empty() && page.next) {
        const std::scoped_lock lock(mutex_);
        marks_.insert(search, new std::string(*page.next), search.size());
    }
    return page;
}

} // namespace counterfoil::api
