#pragma once

#include "core/office/engine/deed.h"
#include "core/store/staff/proposals.h"

namespace counterfoil::office {

/// For a deed that decides on a subject with no proposal, as the operator's does, or a freeze: one that waits on the
/// subject lapses.
inline void overtakeProposal(const Deed& deed, const std::string& subject) {
    if (deed.approver == nullptr) {
        store::lapseProposalOn(deed.db(), subject, deed.actor.name, Message::of("The matter was dealt with directly."));
    }
}

} // namespace counterfoil::office
