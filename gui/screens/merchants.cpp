#include "gui/screens/common.h"
#include "gui/screens/naming.h"
#include "gui/screens/order_terms.h"
#include "gui/screens/pages.h"

#include <algorithm>

namespace counterfoil::gui {
namespace {

void openNewMerchant(Desk& desk) {
    Form::open(
        desk,
        {.title = Tr::tr("New merchant"),
         .intro = Tr::tr(
             "Once it is approved, its balance account opens, and its first API key waits for you under Approvals."),
         .fields = {{"merchant", Tr::tr("Merchant code"), nameInput()}, nameField("name"), feeField(0)},
         .submit = Tr::tr("Add the merchant"),
         .call = postTo("/merchants")});
}

ListAction webhookAction(Desk& desk) {
    // Lists show only the start of an address, so the form cannot offer the present one.
    const auto fields = [](const Record& /*row*/) {
        return std::vector{
            field("url", nameInput()->hinting(Tr::tr("Leave empty to keep the present one")), optional),
            Field{"new_secret", {}, new CheckInput(Tr::tr("Replace the signing secret"))},
            Field{"revoke_old", {}, new CheckInput(Tr::tr("End replaced secrets at once, not after 24 hours"))}};
    };
    return actionFor(
        desk, {.verb = Tr::tr("Set the webhook"),
               .need = Need::Administer,
               .intro = Tr::tr("Where the merchant is told of payments, refunds and expiries: a public HTTPS address."),
               .about = {"merchant"},
               .path = "/merchants/{merchant}/webhook",
               .fields = fields,
               .done = Tr::tr("Saved.")});
}

} // namespace

Page* merchantsPage(Desk& desk) {
    ListSpec list{.report = "merchants",
                  .criteria = {by::search(Tr::tr("Code starts with")), by::merchant()},
                  .columns = {"merchant", "fee_bps", "currency", "owed", "may_pay_out", "state", "held", "may_split",
                              "delay_days"},
                  .whenEmpty = Tr::tr("There are no merchants yet. An admin adds them here."),
                  .actions = freezingActions(desk),
                  .open = [&desk](const Record& row) { desk.go({"merchant", criteriaOf(row, {"merchant"})}); }};
    const auto keyFields = [](const Record& /*row*/) {
        return std::vector{
            Field{"read_only",
                  {},
                  new CheckInput(Tr::tr("Read-only: it can change nothing, and replaces only read-only keys"))},
            Field{"revoke_others", {}, new CheckInput(Tr::tr("Revoke its other keys at once"))}};
    };
    list.actions.insert(list.actions.end(),
                        {{Tr::tr("New merchant") + "…", Need::Administer, [&desk] { openNewMerchant(desk); }},
                         namingAction(desk, Tr::tr("Set the name"), "merchant"),
                         actionFor(desk, {.verb = Tr::tr("Issue a key"),
                                          .need = Need::Administer,
                                          .about = {"merchant"},
                                          .path = "/merchants/{merchant}/keys",
                                          .fields = keyFields}),
                         webhookAction(desk)});
    std::ranges::move(termsActions(desk), std::back_inserter(list.actions));
    if (!desk.session().may(Need::Administer)) {
        return new ListPage(desk, std::move(list));
    }
    ListSpec keys{.report = "keys",
                  .columns = {"key_id", "starts", "access", "state", "created_at", "revoked_at"},
                  .newestBy = "key_id",
                  .actions = {actionFor(desk, {.verb = Tr::tr("Revoke the key"),
                                               .need = Need::Administer,
                                               .applies = inState({"active"}),
                                               .intro = Tr::tr("It stops working at once, and for good."),
                                               .about = {"merchant", "starts", "created_at"},
                                               .path = "/merchants/{merchant}/keys/{key_id}/revoke",
                                               .done = Tr::tr("Revoked.")})}};
    return new ListWithDetail(desk, std::move(list), new ListsDetail(desk, {"merchant"}, {{wordFor("keys"), keys}}));
}

Page* webhooksPage(Desk& desk) {
    return new ListPage(
        desk, {.report = "webhooks",
               .whenEmpty = Tr::tr("No merchant has a webhook. An admin sets one under Administration."),
               .actions = {webhookAction(desk),
                           actionFor(desk, {.verb = Tr::tr("Remove the webhook"),
                                            .need = Need::Administer,
                                            .about = {"merchant", "url"},
                                            .path = "/merchants/{merchant}/webhook",
                                            .fixed = [](const Record& /*row*/) { return QJsonObject{{"url", ""}}; },
                                            .done = Tr::tr("Saved.")})}});
}

} // namespace counterfoil::gui
