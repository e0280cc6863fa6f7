#pragma once

#include "core/input/members.h"
#include "core/model/voucher_template.h"
#include "core/office/engine/deed.h"

namespace counterfoil::office {

/// Reads `name`, `merchant`, `currency`, `memo`, `lines` and `replace`. Without that last, a name that is taken gives
/// the Failure `already_exists`.
VoucherTemplate saveVoucherTemplate(const Deed& deed, input::Members& members);
VoucherTemplate deleteVoucherTemplate(const Deed& deed, TemplateId id);

} // namespace counterfoil::office
