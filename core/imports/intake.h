#pragma once

#include "core/model/import.h"
#include "core/posting/book.h"

namespace counterfoil::imports {

enum class Start { AtOnce, OnApproval };

/// Holds the file and the order against the limits, and returns the headers that will not be read. Throws a Failure.
std::vector<std::string> checkHeader(const ImportOrder& order, std::string_view file);

/// Checks the file's header, stores the file and queues its job. While the same file is still unfinished, that import
/// is returned, so an upload whose answer was lost can be sent again. `alsoWrite` joins a new import's transaction.
/// One that waits for approval is checked whole: a small one at once, a large one by a further job of the same type,
/// whose payload is the import's id.
Import acceptImport(posting::Book& book, const ImportOrder& order, std::string_view file, Start start = Start::AtOnce,
                    const std::function<void(store::Connection&, JobId)>& alsoWrite = {});

/// Stops the import after the rows that it has committed. Harmless to repeat, and on one that has ended.
Import cancelImport(store::Connection& db, std::optional<MerchantId> owner, JobId id);

} // namespace counterfoil::imports
