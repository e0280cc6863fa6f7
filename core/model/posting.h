#pragma once

#include "core/model/details.h"
#include "core/model/item.h"
#include "core/model/standing.h"

#include <optional>
#include <vector>

namespace counterfoil {

/// A change to one figure of an account: its balance, or its held money.
struct Line {
    AccountId account;
    AccountName name;
    /// A voucher touches only its own merchant's accounts and the platform's.
    bool ofPlatform = false;
    /// For a balance, a credit if positive and a debit if negative.
    Money change;
    Money after;

    AccountKey key(MerchantId vouchersMerchant) const { return {ofPlatform ? platform : vouchersMerchant, name}; }
};

struct StockMove {
    ItemId item;
    Sku sku;
    Quantity onHandChange = 0;
    Quantity reservedChange = 0;
    StockLevel after;

    StockLevel before() const {
        return {after.onHand - onHandChange, after.reserved - reservedChange, after.version - 1};
    }
};

/// The earlier voucher, of the same merchant, that a voucher acts on.
struct Ref {
    Seq seq;
    OrderNo orderNo;
};

/// All that a voucher did to the book.
struct Posting {
    std::vector<Line> lines;
    std::vector<Line> holds;
    /// One for each item.
    std::vector<StockMove> moves;
    std::vector<Standing> standings;
    std::optional<Ref> ref;
    /// Other numbers by which the voucher can be found, such as a provider's.
    std::vector<std::string> numbers;
    Details details;

    /// By how much the sum of the merchant's balances changed: nothing, unless the platform was on the other side.
    WideSum merchantsGain() const;
};

/// The compact JSON that is stored and hashed; docs/formats.md describes it.
std::string encode(const Posting& posting);
/// Throws if the text is not what encode wrote.
Posting decodePosting(std::string_view text);
Posting postingFromJson(const json::object& object);

} // namespace counterfoil
