#pragma once

#include "core/model/account.h"
#include "core/reports/papers/slip.h"
#include "core/store/ledger/summaries.h"

namespace counterfoil::papers {

/// Says what the book holds in the words of a 记账凭证.
class SlipWriter {
public:
    SlipWriter(store::Snapshot& snapshot, const Stationery& stationery);

    Slip ofVoucher(Seq seq, RunningNumber number) const;
    /// Sums up, kind by kind, the day's vouchers that are not bound singly. The flows must be kept apart by kind.
    Slip ofDay(Date day, const store::Flows& flows, RunningNumber number) const;

private:
    /// "2241 Other payables — " and the account's own name.
    std::string underLedgerCode(AccountId account, const std::string& name) const;
    std::string nameOfAccount(AccountId account) const;

    store::Snapshot& snapshot_;
    const Stationery& stationery_;
    /// The platform's, and the one that stands for all merchants'.
    std::map<AccountId, Account> accounts_;
    Names names_;
};

} // namespace counterfoil::papers
