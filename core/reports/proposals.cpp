#include "core/store/staff/proposals.h"
#include "core/model/kinds.h"
#include "core/reports/report.h"
#include "core/store/ledger/merchants.h"
#include "core/values/vocabulary.h"

#include <algorithm>

namespace counterfoil::reports {
namespace {

/// No state, but asked for as one.
constexpr std::string_view secretWaiting = "secret_waiting";

std::vector<std::string_view> statesAskedFor() {
    std::vector<std::string_view> states = wordsOf<ProposalState>();
    states.push_back(secretWaiting);
    return states;
}

Cell amountProposed(const Proposal& proposal) {
    return proposal.amount ? Cell(Amount(*proposal.amount, proposal.currency)) : Cell();
}

Cell firstVoucherOf(const Proposal& proposal) {
    return proposal.firstSeq ? Cell(proposal.firstSeq->value) : Cell();
}

/// `spelt` gives a state's word in the report.
store::Page<Proposal> proposalsFor(store::Snapshot& snapshot, const Filter& filter,
                                   std::vector<std::string_view> actions, std::string_view (*spelt)(ProposalState)) {
    store::ProposalSearch search{store::merchantIn(snapshot.db, filter), std::nullopt, std::move(actions),
                                 filter.state == secretWaiting};
    for (const std::string_view word : storedWords<ProposalState>) {
        if (filter.state == spelt(storedAs<ProposalState>(word))) {
            search.state = storedAs<ProposalState>(word);
        }
    }
    return store::listProposals(snapshot.db, snapshot.book.zone, search, filter);
}

/// Their types are in core/office, above the reports, but each has its word.
std::vector<std::string_view> proposalActions() {
    constexpr std::string_view sense = "proposals/";
    const std::vector<std::string_view> states = statesAskedFor();
    std::vector<std::string_view> actions;
    for (const auto& [key, entry] : vocabulary::fixedWords) {
        if (key.starts_with(sense) && std::ranges::count(states, key.substr(sense.size())) == 0) {
            actions.push_back(key.substr(sense.size()));
        }
    }
    return actions;
}

store::Page<Row> proposalsPage(store::Snapshot& snapshot, const Filter& filter) {
    requireOneOf("kind", filter.kind, proposalActions());
    const auto actions = filter.kind ? std::vector<std::string_view>{*filter.kind} : std::vector<std::string_view>();
    return rowsOf(proposalsFor(snapshot, filter, actions, wordOf<ProposalState>), [](const Proposal& proposal) {
        const bool both = !proposal.makersSecret.empty() && !proposal.approversSecret.empty();
        const std::string holders = (proposal.makersSecret.empty() ? "" : proposal.maker) + (both ? " " : "") +
                                    (proposal.approversSecret.empty() ? "" : proposal.decider);
        return Row{proposal.id.value,
                   std::string(wordOf(proposal.state)),
                   proposal.action,
                   cellOf(proposal.about),
                   proposal.merchant.value,
                   std::string(proposal.currency.code()),
                   amountProposed(proposal),
                   proposal.memo,
                   proposal.maker,
                   proposal.madeAt,
                   proposal.decider,
                   cellOf(proposal.decidedAt),
                   cellOf(proposal.reason),
                   firstVoucherOf(proposal),
                   holders};
    });
}

store::Page<Row> draftsPage(store::Snapshot& snapshot, const Filter& filter) {
    return rowsOf(proposalsFor(snapshot, filter, {kinds::manual, kinds::correction}, draftWordOf),
                  [](const Proposal& draft) {
                      return Row{draft.id.value,
                                 std::string(draftWordOf(draft.state)),
                                 draft.action,
                                 draft.merchant.value,
                                 std::string(draft.currency.code()),
                                 amountProposed(draft),
                                 draft.memo,
                                 draft.maker,
                                 draft.madeAt,
                                 draft.decider,
                                 cellOf(draft.decidedAt),
                                 cellOf(draft.reason),
                                 firstVoucherOf(draft)};
                  });
}

} // namespace

extern const Report proposalsReport{
    "proposals",
    "Proposals",
    Permission::Read,
    {"state", "kind", "merchant", "from", "to", "descending"},
    {column::sortable(column::identifying(column::serial("id"))), column::inSense("proposals", column::toned("state")),
     column::inSense("proposals", column::word("action")), column::text("about"), column::merchant("merchant"),
     column::id("currency"), column::totalled(column::amount("amount")), column::text("memo"), column::user("maker"),
     column::instant("made_at"), column::user("decider"), column::instant("decided_at"), column::text("reason"),
     column::serial("seq"), column::id("secret_for")},
    proposalsPage,
    statesAskedFor()};

extern const Report draftsReport{"drafts",
                                 "Manual vouchers",
                                 Permission::Read,
                                 {"state", "merchant", "from", "to", "descending"},
                                 {column::sortable(column::identifying(column::serial("id"))),
                                  column::inSense("drafts", column::toned("state")), column::word("kind"),
                                  column::merchant("merchant"), column::id("currency"),
                                  column::totalled(column::amount("amount")), column::text("memo"),
                                  column::user("maker"), column::instant("made_at"), column::user("decider"),
                                  column::instant("decided_at"), column::text("reason"), column::serial("seq")},
                                 draftsPage,
                                 {draftWordOf(ProposalState::Pending), draftWordOf(ProposalState::Approved),
                                  draftWordOf(ProposalState::Rejected), draftWordOf(ProposalState::Withdrawn)}};

} // namespace counterfoil::reports
