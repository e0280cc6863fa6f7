#pragma once

#include "core/model/voucher.h"
#include "core/store/engine/page.h"

#include <QCache>

#include <mutex>

namespace counterfoil::api {

/// Remembers how far a merchant's search of its feed has got without finding anything. A reader may pass the last seq
/// that it saw instead of `next`, and would else be given the same empty page for ever. The journal only grows, so a
/// stretch that was empty stays so.
class SearchMarks {
public:
    /// A page of the feed, from as far on as is known to lose nothing.
    store::Page<Voucher> list(store::Connection& db, MerchantId merchant, Filter filter);

private:
    static constexpr qsizetype mostBytes = 1024 * 1024;

    std::mutex mutex_;
    QCache<QByteArray, std::string> marks_{mostBytes};
};

} // namespace counterfoil::api
