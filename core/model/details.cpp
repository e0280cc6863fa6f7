#include "core/model/details.h"

#include <tuple>

namespace counterfoil {
namespace {

/// The name under which one of the details is stored.
template <class Type>
struct Stored {
    std::string_view name;
    Type Details::* member;
    /// For a provider's number that a bill may leave out.
    bool evenIfEmpty = false;
};

template <class Type>
Stored(std::string_view, Type Details::*, bool = false) -> Stored<Type>;

namespace stored {
constexpr Stored expiresAt{"expires_at", &Details::expiresAt};
constexpr Stored account{"account", &Details::account};
constexpr Stored debitAccount{"debit_account", &Details::debitAccount};
constexpr Stored creditAccount{"credit_account", &Details::creditAccount};
constexpr Stored promised{"lines", &Details::promised};
constexpr Stored channel{"channel", &Details::channel};
constexpr Stored outTradeNo{"out_trade_no", &Details::outTradeNo, true};
constexpr Stored tradeNo{"trade_no", &Details::tradeNo, true};
constexpr Stored outRefundNo{"out_refund_no", &Details::outRefundNo};
constexpr Stored chargebackNo{"chargeback_no", &Details::chargebackNo};
constexpr Stored providerTime{"provider_time", &Details::providerTime};
constexpr Stored result{"result", &Details::result};
constexpr Stored orderState{"order_state", &Details::orderState};
constexpr Stored fee{"fee", &Details::fee};
constexpr Stored feeReturned{"fee_returned", &Details::feeReturned};
constexpr Stored paid{"paid", &Details::paid};
constexpr Stored waitsAs{"waits_as", &Details::waitsAs};
constexpr Stored fromBill{"from_bill", &Details::fromBill};
constexpr Stored byStaff{"by_staff", &Details::byStaff};
constexpr Stored fromSuspense{"from_suspense", &Details::fromSuspense};
constexpr Stored paidFromBank{"paid_from_bank", &Details::paidFromBank};

// What each sort of voucher stores, in the order in which it is hashed and shown on the receipt.
constexpr std::tuple ofHold{expiresAt, debitAccount, creditAccount, promised};
constexpr std::tuple ofOrder{expiresAt, outTradeNo, account};
constexpr std::tuple ofRefund{outRefundNo, channel, outTradeNo, tradeNo, paid, feeReturned};
constexpr std::tuple ofWaitingPayment{result, fee, fromSuspense, outTradeNo, channel, tradeNo, providerTime, fromBill};
constexpr std::tuple ofEvent{waitsAs, result,     orderState, fee,         feeReturned,  paidFromBank, byStaff,
                             channel, outTradeNo, tradeNo,    outRefundNo, chargebackNo, fromBill,     providerTime};
constexpr auto all =
    std::tuple_cat(ofEvent, std::tuple(expiresAt, account, debitAccount, creditAccount, promised, paid, fromSuspense));
} // namespace stored

// A pair for each type of detail. What is empty is null, and is left out.

json::value storedValue(bool flag) {
    return flag ? json::value(true) : json::value();
}

void readStored(const json::value& value, bool& flag) {
    flag = value.as_bool();
}

json::value storedValue(const std::string& text) {
    return text.empty() ? json::value() : json::value(text);
}

void readStored(const json::value& value, std::string& text) {
    text = stringOf(value);
}

template <class Tag>
json::value storedValue(const Strong<Tag, std::string>& name) {
    return storedValue(name.value);
}

template <class Tag>
void readStored(const json::value& value, Strong<Tag, std::string>& name) {
    readStored(value, name.value);
}

json::value storedValue(const std::optional<Money>& money) {
    return money ? json::value(money->minor()) : json::value();
}

void readStored(const json::value& value, std::optional<Money>& money) {
    money = Money(value.as_int64());
}

json::value storedValue(const std::optional<Instant>& instant) {
    return instant ? json::value(formatInstant(*instant)) : json::value();
}

void readStored(const json::value& value, std::optional<Instant>& instant) {
    instant = parseInstant(value.as_string());
}

template <StoredEnum Enum>
json::value storedValue(const std::optional<Enum>& word) {
    return word ? json::value(wordOf(*word)) : json::value();
}

template <StoredEnum Enum>
void readStored(const json::value& value, std::optional<Enum>& word) {
    word = storedAs<Enum>(value.as_string());
}

json::value storedValue(const std::vector<PromisedLine>& lines) {
    json::array shown;
    for (const auto& [account, change, balance] : lines) {
        shown.push_back(json::object{{"account", account.value},
                                     {change < Money() ? "debit" : "credit", std::abs(change.minor())},
                                     {"balance_after", balance.minor()}});
    }
    return shown;
}

void readStored(const json::value& value, std::vector<PromisedLine>& lines) {
    for (const json::value& line : value.as_array()) {
        const json::value* debit = line.as_object().if_contains("debit");
        lines.push_back({AccountName(stringOf(line.at("account"))),
                         Money(debit != nullptr ? -debit->as_int64() : line.at("credit").as_int64()),
                         Money(line.at("balance_after").as_int64())});
    }
}

template <class Layout>
json::object laidOut(const Details& details, const Layout& layout) {
    json::object object;
    const auto add = [&](const auto& detail) {
        if (json::value value = storedValue(details.*detail.member); !value.is_null()) {
            object[detail.name] = std::move(value);
        } else if (detail.evenIfEmpty) {
            object[detail.name] = "";
        }
    };
    std::apply([&](const auto&... each) { (add(each), ...); }, layout);
    return object;
}

} // namespace

json::object toJson(const Details& details) {
    if (details.fromSuspense) {
        return laidOut(details, stored::ofWaitingPayment);
    }
    if (details.paid) {
        return laidOut(details, stored::ofRefund);
    }
    if (!details.channel.value.empty()) {
        return laidOut(details, stored::ofEvent);
    }
    if (!details.promised.empty()) {
        return laidOut(details, stored::ofHold);
    }
    return details.expiresAt ? laidOut(details, stored::ofOrder) : json::object();
}

Details detailsFromJson(const json::object& object) {
    Details details;
    const auto read = [&](const auto& detail) {
        if (const json::value* value = object.if_contains(detail.name)) {
            readStored(*value, details.*detail.member);
        }
    };
    std::apply([&](const auto&... each) { (read(each), ...); }, stored::all);
    return details;
}

} // namespace counterfoil
