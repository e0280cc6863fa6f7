#include "core/model/kinds.h"
#include "core/model/provider.h"
#include "core/reports/ledger_month.h"
#include "core/reports/report.h"
#include "core/store/ledger/account_flows.h"
#include "core/store/ledger/entries.h"

#include <algorithm>

namespace counterfoil::reports {
namespace {

/// The greatest age in each band but the last, in days.
constexpr std::array bandEnds{1, 7, 30, 90};
using AgeBands = std::array<WideSum, bandEnds.size() + 1>;

AgeBands bandsOf(const std::map<Date, WideSum>& amounts, Date today) {
    AgeBands bands{};
    for (const auto& [day, amount] : amounts) {
        bands.at(static_cast<std::size_t>(std::ranges::lower_bound(bandEnds, (today - day).count()) -
                                          bandEnds.begin())) += amount;
    }
    return bands;
}

/// What came into the account in each band: by debits if `asDebits`, else by credits.
AgeBands arrivalsOf(store::Snapshot& snapshot, AccountId account, bool asDebits) {
    AgeBands bands{};
    WideSum younger = 0;
    for (std::size_t band = 0; band < bandEnds.size(); ++band) {
        const Filter since{.from = snapshot.today() - std::chrono::days(bandEnds.at(band))};
        const store::Turnover turnover = store::turnoverOf(snapshot.db, {account}, since)[account];
        bands.at(band) = (asDebits ? turnover.debit : turnover.credit) - younger;
        younger += bands.at(band);
    }
    return bands;
}

/// Shares a balance out among the bands. Vouchers that wait are as old as they are. Of the rest, what came first is
/// taken to have left first.
AgeBands aged(store::Snapshot& snapshot, const Account& account, const AgeBands& waiting) {
    const int usual = account.type == AccountType::Asset ? -1 : 1;
    WideSum left = WideSum{account.balance.minor()} * usual;
    AgeBands bands{};
    for (std::size_t band = bands.size(); band-- > 0;) {
        bands.at(band) = std::clamp<WideSum>(left, 0, waiting.at(band));
        left -= bands.at(band);
    }
    if (left == 0) {
        return bands;
    }
    const int sign = left < 0 ? -1 : 1;
    const AgeBands arrivals = arrivalsOf(snapshot, account.id, sign * usual < 0);
    for (std::size_t band = 0; band < bandEnds.size(); ++band) {
        const WideSum share = sign * std::clamp<WideSum>(arrivals.at(band) - bands.at(band), 0, sign * left);
        bands.at(band) += share;
        left -= share;
    }
    bands.back() += left;
    return bands;
}

/// One page holds it all.
store::Page<Row> ageingPage(store::Snapshot& snapshot, const Filter& filter) {
    store::Page<Row> page;
    for (const auto& [id, account] : platformAccounts(snapshot.db)) {
        if (filter.account && account.key.name != *filter.account) {
            continue;
        }
        std::map<Date, WideSum> waiting;
        if (account.key == platformAccount("suspense")) {
            waiting = store::amountsInState(snapshot.db, kinds::payment, SuspenseState::InSuspense);
        } else if (account.key == platformAccount("payouts_payable")) {
            waiting = store::amountsInState(snapshot.db, kinds::payout, PayoutState::Requested);
        } else if (!isClearingAccount(account.key)) {
            continue;
        }
        Row row{account.key.name.value, std::string(account.currency.code()),
                Amount(account.type == AccountType::Asset ? -account.balance : account.balance, account.currency)};
        for (const WideSum sum : aged(snapshot, account, bandsOf(waiting, snapshot.today()))) {
            row.emplace_back(Amount(sum, account.currency));
        }
        page.rows.push_back(std::move(row));
    }
    return page;
}

} // namespace

extern const Report ageingReport{"ageing",
                                 "Ageing",
                                 Permission::Read,
                                 {"account"},
                                 {column::identifying(column::account("account")), column::id("currency"),
                                  column::amount("amount"), column::amount("days_0_1"), column::amount("days_2_7"),
                                  column::amount("days_8_30"), column::amount("days_31_90"),
                                  column::amount("days_over_90")},
                                 ageingPage};

} // namespace counterfoil::reports
