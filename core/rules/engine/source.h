#pragma once

#include "core/input/members.h"
#include "core/rules/engine/request.h"

namespace counterfoil::rules {

/// Also the most items in a voucher.
inline constexpr std::size_t maxLines = 1000;

enum class StockFlow { In, Out };
/// Whose accounts a line may name.
enum class Reach { MerchantOnly, PlatformToo };

/// A request being parsed, with readers for the members that several kinds share.
struct Source {
    input::Members members;
    MerchantId merchant;
    Origin origin;

    OrderNo orderNo(const input::Field& field) const;
    /// `[{"account":…,"debit":…}, {"account":…,"credit":…}]`, among the merchant's own accounts or, within
    /// reach, the platform's, which a line asks for with `"platform":true`. Such lines, which staff write, may
    /// also have a `summary`.
    std::vector<Leg> lines(const input::Field& field, Reach reach = Reach::MerchantOnly) const;
    /// `[{"sku":…,"quantity":…,"if_version":…}]`, as changes to the stock on hand.
    static std::vector<StockChange> items(const input::Field& field, StockFlow flow);
};

void needAccounts(const std::vector<Leg>& legs, Needs& needs);
void needItems(MerchantId merchant, const std::vector<StockChange>& changes, Needs& needs);

} // namespace counterfoil::rules
