#include "core/store/ledger/voucher_walk.h"

#include "core/store/ledger/stretch.h"

#include <algorithm>

namespace counterfoil::store {
namespace {

/// A range no longer than this is read whole and sorted. Longer ones are walked in order, a window at a time.
constexpr int shortRange = 10'000;
constexpr int windowRows = 4'000;
constexpr int windowsPerPage = 3;

/// The index that gives every voucher in some order, and its two columns.
struct Ordering {
    SqlText index;
    SqlText first;
    SqlText second;
};

Ordering orderingOf(VoucherOrder order) {
    switch (order) {
    case VoucherOrder::Date:
        return {"by_day", "day", "seq"};
    case VoucherOrder::Amount:
        return {"by_amount", "amount", "seq"};
    case VoucherOrder::OrderNo:
        return {"once", "order_no", "merchant_id"};
    case VoucherOrder::Seq:
        break;
    }
    return {"PRIMARY", "seq", "seq"};
}

/// A voucher's values in an Ordering's columns.
struct Place {
    std::string first;
    std::int64_t second = 0;

    std::string cursor() const { return pairCursor(second, first); }
};

class VoucherWalk {
public:
    VoucherWalk(Connection& db, const VoucherQuery& query, const Filter& filter)
        : db_(db), query_(query), filter_(filter), ordering_(orderingOf(query.order)) {
        if (filter.after) {
            auto [second, first] = splitCursor(*filter.after);
            place_ = {std::move(first), second};
        }
    }

    Page<Seq> run() {
        std::vector<IndexRange> ordered;
        for (const IndexRange& range : query_.ranges) {
            if (std::ranges::find(range.orders, query_.order) != range.orders.end()) {
                ordered.push_back(range);
            } else if (isShort(range)) {
                const Sql whole("(SELECT w.seq FROM ? WHERE ? UNION SELECT seq FROM vouchers WHERE seq IN (?)) w",
                                range.table, range.range, query_.strays);
                collect(whole, ahead("v"), "v");
                return page_;
            }
        }
        if (ordered.empty()) {
            ordered.push_back({Sql("vouchers w FORCE INDEX (?)", Sql(ordering_.index)), Sql("TRUE")});
        }
        for (int windows = 0; windows < windowsPerPage; ++windows) {
            if (!collectWindow(ordered)) {
                return page_;
            }
        }
        page_.next = place_->cursor();
        return page_;
    }

private:
    bool isShort(const IndexRange& range) {
        return !db_.query(Sql("SELECT 1 FROM ? WHERE ? LIMIT 1 OFFSET ?", range.table, range.range, shortRange)).next();
    }

    /// Walks the sparsest range, whose window reaches furthest. Returns whether there is more to find and room for it.
    bool collectWindow(const std::vector<IndexRange>& ranges) {
        Sql stretch = ahead("w");
        for (const auto& [table, range, orders, key] : query_.ranges) {
            if (key && query_.order == VoucherOrder::Seq) {
                stretch.add("?",
                            stretchOf(db_, Sql("? WHERE ? AND ?", table, range, ahead("w")), *key).bounds("w.seq"));
            }
        }
        const IndexRange* sparsest = nullptr;
        std::optional<Place> end;
        for (const IndexRange& range : ranges) {
            const auto reach = db_.first(Sql("SELECT ? FROM ? WHERE ? AND ? ? LIMIT 1 OFFSET ?", columns("w"),
                                             range.table, range.range, stretch, orderBy("w"), windowRows),
                                         readPlace);
            // Only the order by seq has several ranges to choose from.
            if (sparsest == nullptr || !reach || (end && (reach->second < end->second) == filter_.descending)) {
                sparsest = &range;
                end = reach;
            }
        }
        stretch.add(" AND ?", sparsest->range);
        if (end) {
            stretch.add(" AND NOT ?", beyond("w", *end));
        }
        collect(sparsest->table, stretch, "w");
        place_ = end;
        return end && !page_.next;
    }

    /// Fills the page with the matches among `table`, in the order of the table named `alias`.
    void collect(const Sql& table, const Sql& stretch, SqlText alias) {
        const Sql select(
            "SELECT DISTINCT ?, w.seq FROM ? STRAIGHT_JOIN vouchers v ON v.seq = w.seq WHERE ? AND ? ? LIMIT ?",
            columns(alias), table, stretch, query_.condition, orderBy(alias),
            filter_.limit - std::ssize(page_.rows) + 1);
        for (Result row = db_.query(select); row.next();) {
            if (std::ssize(page_.rows) == filter_.limit) {
                page_.next = lastTaken_.cursor();
                return;
            }
            lastTaken_ = readPlace(row);
            page_.rows.push_back(row.take<Seq>());
        }
    }

    static Place readPlace(Result& row) {
        Place place;
        row.read(place.first, place.second);
        return place;
    }

    Sql first(SqlText alias) const { return Sql("?.?", Sql(alias), Sql(ordering_.first)); }
    Sql second(SqlText alias) const { return Sql("?.?", Sql(alias), Sql(ordering_.second)); }
    Sql columns(SqlText alias) const { return Sql("?, ?", first(alias), second(alias)); }

    Sql orderBy(SqlText alias) const {
        const Sql direction = filter_.descending ? Sql("DESC") : Sql("ASC");
        return Sql("ORDER BY ? ?, ? ?", first(alias), direction, second(alias), direction);
    }

    Sql beyond(SqlText alias, const Place& place) const {
        const Sql past = filter_.descending ? Sql("<") : Sql(">");
        Sql tie("(? ? ?)", second(alias), past, place.second);
        if (query_.order == VoucherOrder::Seq) {
            return tie;
        }
        const Sql value =
            query_.order == VoucherOrder::OrderNo ? Sql("?", place.first) : Sql("?", numberCursor(place.first));
        return Sql("(? ? ? OR (? = ? AND ?))", first(alias), past, value, first(alias), value, tie);
    }

    /// All that has not been looked at yet.
    Sql ahead(SqlText alias) const { return place_ ? beyond(alias, *place_) : Sql("TRUE"); }

    Connection& db_;
    const VoucherQuery& query_;
    const Filter& filter_;
    Ordering ordering_;
    std::optional<Place> place_;
    Place lastTaken_;
    Page<Seq> page_;
};

} // namespace

Page<Seq> walkVouchers(Connection& db, const VoucherQuery& query, const Filter& filter) {
    return VoucherWalk(db, query, filter).run();
}

} // namespace counterfoil::store
