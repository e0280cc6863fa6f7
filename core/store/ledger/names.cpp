#include "core/store/ledger/names.h"

#include "core/store/engine/page.h"

namespace counterfoil::store {
namespace {

constexpr SqlText selectNames = "SELECT kind, owner, code, name FROM given_names";

std::pair<Nameable, std::string> readName(Result& row) {
    Nameable thing{parseNameableKind(row.take<std::string>())};
    row.read(thing.owner, thing.code);
    return {std::move(thing), row.take<std::string>()};
}

} // namespace

Names namesOf(Connection& db, const std::vector<Nameable>& things) {
    std::vector<std::tuple<std::string_view, std::string_view, std::string_view>> keys;
    keys.reserve(things.size());
    for (const Nameable& thing : things) {
        keys.emplace_back(wordOf(thing.kind), thing.owner, thing.code);
    }
    Names names;
    forEachMatch(db, Sql(selectNames).add(" FORCE INDEX (PRIMARY) WHERE (kind, owner, code) IN "), keys,
                 [&](Result& row) {
                     auto [thing, name] = readName(row);
                     names.set(std::move(thing), std::move(name));
                 });
    return names;
}

void forEachName(Connection& db, const std::function<void(const Nameable&, const std::string&)>& use) {
    for (std::optional<Nameable> last;;) {
        Sql sql(selectNames);
        if (last) {
            const std::string_view kind = wordOf(last->kind);
            sql.add(" WHERE kind > ? OR (kind = ? AND owner > ?) OR (kind = ? AND owner = ? AND code > ?)", kind, kind,
                    last->owner, kind, last->owner, last->code);
        }
        const auto page = db.all(sql.add(" ORDER BY kind, owner, code LIMIT ?", maxPageRows), readName);
        for (const auto& [thing, name] : page) {
            use(thing, name);
        }
        if (std::ssize(page) < maxPageRows) {
            return;
        }
        last = page.back().first;
    }
}

void putName(Connection& db, const Nameable& thing, const std::string& name) {
    db.execute(Sql("REPLACE INTO given_names (kind, owner, code, name, folded) VALUES (?, ?, ?, ?, ?)",
                   wordOf(thing.kind), thing.owner, thing.code, name, foldedForSearch(name)));
}

} // namespace counterfoil::store
