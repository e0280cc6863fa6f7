#include "core/store/ledger/name_search.h"

#include "core/store/engine/page.h"

namespace counterfoil::store {

std::vector<Nameable> thingsNamed(Connection& db, Nameable::Kind kind, const std::optional<MerchantCode>& owner,
                                  const std::string& folded, int limit) {
    Sql some("SELECT owner, code, folded FROM given_names WHERE kind = ?", wordOf(kind));
    some.addIf(" AND owner = ?", owner).add(" LIMIT ?", searchedRows);
    return db.all(
        Sql("SELECT owner, code FROM (?) n WHERE LOCATE(?, folded) > 0 ORDER BY LENGTH(folded), owner, code LIMIT ?",
            some, folded, limit),
        [kind](Result& row) {
            Nameable thing{kind};
            row.read(thing.owner, thing.code);
            return thing;
        });
}

std::vector<Nameable> merchantsCoded(Connection& db, const std::string& folded, int limit) {
    return db.all(
        Sql("SELECT code FROM (SELECT code FROM merchants WHERE id > 0 LIMIT ?) m "
            "WHERE LOCATE(?, CAST(LOWER(CONVERT(code USING ascii)) AS BINARY)) > 0 ORDER BY LENGTH(code), code LIMIT ?",
            searchedRows, folded, limit),
        [](Result& row) { return Nameable::merchant(row.take<MerchantCode>()); });
}

std::vector<Nameable> accountsCoded(Connection& db, std::optional<MerchantId> owner, const std::string& start,
                                    int limit) {
    Sql some("SELECT merchant_id, name FROM accounts FORCE INDEX (by_name)");
    if (owner) {
        some.add(" WHERE merchant_id = ? AND ?", *owner, startsWith("name", start));
    }
    some.add(" ORDER BY merchant_id, name LIMIT ?", owner ? limit : searchedRows);
    return db.all(Sql("SELECT m.code, a.name FROM (?) a JOIN merchants m ON m.id = a.merchant_id WHERE ? "
                      "ORDER BY a.name, m.code LIMIT ?",
                      some, startsWith("a.name", start), limit),
                  [](Result& row) {
                      const auto merchant = row.take<MerchantCode>();
                      return Nameable::account(merchant, row.take<AccountName>());
                  });
}

std::vector<std::pair<AccountName, std::string>> platformLedgerCodes(Connection& db) {
    return db.all(
        Sql("SELECT name, gl_code FROM accounts FORCE INDEX (by_name) WHERE merchant_id = 0 ORDER BY name LIMIT 2000"),
        [](Result& row) {
            auto name = row.take<AccountName>();
            return std::pair(std::move(name), row.take<std::string>());
        });
}

} // namespace counterfoil::store
