#pragma once

#include "core/office/engine/deed.h"

namespace counterfoil::office {

struct StockAdjustment {
    OrderNo number;
    MerchantCode merchant;
    Sku sku;
    /// Added to the stock on hand.
    Quantity change = 0;
    std::int64_t versionSeen = 0;
    std::string memo;
};

/// A refusal is returned and not thrown, so that it is kept as an attempt that lost on the item.
posting::Outcome adjustStock(const Deed& deed, const StockAdjustment& adjustment);

} // namespace counterfoil::office
