#include "core/office/ledger/voucher_templates.h"
#include "core/store/staff/voucher_templates.h"
#include "server/api/staff_api.h"
#include "server/api/staff_views.h"

namespace counterfoil::api {
namespace {

json::object showTemplate(const VoucherTemplate& saved) {
    json::object shown{{"id", saved.id.value},
                       {"name", saved.name},
                       {"saved_by", saved.savedBy},
                       {"saved_at", formatInstant(saved.savedAt)}};
    shown.insert(saved.content.begin(), saved.content.end());
    return shown;
}

} // namespace

void addStaffTemplateRoutes(StaffApi& api) {
    api.view("/voucher-templates", Permission::Read, [](const StaffCall&, store::Snapshot& snapshot) {
        return json::object{{"data", arrayOf(store::listVoucherTemplates(snapshot.db), showTemplate)}};
    });
    api.view("/voucher-templates/{id}", Permission::Read, [](const StaffCall& call, store::Snapshot& snapshot) {
        return showTemplate(store::requireVoucherTemplate(snapshot.db, call.id<TemplateId>()));
    });
    api.form("/voucher-templates", Permission::Prepare, Effect::AtOnce,
             [](const FormCall&, const office::Deed& deed, input::Members& body) {
                 return showTemplate(office::saveVoucherTemplate(deed, body));
             });
    api.form("/voucher-templates/{id}/delete", Permission::Prepare, Effect::AtOnce,
             [](const FormCall& call, const office::Deed& deed, input::Members&) {
                 return showTemplate(office::deleteVoucherTemplate(deed, call.id<TemplateId>()));
             });
}

} // namespace counterfoil::api
