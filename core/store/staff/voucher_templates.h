#pragma once

#include "core/model/voucher_template.h"
#include "core/store/engine/connection.h"

namespace counterfoil::store {

/// By name, without their content.
std::vector<VoucherTemplate> listVoucherTemplates(Connection& db);
/// Throws the Failure `not_found`.
VoucherTemplate requireVoucherTemplate(Connection& db, TemplateId id);
/// One of the same name keeps its id.
TemplateId saveVoucherTemplate(Connection& db, const VoucherTemplate& saved);
void deleteVoucherTemplate(Connection& db, TemplateId id);

} // namespace counterfoil::store
