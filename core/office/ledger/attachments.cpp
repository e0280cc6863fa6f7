#include "core/office/ledger/attachments.h"

#include "core/crypto/digest.h"
#include "core/store/ledger/head.h"
#include "core/store/staff/attachments.h"
#include "core/values/attachment_type.h"
#include "core/values/voucher_limits.h"

#include <algorithm>
#include <set>

namespace counterfoil::office {
namespace {

constexpr std::int64_t maxAttachmentBytesADay = std::int64_t{2} << 30;

/// It is offered as the name to save the file under.
std::string attachmentNameIn(const input::Field& field) {
    std::string name = field.text(maxAttachmentNameBytes);
    const QString text = QString::fromStdString(name);
    const auto unfit = [](QChar c) {
        return c == '/' || c == '\\' || c.category() == QChar::Other_Control || c.category() == QChar::Other_Format;
    };
    if (text.trimmed().isEmpty() || std::ranges::any_of(text, unfit)) {
        field.reject(Message::of("must be a file's name, without its folder"));
    }
    return name;
}

} // namespace

Attachment uploadAttachment(posting::Book& book, const Actor& actor, std::string_view bytes) {
    actor.require(Permission::Prepare);
    if (bytes.size() > maxAttachmentBytes) {
        throw Failure(Code::TooLarge, Message::of("An attachment may have at most %1 MiB.", maxAttachmentBytes >> 20));
    }
    const AttachmentType* type = attachmentTypeOf(bytes);
    if (type == nullptr) {
        throw Failure(Code::InvalidRequest, Message::of("The file is not a whole PDF or picture (JPEG, PNG, GIF, TIFF, "
                                                        "WebP or BMP), whatever its name says."));
    }
    Attachment file{.type = std::string(type->media), .size = std::ssize(bytes), .digest = crypto::sha256(bytes)};
    book.withConnection([&](store::Connection& db) {
        if (store::attachmentBytesUploadedSince(db, actor.name, now() - std::chrono::days(1)) + file.size >
            maxAttachmentBytesADay) {
            throw Failure(Code::Overloaded, Message::of("A user may upload %1 GiB of attachments in a day.",
                                                        maxAttachmentBytesADay >> 30));
        }
        store::begin(db);
        store::saveAttachment(db, file, bytes, actor.name, now());
        store::commit(db);
    });
    return file;
}

json::array attach(const Deed& deed, const OrderNo& voucher, const input::Field& listed) {
    json::array attachments;
    std::set<Hash> seen;
    for (const input::Field& element : listed.array(1, maxAttachments)) {
        input::Members members = element.object();
        const std::string name = attachmentNameIn(members.required("name"));
        const input::Field hex = members.required("sha256");
        members.finish();
        const auto digest = parseHash(hex.text(2 * sizeof(Hash)));
        if (!digest) {
            hex.reject(Message::of("must be a SHA-256 digest in hex"));
        }
        if (!seen.insert(*digest).second) {
            throw Failure(Code::InvalidRequest, Message::of("%1 is attached twice.", quote(name)));
        }
        // First, so that it cannot be cleared away once it has been found.
        store::useAttachment(deed.db(), *digest, voucher, now());
        auto file = store::findAttachment(deed.db(), *digest);
        if (!file) {
            throw Failure(
                Code::NotFound,
                Message::of("%1 was not uploaded, or has been cleared away since. Add it again.", quote(name)));
        }
        file->name = name;
        attachments.push_back(toJson(*file));
    }
    return attachments;
}

AttachedFile readAttachment(posting::Book& book, const Actor& actor, const Hash& digest) {
    actor.require(Permission::Read);
    return book.read([&](store::Snapshot& snapshot) {
        const auto stored = store::findAttachment(snapshot.db, digest);
        if (!stored) {
            throw Failure(Code::NotFound,
                          Message::of("There is no such attachment. One that no voucher uses is cleared "
                                      "away after a day."));
        }
        AttachedFile file{stored->type, store::attachmentBytes(snapshot.db, digest)};
        if (crypto::sha256(file.bytes) != digest) {
            throw Failure(Code::WrongState, Message::of("The attachment was changed or damaged after it was stored."));
        }
        return file;
    });
}

} // namespace counterfoil::office
