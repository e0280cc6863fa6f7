#include "core/office/ledger/summaries.h"

#include "core/store/engine/free_space.h"
#include "core/store/ledger/search_index.h"
#include "core/store/ledger/summaries.h"
#include "core/store/ledger/voucher_index.h"

namespace counterfoil::office {

void catchUpSummaries(posting::Book& book, const audit::Progress& progress) {
    book.withConnection([&](store::Connection& db) {
        const Seq end = store::lastSeqNow(db);
        for (Seq done = store::summarisedUpTo(db); done < end; done = store::summariseMore(db)) {
            if (progress) {
                progress(done.value, end.value);
            }
        }
    });
}

void catchUpVoucherIndex(posting::Book& book, const audit::Progress& progress) {
    book.withConnection([&](store::Connection& db) {
        const Seq end = store::lastSeqNow(db);
        for (Seq done = store::vouchersIndexedUpTo(db); done < end; done = store::indexMoreVouchers(db, end)) {
            if (progress) {
                progress(done.value, end.value);
            }
        }
    });
}

void catchUpIndex(posting::Book& book, const audit::Progress& progress) {
    book.withConnection([&](store::Connection& db) {
        const Seq end = store::lastSeqNow(db);
        for (Seq done = store::indexedUpTo(db); done < end && store::indexLags(db); done = store::indexedUpTo(db)) {
            if (progress) {
                progress(done.value, end.value);
            }
            store::indexMore(db);
        }
    });
}

void catchUpForReader(decltype(catchUpSummaries)& catchUp, posting::Book& book, const audit::Progress& progress) {
    if (!store::isNearlyFull(book.address())) {
        catchUp(book, progress);
    }
}

void rebuildSummaries(posting::Book& book, const Actor& actor, const audit::Progress& progress) {
    actor.require(Permission::Administer);
    book.withConnection(store::dropSummaries);
    book.withConnection(store::dropIndex);
    book.withConnection(store::dropVoucherIndex);
    catchUpVoucherIndex(book, progress);
    catchUpSummaries(book, progress);
    catchUpIndex(book, progress);
}

} // namespace counterfoil::office
