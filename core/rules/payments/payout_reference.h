#pragma once

#include "core/model/book.h"
#include "core/model/payout_run.h"

// The numbers by which a bank knows payouts and runs. None rests on a seq or an id, so a restored book gives the same
// payout the same one again.
namespace counterfoil::rules {

/// "PO" and 20 hex digits.
std::string payoutReference(const BookInfo& book, const MerchantCode& merchant, const OrderNo& orderNo);
/// "PR" and 20 hex digits, which stand for the account and for each payout's reference and amount.
std::string runReference(const AccountName& account, const std::vector<BankPayout>& payouts);
inline bool isRunReference(std::string_view reference) {
    return reference.starts_with("PR");
}

/// Whatever in a bank's free text has the shape of either, in capitals.
std::vector<std::string> bankReferencesIn(std::string_view text);

} // namespace counterfoil::rules
