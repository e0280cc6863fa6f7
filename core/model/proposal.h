#pragma once

#include "core/model/json.h"
#include "core/model/posting.h"
#include "core/model/states.h"
#include "core/values/time.h"

namespace counterfoil {

using ProposalId = Strong<struct ProposalIdTag, std::int64_t>;

/// A proposal is pending until it takes one of the other states, for good. It lapses when its subject ends, or another
/// takes its place.
enum class ProposalState { Pending, Approved, Rejected, Withdrawn, Lapsed };
template <>
inline constexpr auto storedWords<ProposalState> = wordList("pending", "approved", "rejected", "withdrawn", "lapsed");

/// One thing that a proposal sets. `before` is empty for what is new.
struct ProposedChange {
    Message what;
    Message before;
    Message after;
};

/// A voucher that a proposal would post. The balances and versions in it go stale; the changes do not.
struct ProposedVoucher {
    MerchantCode merchant;
    std::string kind;
    Currency currency;
    Posting posting;
};

/// What one person asks for, stored until a second decides on it.
struct Proposal {
    ProposalId id;
    /// The name of its office::ProposalType.
    std::string action;
    ProposalState state = ProposalState::Pending;
    /// Such as "fee/teahouse". One proposal at a time waits on a subject, unless that is empty.
    std::string subject;
    /// JSON, or sealed JSON where it may hold a secret.
    std::string terms;

    // What the approver is shown.
    Message about;
    MerchantCode merchant;
    Currency currency;
    std::optional<Money> amount;
    std::string memo;
    std::vector<ProposedChange> changes;
    std::vector<ProposedVoucher> vouchers;

    /// Of the subject as it was, and of all that the vouchers would move. Each is empty where it was not taken.
    std::optional<Hash> subjectPrint;
    std::optional<Hash> effectPrint;

    std::string maker;
    Instant madeAt;
    std::string decider;
    std::optional<Instant> decidedAt;
    /// Why it was rejected, or lapsed.
    Message reason;
    /// The vouchers that its approval posted.
    std::optional<Seq> firstSeq;
    std::optional<Seq> lastSeq;
    json::object result;
    /// Sealed, and emptied when its person has been shown it.
    std::string makersSecret;
    std::string approversSecret;
};

/// As the list of manual vouchers has it.
inline std::string_view draftWordOf(ProposalState state) {
    return state == ProposalState::Approved ? "posted" : wordOf(state);
}

/// The actions, and topics of subjects, whose proposals are made or ended with a file.
namespace proposed {
inline constexpr std::string_view import = "import";
inline constexpr std::string_view billFees = "bill_fees";
inline constexpr std::string_view billWithdrawal = "bill_withdrawal";
} // namespace proposed

inline std::string subjectOf(std::string_view topic, std::string_view name) {
    return std::string(topic) + '/' + std::string(name);
}

template <class Tag>
std::string subjectOf(std::string_view topic, Strong<Tag, std::int64_t> id) {
    return subjectOf(topic, std::to_string(id.value));
}

} // namespace counterfoil
