#pragma once

#include "core/model/voucher.h"
#include "core/store/engine/page.h"

#include <map>

namespace counterfoil::store {

struct ListedMove {
    MerchantCode merchantCode;
    StockMove move;
    Seq seq;
    Date date;
    Epoch epoch;
    OrderNo orderNo;
    std::string kind;
    std::string memo;
};

/// Item by item, each in the order of posting. Uses the filter's dates and SKU.
Page<ListedMove> listStockMoves(Connection& db, std::optional<MerchantId> merchant, const Filter& filter);

struct StockMoved {
    std::int64_t onHand = 0;
    std::int64_t reserved = 0;
    std::int64_t moves = 0;
};

/// By the vouchers dated on this day or later. An item that they did not move is left out.
std::map<ItemId, StockMoved> stockMovedSince(Connection& db, const std::vector<ItemId>& items, Date day);

} // namespace counterfoil::store
