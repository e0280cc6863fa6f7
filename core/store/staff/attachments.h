#pragma once

#include "core/model/attachment.h"
#include "core/store/engine/connection.h"

namespace counterfoil::store {

/// How long a file waits for a voucher to use it.
inline constexpr std::chrono::hours unusedAttachmentRetention{24};

/// Run it in a transaction. Storing the same file again only renews it.
void saveAttachment(Connection& db, const Attachment& file, std::string_view bytes, const std::string& user,
                    Instant now);
std::int64_t attachmentBytesUploadedSince(Connection& db, const std::string& user, Instant since);
/// Has no name, which is the voucher's to give.
std::optional<Attachment> findAttachment(Connection& db, const Hash& digest);
/// Empty if there is no such file.
std::string attachmentBytes(Connection& db, const Hash& digest);
/// Keeps the file for as long as that voucher awaits approval, and for good once it is posted.
void useAttachment(Connection& db, const Hash& digest, const OrderNo& voucher, Instant now);
std::int64_t pruneAttachments(Connection& db, Instant now);

} // namespace counterfoil::store
