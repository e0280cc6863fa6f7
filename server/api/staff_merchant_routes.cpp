#include "core/office/ledger/accounts.h"
#include "core/office/ledger/freezing.h"
#include "core/office/ledger/merchants.h"
#include "core/office/ledger/naming.h"
#include "server/api/staff_api.h"

namespace counterfoil::api {
namespace {

json::object showIssuedKey(const MerchantCode& merchant, const office::IssuedKey& key) {
    return {{"merchant", merchant.value}, {"key", key.secret}, {"key_id", key.id.value}};
}

json::object postMerchant(const FormCall& /*call*/, const office::Deed& deed, input::Members& body) {
    const auto code = body.required("merchant").name<MerchantCode>();
    const auto fee = body.optional("fee_bps");
    const office::IssuedKey key = office::addMerchant(deed, code, fee ? fee->integer(0, maxFeeBps) : 0);
    office::setName(deed, Nameable::merchant(code), textIn(body, "name"));
    return showIssuedKey(code, key);
}

json::object postFee(const FormCall& call, const office::Deed& deed, input::Members& body) {
    const auto code = call.named<MerchantCode>();
    const std::int64_t fee = body.required("fee_bps").integer(0, maxFeeBps);
    office::setFee(deed, code, fee);
    return {{"merchant", code.value}, {"fee_bps", fee}};
}

json::object postKey(const FormCall& call, const office::Deed& deed, input::Members& body) {
    const auto code = call.named<MerchantCode>();
    const auto olderKeys = flagIn(body, "revoke_others") ? office::OlderKeys::Revoke : office::OlderKeys::Keep;
    return showIssuedKey(code, office::issueKey(deed, code, olderKeys));
}

json::object postKeyRevocation(const FormCall& call, const office::Deed& deed, input::Members& /*body*/) {
    office::revokeKey(deed, call.named<MerchantCode>(), call.id<KeyId>(1));
    return {};
}

office::NamedAccount namedAccountIn(input::Members& body) {
    return {merchantIn(body), body.required("account").name<AccountName>()};
}

office::AccountTerms accountTermsIn(input::Members& body) {
    office::AccountTerms terms;
    if (const auto overdraft = body.optional("overdraft")) {
        terms.overdraft =
            overdraft->value() == "unlimited" ? unlimitedOverdraft : Money(overdraft->integer(0, maxExact));
    }
    if (const auto glCode = body.optional("gl_code")) {
        terms.glCode = glCode->name();
    }
    return terms;
}

json::object showNamedAccount(const office::NamedAccount& named) {
    return {{"merchant", named.merchant.value_or(MerchantCode()).value}, {"account", named.name.value}};
}

json::object postAccount(const FormCall& /*call*/, const office::Deed& deed, input::Members& body) {
    const office::NamedAccount named = namedAccountIn(body);
    const auto type = body.optional("type");
    office::addAccount(deed, named, type ? std::optional(parseAccountType(type->name())) : std::nullopt,
                       optionalIn(body, "currency", &input::Field::currency), accountTermsIn(body));
    office::setName(deed, Nameable::account(named.merchant.value_or(MerchantCode()), named.name),
                    textIn(body, "title"));
    return showNamedAccount(named);
}

json::object postAccountTerms(const FormCall& /*call*/, const office::Deed& deed, input::Members& body) {
    const office::NamedAccount named = namedAccountIn(body);
    office::changeAccount(deed, named, accountTermsIn(body));
    return showNamedAccount(named);
}

json::object postFreeze(const FormCall& /*call*/, const office::Deed& deed, input::Members& body) {
    office::Freeze freeze{.merchant = body.required("merchant").name<MerchantCode>(),
                          .frozen = body.required("frozen").boolean(),
                          .reason = textIn(body, "reason")};
    if (const auto account = body.optional("account")) {
        freeze.account = account->name<AccountName>();
    }
    office::setFrozen(deed, freeze);
    return {};
}

} // namespace

void addStaffMerchantRoutes(StaffApi& api) {
    constexpr auto administer = Permission::Administer;
    api.form("/merchants", administer, postMerchant);
    api.form("/merchants/{merchant}/fee", administer, postFee);
    api.form("/merchants/{merchant}/keys", administer, postKey);
    api.form("/merchants/{merchant}/keys/{key_id}/revoke", administer, postKeyRevocation);
    api.form("/accounts", administer, postAccount);
    api.form("/accounts/terms", administer, postAccountTerms);
    api.form("/freeze", Permission::Approve, postFreeze);
}

} // namespace counterfoil::api
