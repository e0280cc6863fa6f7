#pragma once

#include "core/model/account.h"
#include "core/model/bank.h"
#include "core/store/ledger/head.h"
#include "core/values/filter.h"

namespace counterfoil::reports {

struct ReconciliationHeading {
    struct Part {
        std::optional<Date> date;
        std::string reference;
        Message memo;
        WideSum amount = 0;
        std::optional<BankLineId> line;
        std::optional<Seq> voucher;
    };

    /// A word of the vocabulary.
    std::string_view item;
    WideSum amount = 0;
    std::optional<Date> date;
    Message note;
    /// Of what makes up the amount.
    std::optional<std::int64_t> count;
    std::vector<Part> parts;
};

/// The 银行存款余额调节表: each balance, adjusted by what only the other side has.
struct BankReconciliation {
    Account account;
    Date day;
    /// Each begins with a balance, and ends with it adjusted. With no statement there is only the book's balance.
    std::vector<ReconciliationHeading> book;
    std::vector<ReconciliationHeading> bank;
};

/// Uses the filter's account and last day.
BankReconciliation bankReconciliationOf(store::Snapshot& snapshot, const Filter& filter);

} // namespace counterfoil::reports
