#pragma once

#include "core/values/message.h"

#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace counterfoil {

/// Why something was not done: the word that programs see, and the HTTP status that goes with it.
struct Code {
    std::string_view word;
    int status;

    friend bool operator==(const Code&, const Code&) = default;

    static const Code InvalidRequest, Unauthorized, Forbidden, NotFound, MethodNotAllowed, TooLarge;
    static const Code OrderNoConflict, Voided, AlreadyPosted, AlreadyExists, WrongState;
    static const Code UnknownRef, AlreadyReversed, HoldEnded, OrderNotOpen, ExceedsOriginal, PeriodClosed;
    static const Code UnknownAccount, UnknownItem, UnknownMerchant, CurrencyMismatch, AmountOverflow, Unbalanced;
    static const Code VersionConflict, InsufficientStock, InsufficientFunds, BatchAborted;
    static const Code MerchantFrozen, AccountFrozen;
    static const Code Overloaded, Internal, Unavailable;
};

inline constexpr Code Code::InvalidRequest{"invalid_request", 400};
inline constexpr Code Code::Unauthorized{"unauthorized", 401};
inline constexpr Code Code::Forbidden{"forbidden", 403};
inline constexpr Code Code::NotFound{"not_found", 404};
inline constexpr Code Code::MethodNotAllowed{"method_not_allowed", 405};
inline constexpr Code Code::TooLarge{"too_large", 413};
inline constexpr Code Code::OrderNoConflict{"order_no_conflict", 409};
inline constexpr Code Code::Voided{"voided", 409};
inline constexpr Code Code::AlreadyPosted{"already_posted", 409};
inline constexpr Code Code::AlreadyExists{"already_exists", 409};
inline constexpr Code Code::WrongState{"wrong_state", 409};
inline constexpr Code Code::UnknownRef{"unknown_ref", 422};
inline constexpr Code Code::AlreadyReversed{"already_reversed", 422};
inline constexpr Code Code::HoldEnded{"hold_ended", 422};
inline constexpr Code Code::OrderNotOpen{"order_not_open", 422};
inline constexpr Code Code::ExceedsOriginal{"exceeds_original", 422};
inline constexpr Code Code::PeriodClosed{"period_closed", 422};
inline constexpr Code Code::UnknownAccount{"unknown_account", 422};
inline constexpr Code Code::UnknownItem{"unknown_item", 422};
inline constexpr Code Code::UnknownMerchant{"unknown_merchant", 422};
inline constexpr Code Code::CurrencyMismatch{"currency_mismatch", 422};
inline constexpr Code Code::AmountOverflow{"amount_overflow", 422};
inline constexpr Code Code::Unbalanced{"unbalanced", 422};
inline constexpr Code Code::VersionConflict{"version_conflict", 422};
inline constexpr Code Code::InsufficientStock{"insufficient_stock", 422};
inline constexpr Code Code::InsufficientFunds{"insufficient_funds", 422};
inline constexpr Code Code::MerchantFrozen{"merchant_frozen", 422};
inline constexpr Code Code::AccountFrozen{"account_frozen", 422};
inline constexpr Code Code::BatchAborted{"batch_aborted", 424};
inline constexpr Code Code::Overloaded{"overloaded", 429};
inline constexpr Code Code::Internal{"internal_error", 500};
inline constexpr Code Code::Unavailable{"unavailable", 503};

/// A member of a problem for programs to read, such as `available`.
struct Fact {
    using Value = std::variant<std::string, std::int64_t, std::vector<std::string>>;

    Fact(std::string_view key, std::string_view text) : name(key), value(std::string(text)) {}
    Fact(std::string_view key, std::integral auto number) : name(key), value(static_cast<std::int64_t>(number)) {}
    Fact(std::string_view key, std::vector<std::string> texts) : name(key), value(std::move(texts)) {}
    friend bool operator==(const Fact&, const Fact&) = default;

    std::string name;
    Value value;
};

using ProblemFacts = std::vector<Fact>;

struct Problem {
    Code code;
    /// A sentence that names the cause.
    Message detail;
    ProblemFacts facts;

    /// Null unless there is such a fact, of that one of Fact::Value's types.
    template <class Type>
    const Type* fact(std::string_view name) const {
        for (const Fact& one : facts) {
            if (one.name == name) {
                return std::get_if<Type>(&one.value);
            }
        }
        return nullptr;
    }
};

/// An error whose cause may be shown to staff, in their language.
class WordedError : public std::runtime_error {
public:
    explicit WordedError(Message cause) : std::runtime_error(cause.english()), message_(std::move(cause)) {}

    const Message& message() const { return message_; }

private:
    Message message_;
};

/// A problem that the caller can act on. The API answers with it, and the command line prints its detail.
class Failure : public WordedError {
public:
    explicit Failure(Problem problem) : WordedError(problem.detail), problem_(std::move(problem)) {}
    Failure(Code code, Message detail, ProblemFacts facts = {})
        : Failure(Problem{code, std::move(detail), std::move(facts)}) {}
    /// For what only merchants and the command line see, which is never translated.
    Failure(Code code, std::string_view detail, ProblemFacts facts = {})
        : Failure(code, Message::verbatim(detail), std::move(facts)) {}

    const Problem& problem() const { return problem_; }

private:
    Problem problem_;
};

/// A WordedError's message, or the verbatim text of any other error.
Message messageOf(const std::exception& error);

/// Text from outside, made safe to put in a message or log line: in quotes, escaped, and cut if long.
std::string quote(std::string_view text);

} // namespace counterfoil
