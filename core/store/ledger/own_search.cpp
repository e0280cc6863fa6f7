#include "core/store/ledger/own_search.h"

#include "core/store/ledger/search_text.h"
#include "core/store/ledger/vouchers.h"

#include <utility>

namespace counterfoil::store {

Page<Voucher> listOwnVouchers(Connection& db, MerchantId merchant, Filter filter) {
    constexpr int vouchersPerRead = 100;
    constexpr int readsPerPage = 50;
    constexpr std::size_t bytesPerPage = 8 * 1024 * 1024;
    const SearchWords words(std::exchange(filter.text, std::nullopt).value_or(""));
    if (words.empty()) {
        return listVouchers(db, merchant, filter);
    }
    const int wanted = std::exchange(filter.limit, vouchersPerRead);
    std::vector<Voucher> found;
    std::size_t bytes = 0;
    for (int reads = 0; reads < readsPerPage && bytes < bytesPerPage; ++reads) {
        Page<Voucher> read = listVouchers(db, merchant, filter);
        const bool gaveUp = std::ssize(read.rows) < vouchersPerRead;
        for (Voucher& voucher : read.rows) {
            bytes += voucher.request.size() + voucher.posting.size();
            if (!words.areIn(searchLineOfReceipt(voucher, decodePosting(voucher.posting).details))) {
                continue;
            }
            if (std::ssize(found) == wanted) {
                std::string next = std::to_string(found.back().seq.value);
                return {std::move(found), std::move(next)};
            }
            found.push_back(std::move(voucher));
        }
        filter.after = std::move(read.next);
        if (!filter.after || gaveUp) {
            break;
        }
    }
    return {std::move(found), std::move(filter.after)};
}

} // namespace counterfoil::store
