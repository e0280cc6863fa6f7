#pragma once

#include "core/values/message.h"

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace counterfoil {

/// A value that compares and converts only with others of the same tag.
template <class Tag, class Value>
struct Strong {
    Value value{};

    Strong() = default;
    constexpr explicit Strong(Value initial) : value(std::move(initial)) {}
    friend auto operator<=>(const Strong&, const Strong&) = default;
};

using MerchantId = Strong<struct MerchantIdTag, std::int64_t>;
using AccountId = Strong<struct AccountIdTag, std::int64_t>;
using ItemId = Strong<struct ItemIdTag, std::int64_t>;
using KeyId = Strong<struct KeyIdTag, std::int64_t>;
/// A voucher's place in the book: 1, 2, 3 and so on, without gaps.
using Seq = Strong<struct SeqTag, std::int64_t>;

using MerchantCode = Strong<struct MerchantCodeTag, std::string>;
using AccountName = Strong<struct AccountNameTag, std::string>;
using Sku = Strong<struct SkuTag, std::string>;
using OrderNo = Strong<struct OrderNoTag, std::string>;

/// The owner of the platform's own accounts and vouchers. Its code is empty.
inline constexpr MerchantId platform{0};

/// Something that a merchant names; two merchants may use one name.
template <class Name>
struct Owned {
    MerchantId merchant;
    Name name;

    friend auto operator<=>(const Owned&, const Owned&) = default;
};

using AccountKey = Owned<AccountName>;
using ItemKey = Owned<Sku>;
using VoucherKey = Owned<OrderNo>;

/// Whether the text can be an order number, SKU, merchant code, or the name of an account or channel.
bool isName(std::string_view text);
inline const Message nameRule = Message::of("1-64 characters of A-Z a-z 0-9 _ - . : @ * |, not starting with a dot");

/// A SHA-256 digest.
using Hash = std::array<unsigned char, 32>;

std::string_view bytesOf(const Hash& hash);
std::string toHex(std::string_view bytes);
std::string toHex(const Hash& hash);
std::optional<Hash> parseHash(std::string_view hex);

/// A whole decimal number with nothing around it.
std::optional<std::int64_t> parseInteger(std::string_view text);

} // namespace counterfoil

template <class Tag, class Value>
struct std::hash<counterfoil::Strong<Tag, Value>> {
    std::size_t operator()(const counterfoil::Strong<Tag, Value>& id) const { return std::hash<Value>{}(id.value); }
};

template <class Name>
struct std::hash<counterfoil::Owned<Name>> {
    std::size_t operator()(const counterfoil::Owned<Name>& key) const {
        return std::hash<Name>{}(key.name) + static_cast<std::size_t>(key.merchant.value);
    }
};
