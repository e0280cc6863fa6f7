#include "core/model/shown_terms.h"
#include "core/reports/report.h"
#include "core/store/ledger/holdings.h"
#include "core/store/ledger/merchants.h"
#include "core/store/staff/credentials.h"
#include "core/store/staff/users.h"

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
                   Amount(funds.mayBePaidOut(), currency),
                   Amount(funds.balance.held, currency),
                   Amount(merchant.terms.feeFixed, currency),
                   shownChannelFees(merchant.terms, currency),
                   shownChannels(merchant.terms),
                   std::string(merchant.terms.maySplit ? "yes" : "no"),
                   std::int64_t{merchant.terms.delay.count()}};
    });
}

store::Page<Row> keysPage(store::Snapshot& snapshot, const Filter& filter) {
    auto keys = store::listKeys(snapshot.db, store::merchantIn(snapshot.db, filter), filter);
    return rowsOf(std::move(keys), [](const store::ListedKey& listed) {
        const MerchantKey& key = listed.key;
        return Row{key.id.value,
                   listed.merchantCode.value,
                   key.hint,
                   std::string(key.revokedAt ? "revoked" : "active"),
                   key.createdAt,
                   cellOf(key.revokedAt),
                   std::string(key.access == KeyAccess::ReadOnly ? "read_only" : "full")};
    });
}

std::string meansOfSigningIn(store::Connection& db, const User& user) {
    if (!user.passwordHash.empty()) {
        return store::usesSecondFactor(db, user.id) ? "password_and_app" : "password_alone";
    }
    const auto code = store::findOneTimeCode(db, user.id);
    return code && code->expiresAt > now() ? "one_time_code" : "expired_code";
}

store::Page<Row> usersPage(store::Snapshot& snapshot, const Filter& filter) {
    return rowsOf(store::listUsers(snapshot.db, filter), [&](const User& user) {
        return Row{user.name.value,
                   user.role,
                   user.state(),
                   user.createdAt,
                   cellOf(user.lastSignIn),
                   meansOfSigningIn(snapshot.db, user)};
    });
}

store::Page<Row> sessionsPage(store::Snapshot& snapshot, const Filter& filter) {
    return rowsOf(store::listLiveSessions(snapshot.db, now(), filter), [](const Session& session) {
        return Row{session.id.value,  session.user.name.value, session.address,
                   session.createdAt, session.lastUsedAt,      session.expiresAt()};
    });
}

} // namespace

extern const Report merchantsReport{
    "merchants",
    "Merchants",
    Permission::Read,
    {"merchant", "search", "descending"},
    {column::identifying(column::merchant("merchant")), column::basisPoints("fee_bps"), column::id("currency"),
     column::totalled(column::balance("balance")), column::toned("state"), column::totalled(column::amount("owed")),
     column::totalled(column::amount("may_pay_out")), column::totalled(column::amount("held")),
     column::amount("fee_fixed"), column::text("channel_fees"), column::id("channels"), column::toned("may_split"),
     column::integer("delay_days")},
    merchantsPage};

extern const Report keysReport{"keys",
                               "API keys",
                               Permission::Administer,
                               {"merchant", "descending"},
                               {column::sortable(column::identifying(column::serial("key_id"))),
                                column::merchant("merchant"), column::id("starts"), column::toned("state"),
                                column::instant("created_at"), column::instant("revoked_at"), column::word("access")},
                               keysPage};

extern const Report usersReport{"users",
                                "Users",
                                Permission::Audit,
                                {"descending"},
                                {column::identifying(column::user("user")), column::word("role"),
                                 column::toned("state"), column::instant("created_at"), column::instant("last_sign_in"),
                                 column::toned("signs_in_with")},
                                usersPage};

extern const Report sessionsReport{"sessions",
                                   "Sessions",
                                   Permission::Administer,
                                   {"search", "descending"},
                                   {column::sortable(column::identifying(column::serial("id"))), column::user("user"),
                                    column::id("address"), column::instant("created_at"),
                                    column::instant("last_used_at"), column::instant("expires_at")},
                                   sessionsPage};

} // namespace counterfoil::reports
