#include "core/audit/attachment_check.h"

#include "core/audit/replay.h"
#include "core/crypto/digest.h"
#include "core/input/strict_json.h"
#include "core/model/kinds.h"
#include "core/store/staff/attachments.h"
#include "core/values/attachment_type.h"

namespace counterfoil::audit {

std::vector<Attachment> attachmentsOf(const Voucher& voucher) {
    try {
        return voucher.kind == kinds::manual ? attachmentsIn(input::parseStrict(voucher.request).as_object())
                                             : std::vector<Attachment>();
    } catch (const std::exception&) {
        throw Fault(voucher, Message::of("was altered: its attachments cannot be read"));
    }
}

std::string checkedAttachment(store::Connection& db, Seq voucher, const Attachment& attachment) {
    std::string bytes = store::attachmentBytes(db, attachment.digest);
    if (crypto::sha256(bytes) != attachment.digest || !store::findAttachment(db, attachment.digest)) {
        throw Fault(voucher,
                    Message::of("has an attachment, %1, that is missing or was changed", quote(attachment.name)));
    }
    return bytes;
}

std::string nameInPack(const Attachment& attachment) {
    const AttachmentType* type = attachmentTypeCalled(attachment.type);
    return "attachments/" + toHex(attachment.digest) + '.' + std::string(type != nullptr ? type->extension : "bin");
}

} // namespace counterfoil::audit
