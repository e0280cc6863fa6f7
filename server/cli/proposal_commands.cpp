#include "core/office/proposals/deciding.h"
#include "core/office/proposals/showing.h"
#include "server/cli/command.h"

namespace counterfoil::cli {
namespace {

ProposalId proposalIdOf(const std::string& text) {
    const auto id = parseInteger(text);
    if (!id) {
        throw Failure(Code::InvalidRequest, "ID must be a whole number, not " + quote(text) + ".");
    }
    return ProposalId(*id);
}

/// Staff's words must not reach a terminal as its commands, nor pass for further lines.
std::string onOneLine(std::string text) {
    std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
    return text;
}

std::string tabbedLine(const Row& row, const Zone& zone) {
    std::string line = "\n";
    for (const Cell& cell : row) {
        line.append(&cell == row.data() ? "" : "\t").append(onOneLine(cellText(cell, zone)));
    }
    return line;
}

const std::string proposalHeadings = "id\tstate\taction\tabout\tmerchant\tamount\tmaker\tdecider\tmemo";

std::string proposalLine(const Proposal& proposal, const Zone& zone) {
    return tabbedLine({proposal.id.value, std::string(wordOf(proposal.state)), proposal.action, proposal.about,
                       proposal.merchant.value,
                       proposal.amount ? Cell(Message::of("%1", Amount(*proposal.amount, proposal.currency))) : Cell(),
                       proposal.maker, proposal.decider, proposal.memo},
                      zone);
}

int runProposalList(Invocation& call) {
    json::array data;
    std::string lines = proposalHeadings;
    for (const Proposal& proposal : office::waitingProposals(call.book(), call.actor())) {
        data.push_back(office::showProposal(proposal));
        lines += proposalLine(proposal, call.book().info().zone);
    }
    call.print(json::object{{"data", data}}, lines);
    return 0;
}

int runProposalShow(Invocation& call) {
    const auto opened = office::openProposal(call.book(), call.actor(), proposalIdOf(call.text("ID").value()));
    const Zone& zone = call.book().info().zone;
    std::string lines = proposalHeadings + proposalLine(opened.proposal, zone);
    if (const std::string reason = opened.proposal.reason.english(); !reason.empty()) {
        lines.append("\n\n").append(onOneLine(reason));
    }
    for (const auto& [title, table] : opened.tables) {
        Row names;
        std::ranges::transform(table.columns, std::back_inserter(names), &Column::name);
        lines.append("\n\n").append(title.english()).append(tabbedLine(names, zone));
        for (const Row& row : table.rows) {
            lines += tabbedLine(row, zone);
        }
    }
    call.print(office::toJson(opened), lines);
    return 0;
}

/// Each is decided, and printed, before the next is looked at.
int runProposalApprove(Invocation& call) {
    std::vector<ProposalId> ids;
    std::ranges::transform(call.texts("ID"), std::back_inserter(ids), proposalIdOf);
    if (ids.empty()) {
        throw Failure(Code::InvalidRequest, "Name the proposals to approve by their ids.");
    }
    for (const ProposalId id : ids) {
        const Proposal proposal = office::approveProposal(call.book(), call.actor(), call.sealingKey(), id);
        json::object shown = office::showProposal(proposal);
        std::string said = "Proposal " + std::to_string(id.value) + " is approved and carried out.";
        if (!proposal.approversSecret.empty()) {
            const std::string secret = call.perform(office::takeSecret, call.sealingKey(), id);
            shown["secret"] = secret;
            said.append(" Give the user the second half of the code yourself; it is not shown again: ").append(secret);
        }
        call.print(shown, said);
    }
    return 0;
}

int runProposalReject(Invocation& call) {
    const Proposal proposal =
        call.perform(office::rejectProposal, proposalIdOf(call.text("ID").value()), call.text("--reason").value());
    call.print(office::showProposal(proposal), "Proposal " + std::to_string(proposal.id.value) + " is rejected.");
    return 0;
}

} // namespace

void addProposalCommands(Commands& commands) {
    const Option id{"ID", "", "The proposal's id", Option::Use::Required};
    commands.insert(commands.end(), {{"proposal", "Decide on what staff have proposed"},
                                     {"proposal list", "List the proposals that wait", {}, runProposalList},
                                     {"proposal show", "Show all that a proposal changes", {id}, runProposalShow},
                                     {"proposal approve",
                                      "Carry proposals out in turn, and stop at one that is refused",
                                      {{"ID", "", "The proposals' ids", Option::Use::Repeated}},
                                      runProposalApprove},
                                     {"proposal reject",
                                      "Reject a proposal",
                                      {id, {"--reason", "TEXT", "Why; its maker sees it", Option::Use::Required}},
                                      runProposalReject}});
}

} // namespace counterfoil::cli
