#include "core/model/wire.h"
#include "core/office/ledger/naming.h"
#include "core/reports/choices.h"
#include "server/api/answers.h"
#include "server/api/staff_api.h"
#include "server/api/staff_views.h"

namespace counterfoil::api {
namespace {

json::object postName(const FormCall& /*call*/, const office::Deed& deed, input::Members& body) {
    const Nameable thing{parseNameableKind(body.required("kind").name()),
                         merchantIn(body).value_or(MerchantCode()).value, textIn(body, "code")};
    return {{"name", office::setName(deed, thing, textIn(body, "name"))}};
}

json::object showChoice(const reports::Choice& choice) {
    json::object shown{{"merchant", choice.thing.owner},
                       {"code", choice.thing.code},
                       {"gl_code", choice.glCode},
                       {"exact", choice.exact}};
    putMessage(shown, "name", choice.name);
    return shown;
}

http::Response getChoices(const StaffCall& call) {
    allowParameters(call.request, {"search", "merchant"});
    const Filter filter = filterFromParameters(call.request.query);
    const std::string& kind = call.arguments.at(0);
    if (kind != "merchant" && kind != "account") {
        throw Failure(Code::NotFound,
                      Message::of("There are choices of merchant and of account, not of %1.", quote(kind)));
    }
    const auto choices = call.book.read([&](store::Snapshot& snapshot) {
        const std::string typed = filter.search.value_or("");
        return kind == "merchant" ? reports::merchantChoices(snapshot.db, typed)
                                  : reports::accountChoices(snapshot.db, filter.merchant, typed);
    });
    return jsonResponse(json::object{{"data", arrayOf(choices, showChoice)}});
}

} // namespace

void addStaffNameRoutes(StaffApi& api) {
    api.form("/names", Permission::Administer, Effect::AtOnce, postName);
    api.read("/choices/{kind}", Permission::Read, getChoices);
}

} // namespace counterfoil::api
