#pragma once

#include "core/input/members.h"
#include "core/model/attachment.h"
#include "core/office/engine/deed.h"

namespace counterfoil::office {

/// Stores a file for a voucher that is yet to be made. Harmless to repeat.
Attachment uploadAttachment(posting::Book& book, const Actor& actor, std::string_view bytes);

/// Takes `[{"name":…,"sha256":…}]` of uploaded files, and gives the member `attachments` of that voucher's request.
json::array attach(const Deed& deed, const OrderNo& voucher, const input::Field& listed);

struct AttachedFile {
    std::string type;
    std::string bytes;
};

/// Throws a Failure if it has been cleared away, or no longer has its digest.
AttachedFile readAttachment(posting::Book& book, const Actor& actor, const Hash& digest);

} // namespace counterfoil::office
