#include "core/reports/report.h"
#include "core/store/holdings.h"
#include "core/store/merchants.h"
#include "core/store/users.h"

#include <map>

namespace counterfoil::reports {
namespace {

store::Page<Row> merchantsPage(store::Snapshot& snapshot, const Filter& filter) {
    auto merchants = store::listMerchants(snapshot.db, filter);
    std::vector<MerchantId> ids;
    ids.reserve(merchants.rows.size());
    for (const Merchant& merchant : merchants.rows) {
        ids.push_back(merchant.id);
    }
    const std::map<MerchantId, Funds> allFunds = store::fundsOf(snapshot.db, ids);
    const Currency currency = snapshot.book.currency;
    return rowsOf(std::move(merchants), [&](const Merchant& merchant) {
        const Funds& funds = allFunds.at(merchant.id);
        return Row{merchant.code.value,
                   std::int64_t{merchant.feeBps},
                   std::string(currency.code()),
                   Amount(funds.balance.balance, currency),
                   std::string(merchant.frozen ? "frozen" : "active"),
                   Amount(funds.holding.total, currency),
                   Amount(funds.mayBePaidOut(), currency)};
    });
}

store::Page<Row> keysPage(store::Snapshot& snapshot, const Filter& filter) {
    auto keys = store::listKeys(snapshot.db, store::merchantIn(snapshot.db, filter), filter);
    return rowsOf(std::move(keys), [](const store::ListedKey& listed) {
        const MerchantKey& key = listed.key;
        return Row{key.id.value,  listed.merchantCode.value,
                   key.hint,      std::string(key.revokedAt ? "revoked" : "active"),
                   key.createdAt, cellOf(key.revokedAt)};
    });
}

store::Page<Row> usersPage(store::Snapshot& snapshot, const Filter& filter) {
    return rowsOf(store::listUsers(snapshot.db, filter), [](const User& user) {
        return Row{user.name.value, user.role, user.state(), user.createdAt, cellOf(user.lastSignIn)};
    });
}

store::Page<Row> sessionsPage(store::Snapshot& snapshot, const Filter& filter) {
    return rowsOf(store::listLiveSessions(snapshot.db, now(), filter), [](const Session& session) {
        return Row{session.id.value,  session.user.name.value, session.address,
                   session.createdAt, session.lastUsedAt,      session.expiresAt()};
    });
}

} // namespace

const Report merchantsReport{"merchants",
                             "Merchants",
                             {"merchant", "search", "descending"},
                             {{"merchant", ColumnType::Id},
                              {"fee_bps", ColumnType::Integer},
                              {"currency", ColumnType::Id},
                              {.name = "balance", .type = ColumnType::Amount, .totalled = true},
                              {"state", ColumnType::Word},
                              {.name = "owed", .type = ColumnType::Amount, .totalled = true},
                              {.name = "may_pay_out", .type = ColumnType::Amount, .totalled = true}},
                             merchantsPage};

const Report keysReport{"keys",
                        "API keys",
                        {"merchant", "descending"},
                        {{"key_id", ColumnType::Integer, true},
                         {"merchant", ColumnType::Id},
                         {"starts", ColumnType::Id},
                         {"state", ColumnType::Word},
                         {"created_at", ColumnType::Instant},
                         {"revoked_at", ColumnType::Instant}},
                        keysPage};

const Report usersReport{"users",
                         "Users",
                         {"descending"},
                         {{"user", ColumnType::Id},
                          {"role", ColumnType::Word},
                          {"state", ColumnType::Word},
                          {"created_at", ColumnType::Instant},
                          {"last_sign_in", ColumnType::Instant}},
                         usersPage};

const Report sessionsReport{"sessions",
                            "Sessions",
                            {"search", "descending"},
                            {{"id", ColumnType::Integer, true},
                             {"user", ColumnType::Id},
                             {"address", ColumnType::Id},
                             {"created_at", ColumnType::Instant},
                             {"last_used_at", ColumnType::Instant},
                             {"expires_at", ColumnType::Instant}},
                            sessionsPage};

} // namespace counterfoil::reports
