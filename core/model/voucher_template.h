#pragma once

#include "core/model/json.h"
#include "core/values/ids.h"
#include "core/values/time.h"

namespace counterfoil {

using TemplateId = Strong<struct TemplateIdTag, std::int64_t>;

/// The start of a manual voucher, which the whole department shares.
struct VoucherTemplate {
    TemplateId id;
    std::string name;
    /// The members of a manual voucher, in which any amount may be left out.
    json::object content;
    std::string savedBy;
    Instant savedAt;
};

} // namespace counterfoil
