#pragma once

// The lifecycles of what lives on after it is posted, and the words that stand for their states in the book and the
// APIs.

#include "core/values/words.h"

#include <array>
#include <stdexcept>
#include <string>
#include <vector>

namespace counterfoil {

/// Of a voucher whose kind has no lifecycle of its own.
enum class VoucherState { Posted, Refunded, Reversed };
/// An order only moves forward.
enum class OrderState { Created, Failed, Paid, Refunded, Closed };
enum class HoldState { Held, Captured, Released, Expired };
/// Of a refund through a provider.
enum class RefundState { Pending, Succeeded, Failed };
enum class PayoutState { Requested, PaidOut, Failed, Returned };
/// Of a payment that no order could take.
enum class SuspenseState { InSuspense, Refunding, Refunded, Resolved };
/// Only an exception that is open needs a person.
enum class ExceptionState { Open, Refunding, Resolved };
/// A message that is watched has nothing more to say, and comes due only to see how the matter has ended.
enum class OutboxState { Pending, Done, Failed, Watched };

template <class... Words>
constexpr std::array<std::string_view, sizeof...(Words)> wordList(Words... words) {
    return {words...};
}

/// In the order of the enumerators. They are stored and hashed, so they never change.
template <class Enum>
inline constexpr auto storedWords = wordList();
template <>
inline constexpr auto storedWords<VoucherState> = wordList("posted", "refunded", "reversed");
template <>
inline constexpr auto storedWords<OrderState> = wordList("created", "failed", "paid", "refunded", "closed");
template <>
inline constexpr auto storedWords<HoldState> = wordList("held", "captured", "released", "expired");
template <>
inline constexpr auto storedWords<RefundState> = wordList("pending", "succeeded", "failed");
template <>
inline constexpr auto storedWords<PayoutState> = wordList("requested", "paid_out", "failed", "returned");
template <>
inline constexpr auto storedWords<SuspenseState> = wordList("in_suspense", "refunding", "refunded", "resolved");
template <>
inline constexpr auto storedWords<ExceptionState> = wordList("open", "refunding", "resolved");
template <>
inline constexpr auto storedWords<OutboxState> = wordList("pending", "done", "failed", "watched");

template <class Enum>
concept StoredEnum = (!storedWords<Enum>.empty());

template <StoredEnum Enum>
constexpr std::string_view wordOf(Enum value) {
    return storedWords<Enum>.at(static_cast<std::size_t>(value));
}

template <StoredEnum Enum>
std::vector<std::string_view> wordsOf() {
    return {storedWords<Enum>.begin(), storedWords<Enum>.end()};
}

/// Throws if the book has a word that is not one of this enum's.
template <StoredEnum Enum>
Enum storedAs(std::string_view word) {
    if (const auto value = enumOf<Enum>(storedWords<Enum>, word)) {
        return *value;
    }
    throw std::runtime_error("The book has the unknown word " + std::string(word) + '.');
}

/// A voucher's state, in any of these lifecycles. The book stores only the word and leaves the lifecycle to the
/// voucher's kind, so states that share a word, such as those that are `failed`, are equal.
template <class... Lifecycles>
class StateIn {
public:
    template <class Enum>
        requires(std::same_as<Enum, Lifecycles> || ...)
    constexpr StateIn(Enum state) : word_(wordOf(state)) {}

    /// Throws if no lifecycle has the word.
    static StateIn fromStored(std::string_view word) { return firstWith<Lifecycles...>(word); }

    std::string_view word() const { return word_; }
    friend bool operator==(const StateIn&, const StateIn&) = default;

private:
    template <class Enum, class... Others>
    static StateIn firstWith(std::string_view word) {
        if constexpr (sizeof...(Others) > 0) {
            if (!enumOf<Enum>(storedWords<Enum>, word)) {
                return firstWith<Others...>(word);
            }
        }
        return storedAs<Enum>(word);
    }

    std::string_view word_;
};

using LifeState = StateIn<VoucherState, OrderState, HoldState, RefundState, PayoutState, SuspenseState>;

} // namespace counterfoil
