#pragma once

#include "core/model/voucher.h"
#include "core/store/engine/page.h"

namespace counterfoil::store {

/// As listVouchers, for a merchant that asks for itself. Filter::text is looked for in its own receipts alone. The
/// search index would be quicker, but how far a page of that gets, and how soon, tells of what others have written.
Page<Voucher> listOwnVouchers(Connection& db, MerchantId merchant, Filter filter);

} // namespace counterfoil::store
