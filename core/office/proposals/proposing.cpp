#include "core/office/proposals/proposing.h"

#include "core/office/proposals/overtaking.h"
#include "core/office/proposals/plans.h"
#include "core/office/proposals/showing.h"
#include "core/store/staff/proposals.h"
#include "core/store/staff/trial.h"
#include "core/values/message.h"

namespace counterfoil::office {
namespace {

constexpr Code alreadyProposed{"already_proposed", 409};

Proposal proposalOf(const ProposalType& type, const Plan& plan, std::string terms, const Actor& maker,
                    const BookInfo& book) {
    return {.action = std::string(type.name),
            .subject = plan.subject,
            .terms = std::move(terms),
            .about = plan.about,
            .merchant = plan.merchant,
            .currency = plan.amount ? plan.amount->currency : book.currency,
            .amount = plan.amount ? std::optional(Money::checked(plan.amount->minor)) : std::nullopt,
            .memo = plan.memo,
            .changes = plan.changes,
            .subjectPrint = subjectPrintOf(plan),
            .maker = maker.name,
            .madeAt = now()};
}

/// Whether `other` could no longer be approved, now that `fresh` is being made on its subject.
bool isOutOfDate(const Deed& deed, const Proposal& other, const Proposal& fresh, const SealingKey& key) {
    if (!other.subjectPrint) {
        return false;
    }
    const ProposalType& type = typeOf(other);
    // Such a plan cannot be made again with the head held.
    if (type.planned == ProposalType::Planned::BeforeHeadLock) {
        return other.action == fresh.action && other.terms == fresh.terms && other.subjectPrint != fresh.subjectPrint;
    }
    try {
        return other.subjectPrint !=
               subjectPrintOf(planOf(type, deed.db(), deed.group.book(), key, termsOf(other, key)));
    } catch (const Failure&) {
        return true;
    }
}

void makeRoomFor(const Deed& deed, const Proposal& fresh, const SealingKey& key) {
    const auto other = fresh.subject.empty() ? std::nullopt : store::findWaitingOn(deed.db(), fresh.subject);
    if (other && isOutOfDate(deed, *other, fresh, key)) {
        store::lapseProposalOn(deed.db(), fresh.subject, deed.actor.name,
                               Message::of("What it was about had changed, and a new proposal took its place."));
    } else if (other) {
        throw Failure(alreadyProposed,
                      Message::of("Proposal %1, which %2 made, is about the same thing and still waits. It must be "
                                  "approved, rejected or withdrawn first.",
                                  other->id.value, other->maker),
                      {{"proposal", other->id.value}});
    }
    if (store::countWaitingOf(deed.db(), deed.actor.name) >= maxWaitingProposals) {
        throw Failure(Code::WrongState,
                      Message::of("%1 of your proposals wait already. Have some decided, or withdraw them.",
                                  maxWaitingProposals));
    }
}

void noteVouchers(Proposal& proposal, std::span<const Posted> vouchers) {
    proposal.effectPrint = effectPrintOf(vouchers);
    for (const Posted& one : vouchers) {
        if ((one.posting.lines.empty() && one.posting.moves.empty()) || proposal.vouchers.size() == maxVouchersShown) {
            continue;
        }
        const Voucher& voucher = *one.voucher;
        if (proposal.vouchers.empty() && proposal.merchant.value.empty()) {
            proposal.merchant = voucher.merchantCode;
        }
        if (!proposal.amount) {
            proposal.currency = voucher.currency;
            proposal.amount = voucher.amount;
        }
        proposal.vouchers.push_back({voucher.merchantCode, voucher.kind, voucher.currency, one.posting});
    }
}

/// A refusal leaves the transaction to be rolled back whole.
void tryAndUndo(const Deed& deed, const Plan& plan, Proposal& proposal) {
    const posting::Group::Savepoint before = deed.group.savepoint();
    store::beginTrial(deed.db());
    const Actor nobodyYet{"", Role::Approver};
    plan.act({deed.group, deed.actor, &nobodyYet});
    const std::span<const Posted> posted = deed.group.posted().subspan(before.posted);
    const auto differs = [](const ProposedChange& change) { return change.before != change.after; };
    if (posted.empty() && std::ranges::none_of(plan.changes, differs)) {
        throw Failure(Code::WrongState, Message::of("This has been done already, or would change nothing."));
    }
    noteVouchers(proposal, posted);
    store::undoTrial(deed.db());
    deed.group.rollBackTo(before);
}

Proposal enter(const Deed& deed, const ProposalType& type, const Plan& plan, const json::object& terms,
               const SealingKey& key) {
    Proposal proposal = proposalOf(type, plan, storedTerms(type, terms, key), deed.actor, deed.group.book());
    makeRoomFor(deed, proposal, key);
    proposal.madeAt = deed.group.now();
    if (plan.act) {
        tryAndUndo(deed, plan, proposal);
    }
    proposal.id = store::insertProposal(deed.db(), proposal);
    logProposal(deed, "proposal_made", proposal);
    return proposal;
}

json::object enterOrAct(const Deed& deed, const ProposalType& type, const Plan& plan, const json::object& terms,
                        const SealingKey& key) {
    if (!plan.actsAtOnce) {
        return {{"proposal", showProposal(enter(deed, type, plan, terms, key))}};
    }
    Done done = plan.act(deed);
    if (!plan.subject.empty()) {
        overtakeProposal(deed, plan.subject);
    }
    if (!done.forMaker.empty()) {
        done.result["secret"] = done.forMaker + done.forApprover;
    }
    return done.result;
}

} // namespace

Proposal propose(const Deed& deed, const ProposalType& type, const json::object& terms, const SealingKey& key) {
    deed.actor.require(type.maker);
    return enter(deed, type, planOf(type, deed.db(), deed.group.book(), key, terms), terms, key);
}

json::object submit(const Deed& deed, const ProposalType& type, const json::object& terms, const SealingKey& key) {
    deed.actor.require(type.maker);
    return enterOrAct(deed, type, planOf(type, deed.db(), deed.group.book(), key, terms), terms, key);
}

json::object submit(const LongDeed& longDeed, const ProposalType& type, const json::object& terms,
                    const SealingKey& key) {
    longDeed.actor.require(type.maker);
    const Plan plan = planOf(type, longDeed.db(), longDeed.transaction.book(), key, terms);
    return longDeed.finish(type.maker, [&](const Deed& deed) { return enterOrAct(deed, type, plan, terms, key); });
}

void proposeWithFile(store::Connection& db, const BookInfo& book, const Actor& maker, const ProposalType& type,
                     const json::object& terms) {
    const Plan plan = planOf(type, db, book, {}, terms);
    const Proposal proposal = proposalOf(type, plan, storedTerms(type, terms, {}), maker, book);
    const auto earlier = store::findWaitingOn(db, plan.subject);
    if (earlier && earlier->subjectPrint == proposal.subjectPrint) {
        return;
    }
    store::lapseProposalOn(db, plan.subject, maker.name, Message::of("Its file was read anew."));
    store::insertProposal(db, proposal);
}

} // namespace counterfoil::office
