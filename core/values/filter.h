#pragma once

#include "core/values/ids.h"
#include "core/values/money.h"
#include "core/values/time.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace counterfoil {

inline constexpr int maxPageRows = 1000;

/// Which rows of a list or report are wanted.
struct Filter {
    /// Both dates are inclusive.
    std::optional<Date> from;
    std::optional<Date> to;
    std::optional<MerchantCode> merchant;
    std::optional<AccountName> account;
    std::optional<Sku> sku;
    std::optional<OrderNo> orderNo;
    std::optional<OrderNo> ref;
    std::optional<std::string> kind;
    /// A state or outcome, such as `paid` or `conflict`.
    std::optional<std::string> state;
    std::optional<std::string> channel;
    /// Any number or name that a person has in hand.
    std::optional<std::string> search;
    /// Words to find in memos, metadata values and any part of a number.
    std::optional<std::string> text;
    std::optional<Money> minAmount;
    std::optional<Money> maxAmount;
    std::optional<Currency> currency;
    /// The days on which an order was paid. Both are inclusive.
    std::optional<Date> paidFrom;
    std::optional<Date> paidTo;
    /// For a report that can be laid out in several ways, and whether it is to `show` or `hide` rows of zeros.
    std::optional<std::string> view;
    std::optional<std::string> emptyRows;
    /// The amount from which an auditor calls a voucher large.
    std::optional<Money> large;
    /// Of a sample.
    std::optional<std::string> seed;
    std::optional<std::int64_t> size;

    /// A sortable column; the report's own order if empty.
    std::optional<std::string> sort;
    bool descending = false;
    /// The `next` of the page before.
    std::optional<std::string> after;
    int limit = 100;

    friend bool operator==(const Filter&, const Filter&) = default;
};

/// The parameters of a URL's query, decoded.
using Parameters = std::map<std::string, std::string, std::less<>>;

/// Throws the Failure `invalid_request`, listing the words, if the parameter has another value.
void requireOneOf(std::string_view parameter, const std::optional<std::string>& value,
                  const std::vector<std::string_view>& words);

/// Members are spelt as in the API: `order_no`, `min_amount`. Those at their default are left out.
Parameters toParameters(const Filter& filter);
/// Throws the Failure `invalid_request`, naming a parameter that is unknown or malformed.
Filter filterFromParameters(const Parameters& parameters);

} // namespace counterfoil
