#pragma once

#include "core/model/voucher.h"

namespace counterfoil::rules {

/// What stands before a book's first voucher. It ties the chain to the book's fixed settings.
Hash firstHash(const BookInfo& book);

/// Covers all of the voucher and, through `previous`, all before it. docs/formats.md gives the bytes.
Hash chainHash(const Hash& previous, const Voucher& voucher);

} // namespace counterfoil::rules
