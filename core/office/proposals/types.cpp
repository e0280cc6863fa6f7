#include "core/office/proposals/types.h"

namespace counterfoil::office {

std::span<const ProposalType* const> proposalTypes() {
#define COUNTERFOIL_TYPE_ADDRESS(type) &(type),
    static const std::array types{COUNTERFOIL_PROPOSAL_TYPES(COUNTERFOIL_TYPE_ADDRESS)};
#undef COUNTERFOIL_TYPE_ADDRESS
    return types;
}

const ProposalType& typeOf(const Proposal& proposal) {
    const auto types = proposalTypes();
    const auto found = std::ranges::find(types, proposal.action, &ProposalType::name);
    if (found == types.end()) {
        throw std::runtime_error("The book has a proposal of the unknown action " + proposal.action + '.');
    }
    return **found;
}

} // namespace counterfoil::office
