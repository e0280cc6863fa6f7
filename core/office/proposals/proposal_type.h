#pragma once

#include "core/input/members.h"
#include "core/model/proposal.h"
#include "core/office/engine/deed.h"
#include "core/office/engine/secrets.h"
#include "core/values/table.h"

namespace counterfoil::office {

/// What came of carrying a plan out.
struct Done {
    /// Kept with the proposal, for all staff to read.
    json::object result;
    /// A new secret, or its first part. Each of these is shown once, to that person alone.
    std::string forMaker;
    std::string forApprover;
};

/// What some terms come to, as the book stands. It is made when they are proposed, and again when they are approved.
struct Plan {
    /// See Proposal::subject.
    std::string subject;
    /// All that the plan rests on. If it differs at approval, the proposal is refused.
    json::value state;

    /// A few words that tell it from others of its action: a name or a number.
    Message about;
    /// These two are taken from its first voucher if they are left out.
    MerchantCode merchant;
    std::optional<Amount> amount;
    std::string memo;
    /// What it changes beside the vouchers that it posts, which are shown by themselves.
    std::vector<ProposedChange> changes;

    /// Set if it only takes power away, or neither moves money nor gives the means to.
    bool actsAtOnce = false;
    /// A user who gains by it, and so cannot approve it.
    std::string concerns;

    /// The Deed's actor is the maker. It is also tried and undone when proposed, so that the maker hears of a refusal
    /// and the approver sees the vouchers; approval is refused if it then moves anything else.
    std::function<Done(const Deed&)> act;
    /// In place of `act`, for work on many rows. It is not tried first, so the plan must check and describe it.
    std::function<Done(const LongDeed&, posting::Book&)> longAct;
};

/// A term that may have come from a path, where it is text. Throws the Failure `not_found` if that is no number.
std::int64_t numberIn(const input::Field& term);

/// The same among terms that a plan has accepted.
template <class Id>
Id idAmong(const json::object& terms, std::string_view name) {
    return Id(numberIn({terms.at(name), {}}));
}

/// What a plan is made from. It does not outlive the plan's making, so an act must copy what it needs.
struct Planning {
    store::Connection& db;
    const BookInfo& book;
    const SealingKey& key;
    /// The terms. One that the plan leaves unread is refused.
    input::Members& terms;
    const json::object& given;

    /// A term that may have come from a path, as a Seq, BillId and so on.
    template <class Id>
    Id id(std::string_view name) const {
        return Id(numberIn(terms.required(name)));
    }
    /// The same as a MerchantCode, UserName and so on.
    template <class Name>
    Name named(std::string_view name) const {
        return Name(terms.required(name).text(rules::maxMemoBytes));
    }
    /// These are empty or false if the term is left out.
    std::string text(std::string_view name, std::size_t mostBytes = rules::maxMemoBytes) const;
    bool flag(std::string_view name) const;
    std::optional<MerchantCode> merchant() const;
};

struct TitledTable {
    Message title;
    Table table;
};

/// Something that takes two people. Each is defined `extern` in a file of this folder, and listed in types.h.
struct ProposalType {
    enum class Terms { Plain, Sealed };
    /// The second is for a plan that locks rows of its own, which must not be waited for with the head held, and for
    /// one with a `longAct`.
    enum class Planned { UnderHeadLock, BeforeHeadLock };

    /// Stored, so it never changes. A word of the desk's vocabulary, in the sense `proposals`.
    std::string_view name;
    /// What its maker needs, when it is made and when it is approved.
    Permission maker;
    Plan (*plan)(const Planning&) = nullptr;
    Terms terms = Terms::Plain;
    Planned planned = Planned::UnderHeadLock;
    /// More for the approver to see, read when a proposal that waits is opened.
    std::vector<TitledTable> (*tables)(posting::Book&, const Actor& reader, const json::object& terms) = nullptr;
    /// Called when it is rejected or withdrawn.
    void (*dropped)(const Deed&, const json::object& terms) = nullptr;
};

} // namespace counterfoil::office
