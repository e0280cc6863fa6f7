#pragma once

#include "core/model/account.h"
#include "core/model/book.h"
#include "core/store/engine/connection.h"

namespace counterfoil::office {

inline const AccountName usualPayingAccount("bank");

/// The platform's account of that name, or the usual one. Throws a Failure unless it can pay merchants: it must be an
/// asset in the book's currency, and no provider's clearing account.
Account requirePayingAccount(store::Connection& db, const BookInfo& book, const std::optional<AccountName>& name);

} // namespace counterfoil::office
