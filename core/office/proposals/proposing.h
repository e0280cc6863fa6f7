#pragma once

#include "core/office/proposals/types.h"

namespace counterfoil::office {

inline constexpr std::int64_t maxWaitingProposals = 2000;
/// Of one proposal's. All of them count for its fingerprint.
inline constexpr std::size_t maxVouchersShown = 200;

/// Stores a proposal in the actor's name. Throws the refusal that it would meet if it were approved now.
/// The key is needed by a type that seals anything.
Proposal propose(const Deed& deed, const ProposalType& type, const json::object& terms, const SealingKey& key = {});

/// The same, but carries out a plan that acts at once. Returns the staff API's answer: {"proposal": …}, or else what
/// came of it. The second form is for a type that is planned before the head lock.
json::object submit(const Deed& deed, const ProposalType& type, const json::object& terms, const SealingKey& key);
json::object submit(const LongDeed& longDeed, const ProposalType& type, const json::object& terms,
                    const SealingKey& key);

/// For a proposal that is stored with the file that it is about, without the head lock, and so is not tried first.
/// One that waits on the same subject stays if the subject is as it was, and otherwise lapses.
void proposeWithFile(store::Connection& db, const BookInfo& book, const Actor& maker, const ProposalType& type,
                     const json::object& terms);

} // namespace counterfoil::office
