#pragma once

#include "core/model/proposal.h"
#include "core/store/engine/page.h"

#include <map>

namespace counterfoil::store {

/// Throws the Failure `not_found`.
Proposal requireProposal(Connection& db, ProposalId id);
std::optional<Proposal> findWaitingOn(Connection& db, const std::string& subject);

struct ProposalSearch {
    std::optional<MerchantId> merchant;
    std::optional<ProposalState> state;
    /// All if empty.
    std::vector<std::string_view> actions;
    /// In place of a state: those with a secret that has not been shown yet.
    bool holdingSecret = false;
};

/// Uses the filter's dates. The rows have no terms, changes, vouchers or result.
Page<Proposal> listProposals(Connection& db, const Zone& zone, const ProposalSearch& search, const Filter& filter);

/// Of these actions, or of all.
std::int64_t countWaiting(Connection& db, const std::vector<std::string_view>& actions = {});
std::int64_t countWaitingOf(Connection& db, const std::string& maker);
std::int64_t countSecretsFor(Connection& db, const std::string& user);

struct Signatures {
    ProposalId proposal;
    std::string maker;
    std::string approver;
    std::string memo;
};

/// Who proposed and approved each of these vouchers. Those that no proposal posted are left out.
std::map<Seq, Signatures> signaturesOfVouchers(Connection& db, const std::vector<Seq>& vouchers);
/// The same for the last proposal that was approved on each of these subjects.
std::map<std::string, Signatures> signaturesOfSubjects(Connection& db, const std::vector<std::string>& subjects);

ProposalId insertProposal(Connection& db, const Proposal& proposal);
/// Stores what deciding it, or showing its secret, has changed.
void updateProposal(Connection& db, const Proposal& proposal);
void setWaitingAmount(Connection& db, const std::string& subject, Money amount);
/// Ends the proposal that waits on a subject, if one does. `by` is empty where no person caused it.
void lapseProposalOn(Connection& db, const std::string& subject, const std::string& by, const Message& reason);

/// Whether any user is an approver, or has ever been one.
bool hasHadApprover(Connection& db);

} // namespace counterfoil::store
