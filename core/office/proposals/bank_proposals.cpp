#include "core/crypto/running_digest.h"
#include "core/office/bank/booking.h"
#include "core/office/bank/statements.h"
#include "core/office/payments/reconciliation.h"
#include "core/office/proposals/types.h"
#include "core/reports/columns.h"
#include "core/store/bank/lines.h"

namespace counterfoil::office {
namespace {

constexpr std::size_t mostProvenLinesShown = 1000;

Message captionOfLeads(LeadKind kind) {
    switch (kind) {
    case LeadKind::Return:
        return Message::of("Payouts that came back, credited to their merchants");
    case LeadKind::Run:
        return Message::of("Payout runs confirmed as paid");
    case LeadKind::Settlement:
        return Message::of("Providers' settlements");
    default:
        return Message::of("Payouts confirmed as paid");
    }
}

std::string printOfLeads(const std::vector<BankLine>& lines) {
    crypto::Sha256 print;
    for (const BankLine& line : lines) {
        print.add(std::to_string(line.id.value));
        print.add(wordOf(line.lead->kind));
        print.add(line.lead->subject + '\n');
    }
    return toHex(print.finish());
}

Message statementInWords(const BankStatement& statement) {
    return Message::of("statement %1 of %2 (%3)", statement.id.value, statement.accountName.value, statement.fileName);
}

/// It takes no lock, since its lines are booked in several transactions that each take it.
Plan planBankStatement(const Planning& planning) {
    const BankStatement statement = store::requireStatement(planning.db, planning.id<StatementId>("id"));
    std::vector<BankLine> lines = provenLinesOf(planning.db, statement.id);
    std::map<LeadKind, std::pair<std::int64_t, WideSum>> sums;
    WideSum moved = 0;
    for (const BankLine& line : lines) {
        ++sums[line.lead->kind].first;
        sums[line.lead->kind].second += std::abs(line.amount.minor());
        moved += std::abs(line.amount.minor());
    }
    Plan plan{.subject = subjectOf(statementTopic, statement.id),
              .state = json::value(printOfLeads(lines)),
              .about = statementInWords(statement),
              .amount = Amount(moved, statement.currency),
              .concerns = statement.actor};
    plan.changes.reserve(sums.size());
    for (const auto& [kind, sum] : sums) {
        plan.changes.push_back(
            {captionOfLeads(kind), {}, Message::of("%1, for %2", sum.first, Amount(sum.second, statement.currency))});
    }
    plan.longAct = [lines = std::move(lines), id = statement.id](const LongDeed& deed, posting::Book& book) {
        const std::int64_t booked = bookProvenLines(deed, book, lines);
        return Done{{{"statement", id.value}, {"booked", booked}, {"unmatched", std::ssize(lines) - booked}}};
    };
    return plan;
}

/// What credits a merchant comes first, since that is what a made-up statement would be for.
std::vector<TitledTable> provenLinesShown(posting::Book& book, const Actor& /*reader*/, const json::object& terms) {
    namespace column = reports::column;
    return book.read([&](store::Snapshot& snapshot) {
        const BankStatement statement = store::requireStatement(snapshot.db, StatementId(terms.at("id").as_int64()));
        std::vector<BankLine> lines = provenLinesOf(snapshot.db, statement.id);
        std::ranges::stable_partition(lines, [](const BankLine& line) { return line.amount > Money(); });
        Table table{{column::date("date"), column::amount("amount"), column::word("taken_for"), column::text("detail"),
                     column::text("counterparty"), column::id("reference")}};
        for (const BankLine& line : std::span(lines).first(std::min(lines.size(), mostProvenLinesShown))) {
            table.rows.push_back({line.date, Amount(line.amount, statement.currency),
                                  std::string(wordOf(line.lead->kind)), line.note, line.counterparty, line.number()});
        }
        return std::vector<TitledTable>{{Message::of("Lines to check against the bank's own site"), std::move(table)}};
    });
}

std::optional<Lead> leadInTerms(const Planning& planning) {
    const auto kind = planning.terms.optional("as");
    if (!kind) {
        return std::nullopt;
    }
    constexpr std::size_t longestSubject = 64;
    const auto known = enumOf<LeadKind>(storedWords<LeadKind>, kind->text(longestSubject));
    if (!known || *known == LeadKind::Voucher) {
        kind->reject(Message::of("must be manual, payout, payout_run, payout_returned or settlement"));
    }
    Lead lead{*known, planning.terms.required("subject").name()};
    if (const auto merchant = *known == LeadKind::Account ? planning.merchant() : std::nullopt) {
        lead.subject.insert(0, merchant->value + '/');
    }
    return lead;
}

/// Or an approver could not tell that the line's money may be in the book already.
std::vector<ProposedChange> doubtsAbout(const BankLine& line) {
    std::vector<ProposedChange> doubts;
    if (line.leftToPeople) {
        doubts.push_back({Message::of("Matched before"),
                          {},
                          Message::of("The match was undone, and its vouchers stay in the book")});
    }
    if (!line.note.empty()) {
        doubts.push_back({Message::of("What matching found"), {}, line.note});
    }
    return doubts;
}

Plan planBankLine(const Planning& planning) {
    const BankLine line = lockLineToBook(planning.db, planning.id<BankLineId>("id"), leadInTerms(planning));
    const Lead& lead = line.lead.value();
    if (lead.kind == LeadKind::Voucher) {
        throw Failure(Code::WrongState,
                      Message::of("Bank line %1 looks like a voucher that the book has. Match the two, "
                                  "or say what else it is.",
                                  line.id.value));
    }
    const std::string memo = planning.text("memo");
    return {.subject = subjectOf("bank_line", line.id),
            .state = json::array{wordOf(lead.kind), lead.subject},
            .about = Message::of("bank line %1 of %2: %3", line.id.value, line.date,
                                 line.counterparty.empty() ? line.memo : line.counterparty),
            .memo = memo,
            .changes = doubtsAbout(line),
            .act = [id = line.id, lead, memo](const Deed& deed) { return Done{bookLine(deed, id, lead, memo)}; }};
}

/// Its debits are what keeps a restored book from paying twice, so it takes two people too.
Plan planStatementWithdrawal(const Planning& planning) {
    const BankStatement statement = store::requireStatement(planning.db, planning.id<StatementId>("id"));
    const std::string note = planning.text("note");
    requireText(Message::of("The note"), note);
    requireStorableNote(note);
    const store::LineCounts counts = store::countLines(planning.db, statement.id);
    return {.subject = subjectOf("statement_withdrawal", statement.id),
            .state = counts.matched(),
            .about = statementInWords(statement),
            .memo = note,
            .changes = {{Message::of("Bank statement"),
                         Message::of("%1 lines, %2 of them matched", counts.lines, counts.matched()),
                         Message::of("Withdrawn; vouchers booked from it stay")}},
            .longAct = [id = statement.id, note](const LongDeed& deed, posting::Book& /*book*/) {
                return Done{withdrawStatement(deed, id, note)};
            }};
}

} // namespace

extern const ProposalType bankStatementProposal{.name = "bank_statement",
                                                .maker = Permission::Prepare,
                                                .plan = planBankStatement,
                                                .planned = ProposalType::Planned::BeforeHeadLock,
                                                .tables = provenLinesShown};
extern const ProposalType bankLineProposal{.name = "bank_line",
                                           .maker = Permission::Prepare,
                                           .plan = planBankLine,
                                           .planned = ProposalType::Planned::BeforeHeadLock};
extern const ProposalType statementWithdrawalProposal{.name = "statement_withdrawal",
                                                      .maker = Permission::Prepare,
                                                      .plan = planStatementWithdrawal,
                                                      .planned = ProposalType::Planned::BeforeHeadLock};

} // namespace counterfoil::office
