#pragma once

#include "core/model/account.h"
#include "core/store/engine/connection.h"

#include <map>

namespace counterfoil::store {

/// What an account held at the end of each day.
class HeldDays {
public:
    explicit HeldDays(Money now = {}) : now_(now) {}

    void addChange(Date day, WideSum change) { changes_[day] += change; }
    WideSum at(Date day) const;

private:
    Money now_;
    std::map<Date, WideSum> changes_;
};

/// For each merchant's `balance`, and days from `first` on. Call it in a snapshot.
std::map<MerchantId, HeldDays> heldInBalances(Connection& db, const std::vector<MerchantId>& merchants, Date first);

} // namespace counterfoil::store
