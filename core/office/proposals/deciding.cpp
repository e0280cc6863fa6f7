#include "core/office/proposals/deciding.h"

#include "core/crypto/cipher.h"
#include "core/model/stored_request.h"
#include "core/office/engine/entering.h"
#include "core/office/proposals/plans.h"
#include "core/office/proposals/showing.h"
#include "core/store/staff/proposals.h"
#include "core/values/message.h"

namespace counterfoil::office {
namespace {

constexpr Code ownProposal{"own_draft", Code::Forbidden.status};

Proposal pendingProposal(store::Connection& db, ProposalId id) {
    Proposal proposal = store::requireProposal(db, id);
    if (proposal.state != ProposalState::Pending) {
        const Word state(wordOf(proposal.state));
        throw Failure(Code::WrongState,
                      proposal.state == ProposalState::Lapsed
                          ? Message::of("Proposal %1 has lapsed. %2", id.value, proposal.reason)
                          : Message::of("Proposal %1 has been %2 by %3.", id.value, state, proposal.decider),
                      {{"state", state.key}, {"decider", proposal.decider}});
    }
    return proposal;
}

Proposal anothersProposal(store::Connection& db, const Actor& decider, ProposalId id) {
    decider.require(Permission::Approve);
    Proposal proposal = pendingProposal(db, id);
    if (proposal.maker == decider.name && decider.role != Role::Operator) {
        throw Failure(ownProposal, Message::of("You made this proposal, so someone else must decide on it."));
    }
    return proposal;
}

Actor entitledMaker(store::Connection& db, const Proposal& proposal) {
    Actor maker = proposal.maker == operatorActor().name ? operatorActor() : actorNow(db, {proposal.maker});
    if (!maker.may(typeOf(proposal).maker)) {
        throw Failure(Code::Forbidden,
                      Message::of("The role of the user %1 no longer allows this.", quote(proposal.maker)));
    }
    return maker;
}

void requireUnchanged(const std::optional<Hash>& proposed, const Hash& present) {
    if (proposed && *proposed != present) {
        refuseAsChanged();
    }
}

std::string placeOfSecret(ProposalId id, const std::string& user) {
    return "the secret of proposal " + std::to_string(id.value) + " for " + quote(user);
}

Proposal decided(const Deed& deed, Proposal proposal, ProposalState state) {
    proposal.state = state;
    proposal.decider = deed.actor.name;
    proposal.decidedAt = deed.group.now();
    if (typeOf(proposal).terms == ProposalType::Terms::Sealed) {
        proposal.terms.clear();
    }
    store::updateProposal(deed.db(), proposal);
    logProposal(deed, "proposal_" + std::string(wordOf(state)), proposal);
    return proposal;
}

Proposal droppedAs(const Deed& deed, const Proposal& proposal, ProposalState state) {
    Proposal ended = decided(deed, proposal, state);
    if (const auto dropped = typeOf(proposal).dropped) {
        dropped(deed, termsOf(proposal));
    }
    return ended;
}

/// Where no voucher of the approval's names both people, one is posted that does.
void putBothOnChain(const Deed& deed, const Proposal& proposal) {
    const std::string evidence = enteredBy(deed).english();
    const auto namesBoth = [&](const Posted& one) {
        if (one.voucher->evidence == evidence) {
            return true;
        }
        const StoredRequest request = storedRequestOf(*one.voucher);
        return request.maker == deed.actor.name && request.approver == deed.approverName();
    };
    if (std::ranges::none_of(deed.group.posted(), namesBoth)) {
        deed.recordSetting(Setting::Approval, Message::of("proposal %1", proposal.id.value),
                           json::object{{"action", proposal.action}, {"about", proposal.about.english()}});
    }
}

} // namespace

Proposal approveProposal(const LongDeed& longDeed, posting::Book& book, const SealingKey& key, ProposalId id) {
    store::Connection& db = longDeed.db();
    const Actor& approver = longDeed.actor;
    const Proposal seen = anothersProposal(db, approver, id);
    const ProposalType& type = typeOf(seen);
    if (type.planned == ProposalType::Planned::UnderHeadLock) {
        longDeed.transaction.lockHead();
    }
    const Proposal waiting = pendingProposal(db, id);
    const Actor maker = entitledMaker(db, waiting);
    const Plan plan = planOf(type, db, book.info(), key, termsOf(waiting, key));
    if (plan.concerns == approver.name) {
        throw Failure(ownProposal, Message::of("This proposal is about you, so someone else must approve it."));
    }
    requireUnchanged(waiting.subjectPrint, subjectPrintOf(plan));
    const LongDeed both{longDeed.transaction, maker, &approver};
    Done done = plan.act ? both.finish(type.maker, plan.act) : plan.longAct(both, book);

    // Whatever was read before the head was locked may have changed since.
    return longDeed.finish(Permission::Approve, [&](const Deed& deed) {
        Proposal proposal = pendingProposal(db, id);
        requireUnchanged(proposal.effectPrint, effectPrintOf(deed.group.posted()));
        const Actor makerNow = entitledMaker(db, proposal);
        putBothOnChain({deed.group, makerNow, &deed.actor}, proposal);
        proposal.firstSeq = deed.group.posted().front().voucher->seq;
        proposal.lastSeq = deed.group.posted().back().voucher->seq;
        proposal.result = std::move(done.result);
        const auto sealedFor = [&](const std::string& user, const std::string& secret) {
            return secret.empty() ? secret : crypto::seal(key.value, placeOfSecret(id, user), secret);
        };
        proposal.makersSecret = sealedFor(maker.name, done.forMaker);
        proposal.approversSecret = sealedFor(approver.name, done.forApprover);
        return decided(deed, std::move(proposal), ProposalState::Approved);
    });
}

Proposal approveProposal(posting::Book& book, const Actor& approver, const SealingKey& key, ProposalId id) {
    return performLong(book, approver, [&](const LongDeed& deed) { return approveProposal(deed, book, key, id); });
}

Proposal rejectProposal(const Deed& deed, ProposalId id, const std::string& reason) {
    Proposal proposal = anothersProposal(deed.db(), deed.actor, id);
    requireText(Message::of("The reason"), reason);
    proposal.reason = Message::verbatim(input::Field(json::value(reason), "/reason").text(rules::maxMemoBytes));
    return droppedAs(deed, proposal, ProposalState::Rejected);
}

Proposal withdrawProposal(const Deed& deed, ProposalId id) {
    const Proposal proposal = pendingProposal(deed.db(), id);
    if (proposal.maker != deed.actor.name) {
        throw Failure(Code::Forbidden, Message::of("Only its maker, %1, can withdraw this proposal.", proposal.maker));
    }
    return droppedAs(deed, proposal, ProposalState::Withdrawn);
}

std::string takeSecret(const Deed& deed, const SealingKey& key, ProposalId id) {
    Proposal proposal = store::requireProposal(deed.db(), id);
    const bool isMaker = proposal.maker == deed.actor.name;
    if (!isMaker && proposal.decider != deed.actor.name) {
        throw Failure(Code::Forbidden, Message::of("You neither made this proposal nor approved it."));
    }
    deed.actor.require(isMaker ? typeOf(proposal).maker : Permission::Approve);
    const std::string sealed = std::exchange(isMaker ? proposal.makersSecret : proposal.approversSecret, {});
    auto secret = crypto::tryUnseal(key.value, placeOfSecret(id, deed.actor.name), sealed);
    if (!secret) {
        throw Failure(Code::WrongState,
                      Message::of("This proposal holds no secret for you. One is shown once, after approval."));
    }
    store::updateProposal(deed.db(), proposal);
    logProposal(deed, "secret_shown", proposal);
    return std::move(*secret);
}

} // namespace counterfoil::office
