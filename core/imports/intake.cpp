#include "core/imports/intake.h"

#include "core/crypto/digest.h"
#include "core/imports/check.h"
#include "core/store/ledger/merchants.h"
#include "core/store/staff/imports.h"
#include "core/store/staff/jobs.h"
#include "core/values/message.h"

namespace counterfoil::imports {
namespace {

constexpr std::size_t maxFileNameBytes = 255;
/// Up to here a check takes a moment, and the answer to the upload carries it.
constexpr std::size_t smallFileBytes = 128 * 1024;

Hash digestOf(const ImportOrder& order, std::string_view file, Start start) {
    return crypto::sha256(json::serialize(json::array{
        toHex(crypto::sha256(file)), wordOf(order.type), order.owner.value,
        order.merchant.value_or(MerchantCode()).value, order.encoding.value_or(""), start == Start::OnApproval,
        order.key.value_or(KeyId()).value, json::array(order.ignoreColumns.begin(), order.ignoreColumns.end()),
        order.skipUnreadable, order.dryRun}));
}

} // namespace

std::vector<std::string> checkHeader(const ImportOrder& order, std::string_view file) {
    if (file.size() > maxImportBytes) {
        throw Failure(Code::TooLarge, Message::of("A file to import may have at most %1 MiB.", maxImportBytes >> 20));
    }
    if (order.fileName.size() > maxFileNameBytes || !QByteArrayView(order.fileName).isValidUtf8()) {
        throw Failure(Code::InvalidRequest, Message::of("The file's name must be UTF-8 of at most 255 bytes."));
    }
    if (order.encoding && !isName(*order.encoding)) {
        throw Failure(Code::InvalidRequest, Message::of("%1 is not the name of an encoding.", quote(*order.encoding)));
    }
    tables::checkColumnNames(order.ignoreColumns);
    return ImportRows(file, order).ignoredColumns();
}

Import acceptImport(posting::Book& book, const ImportOrder& order, std::string_view file, Start start,
                    const std::function<void(store::Connection&, JobId)>& alsoWrite) {
    Import import{.order = order, .ignoredColumns = checkHeader(order, file)};
    import.order.seen = book.read([](store::Snapshot& snapshot) { return snapshot.head.lastSeq; });
    const bool held = start == Start::OnApproval;
    const auto check =
        held && file.size() <= smallFileBytes ? std::optional(checkFile(book, file, order, [] {})) : std::nullopt;
    const Hash digest = digestOf(order, file, start);

    return book.withConnection([&](store::Connection& db) {
        const MerchantId merchant = order.merchant ? store::requireMerchant(db, *order.merchant).id : platform;
        const auto last = store::findLastImport(db, digest);
        if (last && !last->job.endedAt) {
            return *last;
        }
        if (store::countUnfinishedImports(db, order.owner) >= maxUnfinishedImports) {
            throw Failure(Code::Overloaded,
                          Message::of("%1 imports are unfinished. Send this one again when one has ended.",
                                      maxUnfinishedImports));
        }
        store::begin(db);
        // Two uploads at once have the same key, and so get the same job.
        import.job.id =
            store::enqueueJob(db, {.type = importJobType,
                                   .key = toHex(digest) + ':' + std::to_string(last ? last->job.id.value : 0),
                                   .lane = std::to_string(merchant.value),
                                   .held = held});
        if (store::insertImport(db, import, digest, file)) {
            const std::string id = std::to_string(import.job.id.value);
            if (check) {
                store::saveCheck(db, import.job.id, JobState::Held, *check);
            } else if (held) {
                store::enqueueJob(db, {.type = importJobType, .key = "check:" + id, .payload = id, .lane = "check"});
            }
            if (alsoWrite) {
                alsoWrite(db, import.job.id);
            }
        }
        store::commit(db);
        return store::requireImport(db, order.owner, import.job.id);
    });
}

Import cancelImport(store::Connection& db, std::optional<MerchantId> owner, JobId id) {
    store::requireImport(db, owner, id);
    store::cancelJob(db, id);
    return store::requireImport(db, owner, id);
}

} // namespace counterfoil::imports
