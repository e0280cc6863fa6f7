#pragma once

#include "core/model/voucher.h"

namespace counterfoil::rules {

/// The JSON that a merchant is shown for a voucher. It is made from the stored row alone, so that the first answer and
/// every replay have the same bytes; a change to it needs a new Voucher::format.
std::string receiptOf(const Voucher& voucher);

/// The answer to a dry run: a receipt, marked, and without the numbers and hash that would pass for proof of a posting.
std::string dryRunReceiptOf(const Voucher& voucher);

/// Adds a request's `metadata`, if it has any, to the text of a JSON object that has a member already. It is copied as
/// text, since a number that went through a double might come out spelt differently.
void appendMetadata(std::string& object, std::string_view request);

} // namespace counterfoil::rules
