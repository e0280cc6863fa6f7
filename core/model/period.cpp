#include "core/model/period.h"

#include "core/model/kinds.h"

namespace counterfoil {

VoucherKey closingKeyOf(Month month) {
    return {platform, OrderNo("period/" + formatMonth(month))};
}

std::optional<Month> monthClosedBy(const Voucher& voucher) {
    const std::string& number = voucher.key.name.value;
    return voucher.kind == kinds::periodClose ? parseMonth(number.substr(number.find('/') + 1)) : std::nullopt;
}

} // namespace counterfoil
