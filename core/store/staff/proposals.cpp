#include "core/store/staff/proposals.h"

#include "core/store/engine/script.h"
#include "core/store/engine/window.h"
#include "core/values/message.h"
#include "core/values/problem.h"

namespace counterfoil::store {
namespace {

constexpr std::size_t proposalSentenceBytes = 4096;
constexpr SqlText proposalHeading =
    "p.state, p.about, p.reason, p.id, p.action, p.subject, m.code, p.currency, p.amount, p.memo, p.maker, p.made_at, "
    "p.decider, p.decided_at, p.first_seq, p.last_seq, p.makers_secret, p.approvers_secret";
constexpr SqlText proposalsMerchant = "LEFT JOIN merchants m ON m.id = p.merchant_id";

Sql proposalWaits() {
    return Sql("p.state = ?", wordOf(ProposalState::Pending));
}

Sql ofActions(const std::vector<std::string_view>& actions) {
    return actions.empty() ? Sql("TRUE") : Sql("p.action IN (?)", actions);
}

std::string encodeChanges(const std::vector<ProposedChange>& changes) {
    json::array rows;
    for (const auto& [what, before, after] : changes) {
        rows.push_back(json::array{what.stored(), before.stored(), after.stored()});
    }
    return json::serialize(rows);
}

std::string encodeProposedVouchers(const std::vector<ProposedVoucher>& vouchers) {
    json::array rows;
    for (const auto& [merchant, kind, currency, posting] : vouchers) {
        rows.push_back(json::array{merchant.value, kind, currency.code(), json::parse(encode(posting))});
    }
    return json::serialize(rows);
}

Proposal readProposalHeading(Result& row) {
    Proposal proposal{.state = storedAs<ProposalState>(row.take<std::string>()),
                      .about = Message::fromStored(row.take<std::string>()),
                      .reason = Message::fromStored(row.take<std::string>())};
    row.read(proposal.id, proposal.action, proposal.subject, proposal.merchant, proposal.currency, proposal.amount,
             proposal.memo, proposal.maker, proposal.madeAt, proposal.decider, proposal.decidedAt, proposal.firstSeq,
             proposal.lastSeq, proposal.makersSecret, proposal.approversSecret);
    return proposal;
}

Proposal readProposal(Result& row) {
    Proposal proposal = readProposalHeading(row);
    row.read(proposal.terms, proposal.subjectPrint, proposal.effectPrint);
    proposal.result = json::parse(row.take<std::string>()).as_object();
    const json::value changes = json::parse(row.take<std::string>());
    for (const json::value& change : changes.as_array()) {
        const auto cell = [&](std::size_t at) { return Message::fromStored(stringOf(change.at(at))); };
        proposal.changes.push_back({cell(0), cell(1), cell(2)});
    }
    const json::value vouchers = json::parse(row.take<std::string>());
    for (const json::value& voucher : vouchers.as_array()) {
        proposal.vouchers.push_back({MerchantCode(stringOf(voucher.at(0))), stringOf(voucher.at(1)),
                                     Currency::stored(stringOf(voucher.at(2))),
                                     postingFromJson(voucher.at(3).as_object())});
    }
    return proposal;
}

std::optional<Proposal> findProposal(Connection& db, const Sql& condition) {
    return db.first(Sql("SELECT ?, p.terms, p.subject_print, p.effect_print, p.result, p.changes, p.vouchers "
                        "FROM proposals p ? WHERE ?",
                        Sql(proposalHeading), Sql(proposalsMerchant), condition),
                    readProposal);
}

std::int64_t countProposals(Connection& db, const Sql& condition) {
    return db.value<std::int64_t>(Sql("SELECT COUNT(*) FROM proposals p WHERE ?", condition)).value();
}

Signatures readSignatures(Result& row) {
    Signatures signatures;
    row.read(signatures.proposal, signatures.maker, signatures.approver, signatures.memo);
    return signatures;
}

} // namespace

Proposal requireProposal(Connection& db, ProposalId id) {
    auto proposal = findProposal(db, Sql("p.id = ?", id));
    if (!proposal) {
        throw Failure(Code::NotFound, Message::of("There is no proposal %1.", id.value));
    }
    return std::move(*proposal);
}

std::optional<Proposal> findWaitingOn(Connection& db, const std::string& subject) {
    return findProposal(db, Sql("p.subject = ? AND ?", subject, proposalWaits()));
}

Page<Proposal> listProposals(Connection& db, const Zone& zone, const ProposalSearch& search, const Filter& filter) {
    const Sql inState = search.state ? Sql("p.state = ?", wordOf(*search.state)) : Sql("TRUE");
    const Window window(db, {{Sql("proposals p"), search.holdingSecret ? Sql("p.holds_secret = 1") : inState}}, "p.id",
                        filter);
    Sql sql("SELECT ? FROM proposals p ? WHERE ??", Sql(proposalHeading), Sql(proposalsMerchant),
            ofActions(search.actions), instantWithinDates("p.made_at", zone, filter));
    sql.addIf(" AND p.merchant_id = ?", search.merchant);
    return window.fetch(std::move(sql), readProposalHeading, [](const Proposal& last) { return last.id.value; });
}

std::int64_t countWaiting(Connection& db, const std::vector<std::string_view>& actions) {
    return countProposals(db, Sql("? AND ?", proposalWaits(), ofActions(actions)));
}

std::int64_t countWaitingOf(Connection& db, const std::string& maker) {
    return countProposals(db, Sql("? AND p.maker = ?", proposalWaits(), maker));
}

std::int64_t countSecretsFor(Connection& db, const std::string& user) {
    return countProposals(db, Sql("p.holds_secret = 1 AND ((p.maker = ? AND LENGTH(p.makers_secret) > 0) OR "
                                  "(p.decider = ? AND LENGTH(p.approvers_secret) > 0))",
                                  user, user));
}

std::map<Seq, Signatures> signaturesOfVouchers(Connection& db, const std::vector<Seq>& vouchers) {
    std::map<Seq, Signatures> found;
    forEachMatch(db,
                 Sql("SELECT v.seq, p.id, p.maker, p.decider, p.memo FROM proposal_vouchers v "
                     "STRAIGHT_JOIN proposals p ON p.id = v.proposal_id WHERE v.seq IN "),
                 vouchers, [&](Result& row) {
                     const auto seq = row.take<Seq>();
                     found[seq] = readSignatures(row);
                 });
    return found;
}

std::map<std::string, Signatures> signaturesOfSubjects(Connection& db, const std::vector<std::string>& subjects) {
    std::map<std::string, Signatures> found;
    forEachMatch(db,
                 Sql("SELECT subject, id, maker, decider, memo FROM proposals FORCE INDEX (by_subject) "
                     "WHERE state = ? AND subject IN ",
                     wordOf(ProposalState::Approved)),
                 subjects, [&](Result& row) {
                     Signatures& last = found[row.take<std::string>()];
                     if (Signatures one = readSignatures(row); one.proposal > last.proposal) {
                         last = std::move(one);
                     }
                 });
    return found;
}

ProposalId insertProposal(Connection& db, const Proposal& proposal) {
    return db
        .value<ProposalId>(Sql(
            "INSERT INTO proposals (state, action, subject, terms, about, merchant_id, currency, amount, memo, "
            "changes, vouchers, subject_print, effect_print, maker, made_at, result) VALUES (?, ?, ?, ?, ?, "
            "IFNULL((SELECT id FROM merchants WHERE code = ?), ?), ?, ?, ?, ?, ?, ?, ?, ?, ?, '{}'); "
            "SELECT LAST_INSERT_ID()",
            wordOf(proposal.state), proposal.action, proposal.subject, proposal.terms,
            proposal.about.stored(proposalSentenceBytes), proposal.merchant, platform, proposal.currency,
            proposal.amount, proposal.memo, encodeChanges(proposal.changes), encodeProposedVouchers(proposal.vouchers),
            proposal.subjectPrint, proposal.effectPrint, proposal.maker, proposal.madeAt))
        .value();
}

void updateProposal(Connection& db, const Proposal& proposal) {
    Script script(db);
    script.add(Sql("UPDATE proposals SET state = ?, terms = ?, decider = ?, decided_at = ?, reason = ?, first_seq = ?, "
                   "last_seq = ?, result = ?, makers_secret = ?, approvers_secret = ?, holds_secret = ? WHERE id = ?",
                   wordOf(proposal.state), proposal.terms, proposal.decider, proposal.decidedAt,
                   proposal.reason.stored(proposalSentenceBytes), proposal.firstSeq, proposal.lastSeq,
                   json::serialize(proposal.result), proposal.makersSecret, proposal.approversSecret,
                   !proposal.makersSecret.empty() || !proposal.approversSecret.empty(), proposal.id));
    Insert insert(script, Sql("INSERT IGNORE INTO proposal_vouchers VALUES "));
    for (Seq seq = proposal.firstSeq.value_or(Seq(1)); seq <= proposal.lastSeq.value_or(Seq(0)); ++seq.value) {
        insert.row(seq, proposal.id);
    }
    insert.finish();
    script.run();
}

void setWaitingAmount(Connection& db, const std::string& subject, Money amount) {
    db.execute(Sql("UPDATE proposals p SET amount = ? WHERE p.subject = ? AND ?", amount, subject, proposalWaits()));
}

void lapseProposalOn(Connection& db, const std::string& subject, const std::string& by, const Message& reason) {
    db.execute(
        Sql("UPDATE proposals p SET state = ?, decider = ?, decided_at = ?, reason = ? WHERE p.subject = ? AND ?",
            wordOf(ProposalState::Lapsed), by, now(), reason.stored(proposalSentenceBytes), subject, proposalWaits()));
}

bool hasHadApprover(Connection& db) {
    // Users are never deleted, and the staff log has every role that one was given.
    return db.query(Sql("SELECT 1 FROM users WHERE role = 'approver' LIMIT 1")).next() ||
           db.query(Sql("SELECT 1 FROM staff_log WHERE action IN ('user_added', 'role_changed') "
                        "AND INSTR(details, '\"role\":\"approver\"') > 0 LIMIT 1"))
               .next();
}

} // namespace counterfoil::store
