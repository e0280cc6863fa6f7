#include "core/office/proposals/showing.h"

#include "core/model/wire.h"
#include "core/office/proposals/plans.h"
#include "core/office/proposals/proposing.h"
#include "core/reports/report.h"
#include "core/store/ledger/names.h"
#include "core/store/staff/proposals.h"
#include "core/values/message.h"

namespace counterfoil::office {
namespace {

Table tableOfChanges(const Proposal& proposal) {
    namespace column = reports::column;
    Table table{{column::text("what"), column::text("before"), column::text("after")}};
    for (const auto& [what, before, after] : proposal.changes) {
        table.rows.push_back({reports::cellOf(what), reports::cellOf(before), reports::cellOf(after)});
    }
    return table;
}

Table tableOfEntries(const Proposal& proposal) {
    namespace column = reports::column;
    Table table{
        {column::merchant("merchant"), column::account("account"), column::debit("debit"), column::credit("credit")}};
    for (const ProposedVoucher& voucher : proposal.vouchers) {
        for (const Line& line : voucher.posting.lines) {
            table.rows.push_back({line.ofPlatform ? std::string() : voucher.merchant.value, line.name.value,
                                  Amount(std::max(-line.change, Money()), voucher.currency),
                                  Amount(std::max(line.change, Money()), voucher.currency)});
        }
    }
    return table;
}

Table tableOfMoves(const Proposal& proposal) {
    namespace column = reports::column;
    Table table{{column::merchant("merchant"), column::id("sku"), column::change("on_hand_change")}};
    for (const ProposedVoucher& voucher : proposal.vouchers) {
        for (const StockMove& move : voucher.posting.moves) {
            table.rows.push_back({voucher.merchant.value, move.sku.value, move.onHandChange});
        }
    }
    return table;
}

} // namespace

json::object showProposal(const Proposal& proposal) {
    json::object shown{{"id", proposal.id.value},
                       {"state", wordOf(proposal.state)},
                       {"action", proposal.action},
                       {"merchant", proposal.merchant.value},
                       {"memo", proposal.memo},
                       {"maker", proposal.maker},
                       {"made_at", formatInstant(proposal.madeAt)}};
    putMessage(shown, "about", proposal.about);
    if (proposal.amount) {
        shown.insert({{"currency", proposal.currency.code()}, {"amount", proposal.amount->minor()}});
    }
    if (typeOf(proposal).terms == ProposalType::Terms::Plain && !proposal.terms.empty()) {
        shown["terms"] = termsOf(proposal);
    }
    if (proposal.decidedAt) {
        shown.insert({{"decider", proposal.decider}, {"decided_at", formatInstant(*proposal.decidedAt)}});
    }
    if (!proposal.reason.english().empty()) {
        putMessage(shown, "reason", proposal.reason);
    }
    if (proposal.firstSeq) {
        shown["seq"] = proposal.firstSeq->value;
        shown["result"] = proposal.result;
    }
    json::array holders;
    for (const auto& [user, secret] :
         {std::tie(proposal.maker, proposal.makersSecret), std::tie(proposal.decider, proposal.approversSecret)}) {
        if (!secret.empty()) {
            holders.emplace_back(user);
        }
    }
    shown["secret_for"] = std::move(holders);
    return shown;
}

std::vector<Proposal> waitingProposals(posting::Book& book, const Actor& actor) {
    actor.require(Permission::Read);
    return book.read([](store::Snapshot& snapshot) {
        std::vector<Proposal> waiting;
        const auto list = [&](const Filter& page) {
            return store::listProposals(snapshot.db, snapshot.book.zone, {.state = ProposalState::Pending}, page);
        };
        store::forEachPage({}, list,
                           [&](const auto& page) { waiting.insert(waiting.end(), page.begin(), page.end()); });
        return waiting;
    });
}

OpenedProposal openProposal(posting::Book& book, const Actor& actor, ProposalId id) {
    actor.require(Permission::Read);
    Proposal proposal = book.read([&](store::Snapshot& snapshot) { return store::requireProposal(snapshot.db, id); });
    const Message entries = proposal.vouchers.size() < maxVouchersShown
                                ? Message::of("Entries")
                                : Message::of("Entries of the first %1 vouchers", maxVouchersShown);
    std::vector<TitledTable> tables{{Message::of("Changes"), tableOfChanges(proposal)},
                                    {entries, tableOfEntries(proposal)},
                                    {Message::of("Stock moves"), tableOfMoves(proposal)}};
    if (const auto more = typeOf(proposal).tables; more != nullptr && proposal.state == ProposalState::Pending) {
        std::ranges::move(more(book, actor, termsOf(proposal)), std::back_inserter(tables));
    }
    std::erase_if(tables, [](const TitledTable& one) { return one.table.rows.empty(); });
    book.withConnection([&](store::Connection& db) {
        for (auto& [title, table] : tables) {
            table.names = store::namesOf(db, nameablesIn(table.rows, table.columns));
        }
    });
    return {std::move(proposal), std::move(tables)};
}

json::object toJson(const OpenedProposal& opened) {
    json::array tables;
    for (const auto& [title, table] : opened.tables) {
        json::object one{{"table", counterfoil::toJson(table)}};
        putMessage(one, "title", title);
        tables.push_back(std::move(one));
    }
    json::object shown = showProposal(opened.proposal);
    shown["tables"] = std::move(tables);
    return shown;
}

void logProposal(const Deed& deed, std::string action, const Proposal& proposal) {
    json::object details{{"proposed", proposal.action}};
    if (const std::string about = proposal.about.english(); !about.empty()) {
        details["about"] = about;
    }
    if (proposal.amount) {
        details.insert({{"amount", proposal.amount->minor()}, {"currency", proposal.currency.code()}});
    }
    if (const std::string reason = proposal.reason.english(); !reason.empty()) {
        details["reason"] = reason;
    }
    deed.log(std::move(action), std::to_string(proposal.id.value), details);
}

} // namespace counterfoil::office
