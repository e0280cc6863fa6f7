#pragma once

#include "core/model/voucher.h"

namespace counterfoil::rules {

/// The JSON that a merchant is shown for a voucher. It is made from the stored row alone, so that the first answer and
/// every replay have the same bytes; a change to it needs a new Voucher::format.
std::string receiptOf(const Voucher& voucher);

/// The answer to a dry run: a receipt, marked, and without the numbers and hash that would pass for proof of a posting.
std::string dryRunReceiptOf(const Voucher& voucher);

} // namespace counterfoil::rules
