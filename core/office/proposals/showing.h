#pragma once

#include "core/office/proposals/proposal_type.h"

namespace counterfoil::office {

/// As the staff API and the command line give it.
json::object showProposal(const Proposal& proposal);

/// As store::listProposals gives them, oldest first.
std::vector<Proposal> waitingProposals(posting::Book& book, const Actor& actor);

struct OpenedProposal {
    Proposal proposal;
    /// All that it changes: its settings, its vouchers' entries and stock, and what its type adds while it waits.
    std::vector<TitledTable> tables;
};

OpenedProposal openProposal(posting::Book& book, const Actor& actor, ProposalId id);
json::object toJson(const OpenedProposal& opened);

void logProposal(const Deed& deed, std::string action, const Proposal& proposal);

} // namespace counterfoil::office
