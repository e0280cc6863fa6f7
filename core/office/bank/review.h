#pragma once

#include "core/model/bank.h"
#include "core/model/json.h"
#include "core/store/ledger/head.h"

namespace counterfoil::office {

/// A bank account that is not reconciled at a month's end.
struct UnreconciledBank {
    AccountName account;
    Message cause;
};

json::object toJson(const UnreconciledBank& bank);

/// Among `bank`, once it has been used, and all that have statements. What is only in transit is no cause.
std::vector<UnreconciledBank> findUnreconciledBanks(store::Snapshot& snapshot, Date day);

} // namespace counterfoil::office
