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
constexpr Stored due{"due", &Details::due};
constexpr Stored funding{"funding", &Details::funding};
constexpr Stored splits{"splits", &Details::splits};
constexpr Stored releaseAfter{"release_after", &Details::releaseAfter};
constexpr Stored heldUntil{"held_until", &Details::heldUntil};
constexpr Stored fromMerchant{"from_merchant", &Details::fromMerchant};
constexpr Stored fromOrderNo{"from_order_no", &Details::fromOrderNo};
constexpr Stored chargeback{"chargeback", &Details::chargeback};

// What each sort of voucher stores, in the order in which it is hashed and shown on the receipt.
constexpr std::tuple ofHold{expiresAt, debitAccount, creditAccount, promised};
constexpr std::tuple ofOrder{expiresAt, outTradeNo, account, orderState};
constexpr std::tuple ofRefund{outRefundNo, channel, outTradeNo, tradeNo, paid, feeReturned};
constexpr std::tuple ofWaitingPayment{result, fee, fromSuspense, outTradeNo, channel, tradeNo, providerTime, fromBill};
constexpr std::tuple ofEvent{waitsAs, result,     orderState, fee,         feeReturned,  paidFromBank, byStaff,
                             channel, outTradeNo, tradeNo,    outRefundNo, chargebackNo, fromBill,     providerTime};
/// These follow those of any sort.
constexpr std::tuple ofParts{due, funding, splits, releaseAfter, heldUntil, fromMerchant, fromOrderNo, chargeback};
constexpr auto all = std::tuple_cat(
    ofEvent, ofParts, std::tuple(expiresAt, account, debitAccount, creditAccount, promised, paid, fromSuspense));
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

json::value storedValue(const std::optional<std::chrono::seconds>& time) {
    return time ? json::value(time->count()) : json::value();
}

void readStored(const json::value& value, std::optional<std::chrono::seconds>& time) {
    time = std::chrono::seconds(value.as_int64());
}

template <class Whose>
constexpr std::string_view whoseMember = std::same_as<Whose, MerchantCode> ? "merchant" : "account";

template <class Whose>
json::value storedValue(const std::vector<Part<Whose>>& parts) {
    if (parts.empty()) {
        return {};
    }
    json::array shown;
    for (const auto& [whose, amount] : parts) {
        shown.push_back(json::object{{whoseMember<Whose>, whose.value}, {"amount", amount.minor()}});
    }
    return shown;
}

template <class Whose>
void readStored(const json::value& value, std::vector<Part<Whose>>& parts) {
    for (const json::value& part : value.as_array()) {
        parts.push_back({Whose(stringOf(part.at(whoseMember<Whose>))), Money(part.at("amount").as_int64())});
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
    std::apply([&](const auto&... each) { (add(each), ...); }, std::tuple_cat(layout, stored::ofParts));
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
    if (!details.channel.value.empty() || details.result) {
        return laidOut(details, stored::ofEvent);
    }
    if (!details.promised.empty()) {
        return laidOut(details, stored::ofHold);
    }
    return details.expiresAt ? laidOut(details, stored::ofOrder) : laidOut(details, std::tuple());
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
