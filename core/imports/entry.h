#pragma once

#include "core/model/import.h"
#include "core/rules/engine/request.h"
#include "core/values/table.h"

namespace counterfoil::imports {

/// How much of an item was found on the shelf.
struct Count {
    VoucherKey key;
    Sku sku;
    Quantity quantity = 0;
    std::optional<std::int64_t> version;
    std::optional<Date> date;
    std::string memo;
};

/// The rows of a file that make one voucher, and what they ask for.
struct Entry {
    std::vector<std::int64_t> lines;
    OrderNo orderNo;
    /// Opened or described if they are not there, unless the voucher is refused.
    std::vector<Account> accounts;
    std::optional<Item> item;
    /// Both are empty if the rows are bad, or hold only a zero or totals.
    std::optional<rules::Request> request;
    std::optional<Count> count;
    /// The money that the rows name.
    Amount value{Money(), {}};
    /// The currency in which an amount was read, for a kind that takes its currency from elsewhere.
    std::optional<Currency> readAs;
    /// The file calls its quantity all that this item has on hand, so it must not be added to any.
    std::optional<ItemKey> wholeStockOf;
    /// One for each line, or none.
    std::vector<BadRow> badRows;
    /// The first cause, with its line, if the file alone shows that the rows are bad.
    std::optional<Message> unreadable;
};

} // namespace counterfoil::imports
