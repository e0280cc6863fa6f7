#pragma once

#include "core/model/voucher.h"
#include "core/store/engine/connection.h"

#include <map>

namespace counterfoil::reports {

/// The codes of the staff who stand behind a voucher. Either is empty where the book names nobody.
struct Signers {
    std::string maker;
    std::string approver;
};

/// For vouchers that were read with their requests. What the chain says comes before a proposal's record.
std::map<Seq, Signers> signersOf(store::Connection& db, const std::vector<Voucher>& vouchers);

} // namespace counterfoil::reports
