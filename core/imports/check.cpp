#include "core/imports/check.h"

#include "core/imports/forecast.h"
#include "core/posting/queue.h"
#include "core/store/ledger/merchants.h"
#include "core/values/message.h"

namespace counterfoil::imports {
namespace {

void listBadRows(FileCheck& check, const std::vector<BadRow>& rows) {
    for (const BadRow& row : rows) {
        if (check.badRows.size() < maxBadRowsOfCheck) {
            check.badRows.push_back(row);
        }
    }
}

posting::Load mostRehearsedIn(std::size_t memory) {
    const std::size_t usable = std::min(memory, mostRehearsalMemory);
    return {.count = 50'000 * usable / mostRehearsalMemory, .bytes = usable / 5};
}

void rehearse(ImportFile& file, const ImportOrder& order, store::Snapshot& snapshot, posting::Load most,
              FileCheck& check) {
    posting::Wire wire(snapshot.db);
    posting::WorkingRows rows(wire, posting::CacheSizes());
    posting::Group group(wire, snapshot.book, rows, snapshot.head);
    Forecast forecast;
    for (posting::Load tried; !file.atEnd() && tried.count < most.count && tried.bytes < most.bytes;) {
        posting::Change change{.count = 0};
        const std::vector<Entry> entries = takeEntries(file, change);
        rows.readVouchers(change.keys);
        rows.readAhead(std::move(change.needs));
        const Tally tally = postEntries(group, entries, order, {.merchant = order.owner}, {});
        forecast.add(entries, tally);
        listBadRows(check, tally.badRows);
        tried.count += change.count;
        tried.bytes += change.bytes;
    }
    while (!file.atEnd()) {
        forecast.addUntried(file.next());
    }
    check.forecast = forecast.toJson();
}

} // namespace

FileCheck readWhole(ImportFile& file, const ImportOrder& order) {
    FileCheck check{.rows = file.rows()};
    std::optional<Message> firstCause;
    while (!order.skipUnreadable && !file.atEnd()) {
        if (const Entry entry = file.next(); entry.unreadable) {
            firstCause = firstCause ? firstCause : entry.unreadable;
            check.unreadable += std::ssize(entry.badRows);
            listBadRows(check, entry.badRows);
        }
    }
    if (firstCause) {
        check.error = Message::of("Nothing is posted, because %1 of the file's rows cannot be read. %2",
                                  check.unreadable, *firstCause);
    }
    return check;
}

FileCheck checkFile(posting::Book& book, std::string_view bytes, ImportOrder order, const Heartbeat& heartbeat,
                    std::size_t memory) {
    return book.read([&](store::Snapshot& snapshot) {
        order.seen = snapshot.head.lastSeq;
        ImportFile file(
            bytes, order, snapshot.book,
            [&](const MerchantCode& code) { return store::requireMerchant(snapshot.db, code).id; }, heartbeat);
        FileCheck check = readWhole(file, order);
        if (!check.error) {
            file.restartAfter(0);
            rehearse(file, order, snapshot, mostRehearsedIn(memory), check);
        }
        return check;
    });
}

} // namespace counterfoil::imports
