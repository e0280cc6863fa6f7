#include "core/office/payouts/bank_details.h"
#include "core/office/payouts/paying_account.h"
#include "core/office/payouts/run_file.h"
#include "core/office/payouts/runs.h"
#include "core/office/payouts/showing.h"
#include "core/office/proposals/proposing.h"
#include "core/store/payouts/bank_details.h"
#include "server/api/answer_names.h"
#include "server/api/answers.h"
#include "server/api/staff_api.h"
#include "server/api/staff_views.h"

namespace counterfoil::api {
namespace {

constexpr std::size_t mostGatheredShown = 1000;

/// Codes with commas between them, which no code can hold.
std::vector<MerchantCode> merchantsListedIn(const std::string& text) {
    std::vector<MerchantCode> codes;
    std::ranges::transform(QString::fromStdString(text).split(',', Qt::SkipEmptyParts), std::back_inserter(codes),
                           [](const QString& code) { return MerchantCode(code.trimmed().toStdString()); });
    return codes;
}

http::Response getGathering(const StaffCall& call, const office::SealingKey& key) {
    allowParameters(call.request, {"account", "except"});
    Parameters query = call.request.query;
    office::RunChoice choice{.except = merchantsListedIn(query["except"])};
    if (query.contains("account")) {
        choice.account = AccountName(query["account"]);
    }
    return call.book.read([&](store::Snapshot& snapshot) {
        json::object shown = office::showGathering(office::gatherPayouts(snapshot.db, snapshot.book, key, choice),
                                                   snapshot.book.currency, mostGatheredShown);
        shown["through"] = snapshot.head.lastSeq.value;
        if (call.request.header("With-Names") == "true") {
            addNames(snapshot.db, call.actor, shown);
        }
        return jsonResponse(shown);
    });
}

/// The payouts are chosen before the head is locked, and the proposal then looks at each again.
StaffApi::Act postRun(const FormCall& call, const office::SealingKey& key) {
    const office::RunChoice choice = readBody(call.request, [](input::Members& body) {
        office::RunChoice read{.except = merchantsListedIn(textIn(body, "except"))};
        if (const auto account = body.optional("account")) {
            read.account = account->name<AccountName>();
        }
        if (const auto through = body.optional("through")) {
            read.through = Seq(through->integer(0, maxExact));
        }
        return read;
    });
    const office::Gathering gathering = call.book.read(
        [&](store::Snapshot& snapshot) { return office::gatherPayouts(snapshot.db, snapshot.book, key, choice); });
    json::object terms{
        {"account", gathering.run.account.value},
        {"payouts", arrayOf(gathering.payouts, [](const BankPayout& payout) { return payout.seq.value; })}};
    return [&key, terms = std::move(terms)](const office::Deed& deed) {
        return jsonResponse(office::submit(deed, office::payoutRunProposal, terms, key));
    };
}

json::object postRunCancel(const FormCall& call, const office::Deed& deed, input::Members& /*body*/) {
    return office::showRun(office::cancelRun(deed, call.id<RunId>()), deed.group.book().currency);
}

json::object postRunSave(const FormCall& call, const office::Deed& deed, input::Members& body,
                         const office::SealingKey& key) {
    const RunFormat format = office::parseRunFormat(body.required("format").name());
    const auto known = body.optional("saves");
    return {{"save",
             office::noteSave(deed, key, call.id<RunId>(), format, known ? known->integer(0, maxExact) : 0).number}};
}

http::Response getRunFile(const StaffCall& call, const office::SealingKey& key) {
    allowParameters(call.request, {});
    return {.body = office::runFile(call.book, call.actor, key, call.id<RunId>(), call.id<std::int64_t>(1)),
            .contentType = "application/octet-stream"};
}

json::object postPayeeRemoval(const FormCall& call, const office::Deed& deed, input::Members& /*body*/) {
    office::removePayee(deed, call.named<MerchantCode>());
    return {};
}

json::object showBankSheet(const StaffCall& call, store::Snapshot& snapshot) {
    const Account account = office::requirePayingAccount(snapshot.db, snapshot.book, call.named<AccountName>());
    return toJson(store::findBankSheet(snapshot.db, account.key.name).value_or(BankSheet()));
}

} // namespace

void addStaffPayoutRoutes(StaffApi& api) {
    const office::SealingKey& key = api.key();
    api.proposal("/merchants/{merchant}/payee", office::payeeProposal);
    api.form("/merchants/{merchant}/payee/remove", Permission::Approve, Effect::AtOnce, postPayeeRemoval);
    api.proposal("/merchants/{merchant}/schedule", office::scheduleProposal);
    api.proposal("/paying-accounts/{account}", office::bankAccountProposal);
    api.view("/paying-accounts/{account}/sheet", Permission::Read, showBankSheet);
    api.proposal("/paying-accounts/{account}/sheet", office::bankSheetProposal);

    api.proposal("/payouts/{seq}/confirm", office::payoutPaidProposal);
    api.proposal("/payouts/{seq}/fail", office::payoutFailedProposal);
    api.proposal("/payouts/{seq}/return", office::payoutReturnedProposal);

    api.read("/payout-runs/gathering", Permission::Read,
             [&key](const StaffCall& call) { return getGathering(call, key); });
    api.preparedForm("/payout-runs", Permission::Prepare, Effect::Proposes,
                     [&key](const FormCall& call) { return postRun(call, key); });
    api.proposal("/payout-runs/resume", office::payoutResumptionProposal);
    api.form("/payout-runs/{id}/cancel", Permission::Prepare, Effect::AtOnce, postRunCancel);
    api.form("/payout-runs/{id}/saves", Permission::Prepare, Effect::AtOnce,
             [&key](const FormCall& call, const office::Deed& deed, input::Members& body) {
                 return postRunSave(call, deed, body, key);
             });
    api.read("/payout-runs/{id}/saves/{save}", Permission::Prepare,
             [&key](const StaffCall& call) { return getRunFile(call, key); });
    api.proposal("/payout-runs/{id}/confirm", office::runPaidProposal);
    api.proposal("/payout-runs/{id}/fail", office::runFailedProposal);
}

} // namespace counterfoil::api
