#pragma once

#include "core/model/states.h"
#include "core/values/ids.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

// What a bank's statements say, and what the book makes of it. Here money that comes into the bank is positive.
namespace counterfoil {

using StatementId = Strong<struct StatementIdTag, std::int64_t>;
using BankLineId = Strong<struct BankLineIdTag, std::int64_t>;

inline constexpr std::string_view usualBankAccount = "bank";

enum class StatementLayout { Camt, Sheet };
template <>
inline constexpr auto storedWords<StatementLayout> = wordList("camt.053", "sheet");

/// One movement, as the bank tells it.
struct BankMovement {
    Date date;
    Money amount;
    /// The payer's own, which travels with the payment.
    std::string reference;
    std::string bankReference;
    /// Of the file of payments that it was ordered in.
    std::string batch;
    std::string counterparty;
    std::string memo;
    /// After it, if the statement gives one for each line.
    std::optional<Money> balance;

    /// The one that the bank would know it by, where there is a choice.
    const std::string& number() const { return bankReference.empty() ? reference : bankReference; }
};

struct BankBalances {
    Money opening;
    Money closing;
};

/// The days of one statement. A file may hold several.
struct StatementSpan {
    StatementId statement;
    int part = 0;
    Date first;
    Date last;
    std::optional<BankBalances> balances;
};

/// A file that was brought.
struct BankStatement {
    StatementId id;
    AccountId account;
    AccountName accountName;
    Currency currency;
    Hash digest{};
    std::string fileName;
    StatementLayout layout = StatementLayout::Sheet;
    /// The account's number at the bank, masked, if the file names it.
    std::string number;
    std::string actor;
    Instant at;
};

/// What a line can be booked as or matched with, and what the subject then is.
enum class LeadKind {
    Voucher,    ///< the seq of one that is on the bank account already
    Payout,     ///< its seq
    Run,        ///< its id
    Return,     ///< the seq of the payout that came back
    Settlement, ///< the channel's name
    Account,    ///< the other side of a new voucher: the platform's NAME, or a merchant's CODE/NAME
};
template <>
inline constexpr auto storedWords<LeadKind> =
    wordList("voucher", "payout", "payout_run", "payout_returned", "settlement", "manual");

struct Lead {
    LeadKind kind = LeadKind::Voucher;
    std::string subject;

    friend bool operator==(const Lead&, const Lead&) = default;
};

/// A line is `proven` from when reference and amount have shown what it is, until that is booked.
enum class BankLineState { Unmatched, Proven, Matched };
template <>
inline constexpr auto storedWords<BankLineState> = wordList("unmatched", "proven", "matched");

struct BankLine : BankMovement {
    BankLineId id;
    AccountId account;
    StatementLayout layout = StatementLayout::Sheet;
    BankLineState state = BankLineState::Unmatched;
    /// What it is suggested or proven to be, or was matched as.
    std::optional<Lead> lead;
    /// The lead in words, or why it could not be booked.
    Message note;
    /// The first of the lines that are matched together.
    std::optional<BankLineId> match;
    /// Its match's.
    std::optional<Date> cleared;
    std::string matchedBy;
    /// A person has undone its match, so from then on it only gets suggestions.
    bool leftToPeople = false;
};

/// One line of a voucher, on the bank account.
struct BankEntry {
    Seq seq;
    int line = 0;
    Date date;
    Money amount;
    std::string voucherNo;
    OrderNo orderNo;
    std::string kind;
    std::string memo;
    /// The voucher that it acts on: a result's payout, or what a correction undoes.
    std::optional<Seq> ref;
    /// Others that the voucher goes by.
    std::vector<std::string> numbers;
};

/// An entry's part in a match.
struct MatchedEntry {
    AccountId account;
    Seq seq;
    int line = 0;
    BankLineId match;
    Date cleared;
};

/// Matches lines and entries that come to the same sum; lines that cancel each other need no entry. The match is
/// cleared on the latest of their dates, since until then some of them are on one side only.
void matchTogether(std::span<BankLine* const> lines, std::span<const BankEntry* const> entries, const std::string& by,
                   std::vector<MatchedEntry>& matched);

/// Takes out each voucher that is there together with its correction.
void dropCorrected(std::vector<BankEntry>& entries);

} // namespace counterfoil
