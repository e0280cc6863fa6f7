#pragma once

#include "core/office/proposals/proposal_type.h"

// Every ProposalType, one to a line.
// clang-format off
#define COUNTERFOIL_PROPOSAL_TYPES(TYPE) \
    TYPE(manualProposal) \
    TYPE(correctionProposal) \
    TYPE(payeeProposal) \
    TYPE(bankAccountProposal) \
    TYPE(scheduleProposal) \
    TYPE(bankSheetProposal) \
    TYPE(payoutRunProposal) \
    TYPE(payoutPaidProposal) \
    TYPE(payoutFailedProposal) \
    TYPE(payoutReturnedProposal) \
    TYPE(runPaidProposal) \
    TYPE(runFailedProposal) \
    TYPE(payoutResumptionProposal) \
    TYPE(refundConfirmedProposal) \
    TYPE(refundFailedProposal) \
    TYPE(orderRefundProposal) \
    TYPE(exceptionRefundProposal) \
    TYPE(exceptionCreditProposal) \
    TYPE(exceptionDismissalProposal) \
    TYPE(settlementProposal) \
    TYPE(bankStatementProposal) \
    TYPE(bankLineProposal) \
    TYPE(statementWithdrawalProposal) \
    TYPE(outboxProposal) \
    TYPE(importProposal) \
    TYPE(billFeesProposal) \
    TYPE(billWithdrawalProposal) \
    TYPE(differenceBookingProposal) \
    TYPE(differenceAcceptanceProposal) \
    TYPE(closingProposal) \
    TYPE(merchantProposal) \
    TYPE(feeProposal) \
    TYPE(orderTermsProposal) \
    TYPE(keyProposal) \
    TYPE(accountProposal) \
    TYPE(overdraftProposal) \
    TYPE(unfreezingProposal) \
    TYPE(channelProposal) \
    TYPE(channelChangeProposal) \
    TYPE(channelEnablingProposal) \
    TYPE(webhookProposal) \
    TYPE(userProposal) \
    TYPE(roleProposal) \
    TYPE(enablingProposal) \
    TYPE(resetProposal)
// clang-format on

namespace counterfoil::office {

#define COUNTERFOIL_DECLARE_TYPE(type) extern const ProposalType type;
COUNTERFOIL_PROPOSAL_TYPES(COUNTERFOIL_DECLARE_TYPE)
#undef COUNTERFOIL_DECLARE_TYPE

std::span<const ProposalType* const> proposalTypes();
const ProposalType& typeOf(const Proposal& proposal);

} // namespace counterfoil::office
