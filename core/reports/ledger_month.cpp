#include "core/reports/ledger_month.h"

#include "core/store/ledger/accounts.h"

#include <algorithm>

namespace counterfoil::reports {
namespace {

/// 其他应付款, unless a platform account named merchantsLedgerName gives another code.
constexpr const char* usualMerchantsCode = "2241";

store::Flows flowsForLedger(const store::Flows& flows, Month month, MerchantsLines merchantsLines) {
    store::Flows wanted;
    for (const auto& [key, flow] : flows) {
        const bool within = key.account == store::withinMerchant;
        if (monthOf(key.day) == month && (!within || merchantsLines == MerchantsLines::Gross)) {
            store::FlowKey shown = key;
            shown.account = within ? store::merchantsAccounts : key.account;
            wanted[shown] += flow;
        }
    }
    return wanted;
}

} // namespace

std::map<AccountId, Account> platformAccounts(store::Connection& db) {
    std::map<AccountId, Account> accounts;
    store::forEachPage(
        {}, [&](const Filter& page) { return store::listAccounts(db, platform, page); },
        [&](const std::vector<store::ListedAccount>& rows) {
            for (const store::ListedAccount& listed : rows) {
                accounts.emplace(listed.account.id, listed.account);
            }
        });
    return accounts;
}

Account merchantsLedgerAccount(store::Connection& db) {
    const AccountKey merchants = platformAccount(merchantsLedgerName);
    return store::findAccount(db, merchants).value_or(Account{.key = merchants, .glCode = usualMerchantsCode});
}

std::vector<LedgerLine> ledgerLinesOf(store::Connection& db, const store::Flows& flows, Month month,
                                      MerchantsLines merchantsLines) {
    std::map<AccountId, Account> accounts = platformAccounts(db);
    accounts[store::merchantsAccounts] = merchantsLedgerAccount(db);

    std::vector<LedgerLine> lines;
    for (const auto& [key, flow] : flowsForLedger(flows, month, merchantsLines)) {
        const Account& account = accounts.at(key.account);
        const std::string& name = account.key.name.value;
        for (const WideSum amount : {-flow.debit, flow.credit}) {
            if (amount != 0) {
                const std::int64_t number =
                    lines.empty() ? 1 : lines.back().number + (lines.back().date < key.day ? 1 : 0);
                lines.push_back(
                    {key.day, number, name, account.glCode.empty() ? name : account.glCode, key.currency, amount});
            }
        }
    }
    // Bookkeepers write the debits first.
    std::ranges::stable_sort(lines, {}, [](const LedgerLine& line) {
        return std::tuple(line.number, line.currency, line.amount > 0, line.code);
    });
    return lines;
}

std::string encode(const LedgerMonth& month) {
    json::array lines;
    for (const LedgerLine& line : month.lines) {
        lines.push_back(json::array{formatDate(line.date), line.number, line.account, line.code, line.currency.code(),
                                    formatDecimal(line.amount, 0)});
    }
    json::array balances;
    for (const auto& [account, balance] : month.balances) {
        balances.push_back(json::array{account.first, account.second.code(), formatDecimal(balance, 0)});
    }
    return json::serialize(
        json::object{{"gl_vouchers", lines}, {"balances", balances}, {"net", month.merchants == MerchantsLines::Net}});
}

LedgerMonth frozenMonthIn(const Voucher& closing) {
    const json::value frozen = json::parse(closing.evidence);
    const json::value* net = frozen.as_object().if_contains("net");
    LedgerMonth month{.merchants = net != nullptr && net->as_bool() ? MerchantsLines::Net : MerchantsLines::Gross};
    for (const json::value& line : frozen.at("gl_vouchers").as_array()) {
        month.lines.push_back({parseDate(line.at(0).as_string()).value(), line.at(1).as_int64(), stringOf(line.at(2)),
                               stringOf(line.at(3)), Currency::parse(line.at(4).as_string()).value(),
                               parseWideSum(line.at(5).as_string())});
    }
    for (const json::value& balance : frozen.at("balances").as_array()) {
        month.balances[{stringOf(balance.at(0)), Currency::parse(balance.at(1).as_string()).value()}] =
            parseWideSum(balance.at(2).as_string());
    }
    return month;
}

} // namespace counterfoil::reports
