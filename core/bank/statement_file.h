#pragma once

#include "core/model/bank.h"

#include <filesystem>
#include <functional>

namespace counterfoil::bank {

inline constexpr std::int64_t maxStatementBytes = std::int64_t{512} << 20;
inline constexpr std::size_t maxStatementLines = 500'000;
inline constexpr std::size_t maxStatementsInFile = 2000;
/// Longer texts are cut. No reference of ISO 20022 has more than 35 characters.
inline constexpr std::size_t maxReferenceBytes = 140;
inline constexpr std::size_t maxCounterpartyBytes = 420;
inline constexpr std::size_t maxLineMemoBytes = 1000;

struct StatementPart {
    StatementSpan span;
    /// Oldest first.
    std::vector<BankMovement> lines;
};

struct StatementFile {
    StatementLayout layout = StatementLayout::Sheet;
    /// The account's number at the bank, if the file names it.
    std::string number;
    std::vector<StatementPart> parts;
    /// Entries that the bank has not booked, or that move nothing.
    std::int64_t passedOver = 0;
    /// Statements in the file that are of another account or currency.
    std::int64_t otherStatements = 0;
    Hash digest{};
};

struct StatementReading {
    /// The bank account's.
    Currency currency;
    Zone zone;
    /// Its number at the bank, if that is known.
    std::string number;
    std::optional<std::string> encoding;
    std::vector<std::string> ignoredColumns;
    /// Called now and then with the count of lines so far; may throw to stop.
    std::function<void(std::int64_t)> onProgress = [](std::int64_t /*lines*/) {};
};

/// Reads camt.053, CSV or xlsx. Throws a Failure for a file that is malformed, is of another account, or disagrees with
/// its own balances or totals.
StatementFile readStatementFile(const std::filesystem::path& file, const StatementReading& reading);

/// Stars and its last four characters, which is enough to tell the platform's accounts apart. Empty for no number.
std::string maskedAccount(const std::string& number);

} // namespace counterfoil::bank
