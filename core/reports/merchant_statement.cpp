#include "core/model/provider.h"
#include "core/reports/report.h"
#include "core/store/accounts.h"
#include "core/store/merchants.h"
#include "core/store/summaries.h"

#include <algorithm>
#include <numeric>

namespace counterfoil::reports {
namespace {

enum StatementHeading : std::size_t { Payments, Refunds, Fees, Payouts, Other };

StatementHeading headingOfKind(std::string_view kind) {
    if (kind.starts_with(store::undoingPrefix)) {
        kind.remove_prefix(store::undoingPrefix.size());
    }
    if (kind == "payment") {
        return Payments;
    }
    // All that goes back to a buyer, or comes back because it did not.
    constexpr std::array<std::string_view, 6> refundKinds{"refund",
                                                          refundSucceededKindName,
                                                          refundFailedKindName,
                                                          refundOutsideKindName,
                                                          chargebackOpenedKindName,
                                                          chargebackWonKindName};
    if (std::ranges::find(refundKinds, kind) != refundKinds.end()) {
        return Refunds;
    }
    return kind == "payout" || kind == "payout_failed" ? Payouts : Other;
}

/// What a day did to the sum of a merchant's accounts.
struct StatementDay {
    std::int64_t vouchers = 0;
    std::array<WideSum, Other + 1> changes{};

    WideSum net() const { return std::accumulate(changes.begin(), changes.end(), WideSum{0}); }
};

using StatementDays = std::map<MerchantId, std::map<Currency, std::map<Date, StatementDay>>>;

StatementDays statementDays(const store::Flows& flows, AccountId fees) {
    StatementDays days;
    for (const auto& [key, flow] : flows) {
        StatementDay& day = days[key.merchant][key.currency][key.day];
        day.vouchers += flow.vouchers;
        if (key.account == store::merchantsAccounts) {
            day.changes.at(headingOfKind(key.kind)) += flow.net();
        } else if (key.account == fees) {
            // The fee is shown apart, and the payment or refund in full.
            day.changes[Fees] -= flow.net();
            day.changes.at(headingOfKind(key.kind)) += flow.net();
        }
    }
    return days;
}

void addStatement(std::vector<Row>& rows, const Merchant& merchant, Currency currency,
                  const std::map<Date, StatementDay>& days, Date from) {
    const std::size_t before = rows.size();
    WideSum balance = 0;
    const auto addDay = [&](Date date, const StatementDay& day) {
        Row row{merchant.code.value, date, std::string(currency.code()), day.vouchers, Amount(balance, currency)};
        for (const WideSum change : day.changes) {
            row.emplace_back(Amount(change, currency));
        }
        row.emplace_back(Amount(balance + day.net(), currency));
        rows.push_back(std::move(row));
    };
    for (const auto& [date, day] : days) {
        if (date >= from) {
            addDay(date, day);
        }
        balance += day.net();
    }
    // A quiet merchant is still told what the platform holds for it.
    if (rows.size() == before) {
        addDay(from, {});
    }
}

/// A page holds whole merchants, about a month of days each.
store::Page<Row> merchantStatementPage(store::Snapshot& snapshot, const Filter& filter) {
    const auto merchants =
        filter.merchant ? store::Page<Merchant>{{store::requireMerchant(snapshot.db, *filter.merchant)}}
                        : store::listMerchants(snapshot.db, {.after = filter.after, .limit = 1 + filter.limit / 30});
    std::vector<MerchantId> ids;
    ids.reserve(merchants.rows.size());
    for (const Merchant& merchant : merchants.rows) {
        ids.push_back(merchant.id);
    }
    StatementDays days =
        statementDays(store::flowsOf(snapshot, store::FlowDetail::MerchantAndKind, {.to = filter.to}, ids),
                      store::requireAccount(snapshot.db, platformAccount("fees")).id);
    store::Page<Row> page{.next = merchants.next};
    for (const Merchant& merchant : merchants.rows) {
        for (const auto& [currency, inCurrency] : days[merchant.id]) {
            addStatement(page.rows, merchant, currency, inCurrency, filter.from.value_or(snapshot.book.start));
        }
    }
    return page;
}

} // namespace

const Report merchantStatementReport{"merchant-statement",
                                     "Merchant statement",
                                     {"merchant", "from", "to"},
                                     {{"merchant", ColumnType::Id},
                                      {"date", ColumnType::Date},
                                      {"currency", ColumnType::Id},
                                      {"vouchers", ColumnType::Integer},
                                      {"opening", ColumnType::Amount},
                                      {.name = "payments", .type = ColumnType::Amount, .totalled = true},
                                      {.name = "refunds", .type = ColumnType::Amount, .totalled = true},
                                      {.name = "fees", .type = ColumnType::Amount, .totalled = true},
                                      {.name = "payouts", .type = ColumnType::Amount, .totalled = true},
                                      {.name = "other", .type = ColumnType::Amount, .totalled = true},
                                      {"closing", ColumnType::Amount}},
                                     merchantStatementPage};

} // namespace counterfoil::reports
