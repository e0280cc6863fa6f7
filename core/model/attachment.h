#pragma once

#include "core/model/book.h"
#include "core/model/json.h"

#include <vector>

namespace counterfoil {

/// A file that a voucher's request names, which puts its digest on the chain.
struct Attachment {
    std::string name;
    /// `application/pdf`, `image/png` and so on.
    std::string type;
    std::int64_t size = 0;
    /// SHA-256
    Hash digest{};
};

json::object toJson(const Attachment& attachment);

// These read the members of a voucher's request, or of one that awaits approval.

std::vector<Attachment> attachmentsIn(const json::object& request);
/// One for each line of the posting, in its order; or none at all, if no line has one.
std::vector<std::string> lineSummariesIn(const json::object& request);

} // namespace counterfoil
