#pragma once

#include "core/model/job.h"
#include "core/model/json.h"
#include "core/values/limits.h"

#include <vector>

namespace counterfoil {

inline constexpr std::int64_t maxImportRows = 1'000'000;
inline constexpr int maxUnfinishedImports = 16;
inline constexpr std::size_t maxBadRowsOfCheck = 10'000;
inline constexpr const char* importJobType = "import";
/// A count's vouchers are numbered count/NUMBER/SKU.
inline constexpr std::string_view countNumberPrefix = "count/";

enum class ImportType { Vouchers, Stock, OpeningBalances, StockCount };

std::string_view wordOf(ImportType type);
/// Throws the Failure `invalid_request`, listing the types.
ImportType parseImportType(std::string_view word);

/// A file to import, as it was handed in.
struct ImportOrder {
    ImportType type = ImportType::Vouchers;
    /// Whose import it is: a merchant's own, or the platform's if staff started it.
    MerchantId owner = platform;
    /// The merchant of every row. Staff may leave it to the file's `merchant` column.
    std::optional<MerchantCode> merchant;
    std::string fileName;
    std::optional<std::string> encoding;
    /// An address or a user's name.
    std::string startedBy;
    /// The API key that it came with.
    std::optional<KeyId> key;
    /// Headers that the user has said to pass over, whatever they may mean.
    std::vector<std::string> ignoreColumns;
    /// A row that cannot be read is only refused, and does not stop the file.
    bool skipUnreadable = false;
    /// The file is only checked.
    bool dryRun = false;
    /// The book's last voucher when the file was handed in.
    Seq seen;
};

/// What became of the rows read so far. Each is in exactly one count.
struct ImportCounts {
    std::int64_t posted = 0;
    std::int64_t replayed = 0;
    /// A balance, quantity or difference of zero, or a row of totals, for which there is nothing to post.
    std::int64_t skipped = 0;
    std::int64_t refused = 0;
};

/// An import has the id, state and progress of its job.
struct Import {
    Job job;
    ImportOrder order;
    ImportCounts counts;
    /// Headers that mean nothing to this type of import.
    std::vector<std::string> ignoredColumns;
    std::optional<std::string> approvedBy;
    /// What its check foresaw, for one that is held or a dry run.
    std::optional<json::object> forecast;
};

/// Why a row was not posted.
struct BadRow {
    std::int64_t line = 0;
    /// Empty if it could not be read.
    std::string orderNo;
    std::string code;
    Message detail;
};

/// What reading a file whole has shown, before any of it is posted.
struct FileCheck {
    std::int64_t rows = 0;
    /// How many of them stop the file.
    std::int64_t unreadable = 0;
    /// Why none of it may be posted.
    std::optional<Message> error;
    /// Empty if there is an error, or the file was not rehearsed.
    std::optional<json::object> forecast;
    /// The first of those that stop the file or, if none does, of those that would be refused.
    std::vector<BadRow> badRows;
};

/// Both are in English alone.
json::object toJson(const Import& import);
json::object toJson(const BadRow& row);

} // namespace counterfoil
