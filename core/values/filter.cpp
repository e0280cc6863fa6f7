#include "core/values/filter.h"

#include "core/values/message.h"
#include "core/values/problem.h"

#include <algorithm>

namespace counterfoil {
namespace {

constexpr std::size_t longestParameter = 400;

/// Calls visit(name, member) for each optional member.
template <class AnyFilter, class Visit>
void forEachCriterion(AnyFilter& filter, Visit visit) {
    visit("from", filter.from);
    visit("to", filter.to);
    visit("merchant", filter.merchant);
    visit("account", filter.account);
    visit("sku", filter.sku);
    visit("order_no", filter.orderNo);
    visit("ref", filter.ref);
    visit("kind", filter.kind);
    visit("state", filter.state);
    visit("channel", filter.channel);
    visit("search", filter.search);
    visit("text", filter.text);
    visit("min_amount", filter.minAmount);
    visit("max_amount", filter.maxAmount);
    visit("currency", filter.currency);
    visit("paid_from", filter.paidFrom);
    visit("paid_to", filter.paidTo);
    visit("view", filter.view);
    visit("empty_rows", filter.emptyRows);
    visit("large", filter.large);
    visit("seed", filter.seed);
    visit("sample_size", filter.size);
    visit("sort", filter.sort);
    visit("after", filter.after);
}

[[noreturn]] void rejectParameter(std::string_view name, const Message& why) {
    throw Failure(Code::InvalidRequest, Message::of("The parameter %1 %2.", quote(name), why));
}

template <class Value>
Value parseParameter(std::string_view name, const std::string& text) {
    if constexpr (std::is_same_v<Value, Date>) {
        if (const auto date = parseDate(text)) {
            return *date;
        }
        rejectParameter(name, Message::of("must be a date such as 2027-01-31, not %1", quote(text)));
    } else if constexpr (std::is_same_v<Value, std::int64_t>) {
        if (const auto number = parseInteger(text)) {
            return *number;
        }
        rejectParameter(name, Message::of("must be a whole number, not %1", quote(text)));
    } else if constexpr (std::is_same_v<Value, Money>) {
        if (const auto minor = parseInteger(text)) {
            return Money(*minor);
        }
        rejectParameter(name, Message::of("must be a whole number of minor units, not %1", quote(text)));
    } else if constexpr (std::is_same_v<Value, Currency>) {
        if (const auto currency = Currency::parse(text)) {
            return *currency;
        }
        rejectParameter(name, Message::of("must be a currency's code such as CNY, not %1", quote(text)));
    } else {
        if (text.size() > longestParameter) {
            rejectParameter(name, Message::of("is longer than %1 bytes", longestParameter));
        }
        return Value(text);
    }
}

template <class Value>
std::string formatParameter(const Value& value) {
    if constexpr (std::is_same_v<Value, Date>) {
        return formatDate(value);
    } else if constexpr (std::is_same_v<Value, Money>) {
        return std::to_string(value.minor());
    } else if constexpr (std::is_same_v<Value, Currency>) {
        return std::string(value.code());
    } else if constexpr (std::is_same_v<Value, std::int64_t>) {
        return std::to_string(value);
    } else if constexpr (std::is_same_v<Value, std::string>) {
        return value;
    } else {
        return value.value;
    }
}

} // namespace

void requireOneOf(std::string_view parameter, const std::optional<std::string>& value,
                  const std::vector<std::string_view>& words) {
    if (!value || std::ranges::find(words, *value) != words.end()) {
        return;
    }
    std::string choices;
    for (const std::string_view word : words) {
        choices.append(choices.empty() ? "" : ", ").append(word);
    }
    throw Failure(Code::InvalidRequest,
                  Message::of("The parameter %1 must be one of %2, not %3.", quote(parameter), choices, quote(*value)));
}

Parameters toParameters(const Filter& filter) {
    Parameters parameters;
    forEachCriterion(filter, [&](const char* name, const auto& member) {
        if (member) {
            parameters[name] = formatParameter(*member);
        }
    });
    if (filter.descending) {
        parameters["descending"] = "true";
    }
    if (filter.limit != Filter().limit) {
        parameters["limit"] = std::to_string(filter.limit);
    }
    return parameters;
}

Filter filterFromParameters(const Parameters& parameters) {
    Filter filter;
    Parameters unread = parameters;
    forEachCriterion(filter, [&]<class Value>(const char* name, std::optional<Value>& member) {
        if (const auto found = unread.extract(name)) {
            member = parseParameter<Value>(name, found.mapped());
        }
    });
    if (const auto found = unread.extract("descending")) {
        if (found.mapped() != "true" && found.mapped() != "false") {
            rejectParameter("descending", Message::of("must be true or false"));
        }
        filter.descending = found.mapped() == "true";
    }
    if (const auto found = unread.extract("limit")) {
        const std::int64_t limit = parseInteger(found.mapped()).value_or(0);
        if (limit < 1 || limit > maxPageRows) {
            rejectParameter("limit", Message::of("must be from 1 to %1", maxPageRows));
        }
        filter.limit = static_cast<int>(limit);
    }
    if (!unread.empty()) {
        rejectParameter(unread.begin()->first, Message::of("is unknown"));
    }
    if (filter.from && filter.to && *filter.from > *filter.to) {
        rejectParameter("from", Message::of("is after \"to\""));
    }
    if (filter.paidFrom && filter.paidTo && *filter.paidFrom > *filter.paidTo) {
        rejectParameter("paid_from", Message::of("is after \"paid_to\""));
    }
    return filter;
}

} // namespace counterfoil
