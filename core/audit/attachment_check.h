#pragma once

#include "core/model/attachment.h"
#include "core/model/voucher.h"
#include "core/store/engine/connection.h"

namespace counterfoil::audit {

/// Throws a Fault if the voucher's request names them in a way that cannot be read.
std::vector<Attachment> attachmentsOf(const Voucher& voucher);

/// The file as the book holds it. Throws a Fault unless it has the digest that the voucher names.
std::string checkedAttachment(store::Connection& db, Seq voucher, const Attachment& attachment);

/// `attachments/DIGEST.pdf`
std::string nameInPack(const Attachment& attachment);

} // namespace counterfoil::audit
