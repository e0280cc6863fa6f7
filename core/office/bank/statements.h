#pragma once

#include "core/audit/verify_book.h"
#include "core/model/bank.h"
#include "core/model/proposal.h"
#include "core/office/engine/deed.h"
#include "core/store/bank/statements.h"

#include <filesystem>

namespace counterfoil::office {

/// Of the proposal to book what a statement proves.
inline constexpr std::string_view statementTopic = "bank_statement";

struct StatementOrder {
    /// `bank` if empty.
    std::optional<AccountName> account;
    std::filesystem::path path;
    /// As the user knows it.
    std::string name;
    std::optional<std::string> encoding;
    std::vector<std::string> ignoredColumns;
};

/// Where a statement stands. The counts are of all its lines, whichever statement brought them first.
struct StatementResult {
    BankStatement statement;
    store::LineCounts counts;
    /// Lines that no statement had listed before.
    std::int64_t added = 0;
    std::int64_t passedOver = 0;
    std::int64_t otherStatements = 0;
    /// Of the account: gaps between its statements, and an opening balance that is not the book's.
    std::vector<Message> warnings;
    std::int64_t gaps = 0;
    /// The one that waits to book its proven lines.
    std::optional<ProposalId> proposal;
};

json::object toJson(const StatementResult& result);

/// Stores the lines that are new, and then does as matchStatement. Harmless to repeat.
StatementResult importStatement(posting::Book& book, const Actor& actor, const StatementOrder& order,
                                const audit::Progress& progress = {});

/// Matches the statement's open lines with the book as it is now. What they prove is booked at once for the operator.
/// For anyone else it becomes one proposal, since a file is easily made up.
StatementResult matchStatement(posting::Book& book, const Actor& actor, StatementId id);

/// Takes back a statement, with the lines that no other lists and their matches. Vouchers that were booked from it
/// stay.
json::object withdrawStatement(const LongDeed& longDeed, StatementId id, const std::string& note);

} // namespace counterfoil::office
