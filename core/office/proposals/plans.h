#pragma once

#include "core/office/proposals/proposal_type.h"

// What making a proposal and deciding on it have in common.
namespace counterfoil::office {

Plan planOf(const ProposalType& type, store::Connection& db, const BookInfo& book, const SealingKey& key,
            const json::object& terms);

Hash subjectPrintOf(const Plan& plan);
/// Of the money and stock that the vouchers move.
Hash effectPrintOf(std::span<const Posted> vouchers);
/// Throws the Failure `subject_changed`.
[[noreturn]] void refuseAsChanged();

/// As they are stored in a proposal of that type.
std::string storedTerms(const ProposalType& type, const json::object& terms, const SealingKey& key);
/// Throws the Failure `wrong_state` if they were sealed under another key.
json::object termsOf(const Proposal& proposal, const SealingKey& key = {});

} // namespace counterfoil::office
