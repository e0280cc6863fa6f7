#pragma once

namespace counterfoil {

enum class Permission {
    /// See vouchers, accounts, stock and reports.
    Read,
    /// Prepare vouchers, adjust stock, import, reconcile.
    Prepare,
    /// Approve another's voucher, move money out, close a period.
    Approve,
    /// Verify the book, make packs, read the staff log.
    Audit,
    /// Merchants, keys, fees, accounts, channels and users.
    Administer,
};

} // namespace counterfoil
