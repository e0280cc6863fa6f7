#pragma once

#include "core/office/proposals/types.h"

namespace counterfoil::office {

/// Carries a proposal out, in the names of its maker and of the deed's actor. If that is refused, it stays pending.
Proposal approveProposal(const LongDeed& longDeed, posting::Book& book, const SealingKey& key, ProposalId id);
/// The same in a transaction of its own.
Proposal approveProposal(posting::Book& book, const Actor& approver, const SealingKey& key, ProposalId id);

Proposal rejectProposal(const Deed& deed, ProposalId id, const std::string& reason);
Proposal withdrawProposal(const Deed& deed, ProposalId id);

/// What the approval made for the actor: a new secret, or their part of it. It is not kept after this.
std::string takeSecret(const Deed& deed, const SealingKey& key, ProposalId id);

} // namespace counterfoil::office
