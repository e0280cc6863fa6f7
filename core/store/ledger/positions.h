#pragma once

#include "core/model/item.h"
#include "core/store/engine/page.h"

// The book as it stood just after some voucher.
namespace counterfoil::store {

struct AccountPosition {
    AccountId id;
    MerchantCode merchant;
    AccountName name;
    Currency currency;
    Money balance;
};

struct ItemPosition {
    ItemId id;
    MerchantCode merchant;
    Sku sku;
    StockLevel stock;
};

/// By id, leaving out those that nothing had moved by then.
Page<AccountPosition> accountsAfter(Connection& db, Seq seq, const Filter& paging);
Page<ItemPosition> itemsAfter(Connection& db, Seq seq, const Filter& paging);

/// Empty if no voucher has such a date.
std::optional<Seq> firstSeqDatedFrom(Connection& db, Date from);
std::optional<Seq> lastSeqDatedTo(Connection& db, Date to);

} // namespace counterfoil::store
