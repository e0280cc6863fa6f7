#include "core/imports/intake.h"
#include "core/store/ledger/merchants.h"
#include "core/store/staff/imports.h"
#include "server/api/answers.h"
#include "server/api/import_options.h"
#include "server/api/merchant_api.h"

namespace counterfoil::api {
namespace {

JobId importIn(const MerchantCall& call) {
    const auto id = parseInteger(call.arguments.at(0));
    if (!id) {
        throw Failure(Code::NotFound, "There is no import " + quote(call.arguments.at(0)) + ".");
    }
    return JobId(*id);
}

http::Response postImport(MerchantCall& call) {
    ImportOrder order = importOrderIn(call.request, {"name"});
    order.owner = call.caller.merchant;
    order.fileName = call.request.query["name"];
    order.startedBy = call.caller.label;
    order.key = call.caller.key;
    if (order.type == ImportType::OpeningBalances) {
        throw Failure(Code::Forbidden, "Only the platform's staff can import opening balances.");
    }
    order.merchant = call.book.withConnection(
        [&](store::Connection& db) { return store::findMerchant(db, call.caller.merchant).value().code; });

    const Import import = imports::acceptImport(call.book, order, call.request.body);
    http::Response response = jsonResponse(toJson(import), 202);
    response.headers.emplace_back("Location", "/v1/imports/" + std::to_string(import.job.id.value));
    return response;
}

http::Response getImports(const MerchantCall& call, store::Snapshot& snapshot) {
    const auto list = [&](const Filter& page) { return store::listImports(snapshot.db, call.caller.merchant, page); };
    return listResponse(listFilter(call.request, {"state"}), list,
                        [](const Import& import) { return json::serialize(toJson(import)); });
}

http::Response getImport(const MerchantCall& call, store::Snapshot& snapshot) {
    allowParameters(call.request, {});
    return jsonResponse(toJson(store::requireImport(snapshot.db, call.caller.merchant, importIn(call))));
}

http::Response getImportErrors(const MerchantCall& call, store::Snapshot& snapshot) {
    const Import import = store::requireImport(snapshot.db, call.caller.merchant, importIn(call));
    const auto list = [&](const Filter& page) { return store::listBadRows(snapshot.db, import.job.id, page); };
    return listResponse(listFilter(call.request), list, [](const BadRow& row) { return json::serialize(toJson(row)); });
}

http::Response postImportCancel(MerchantCall& call) {
    allowParameters(call.request, {});
    // The cancel waits for a chunk that is committing, so the counts in the answer are final.
    return jsonResponse(toJson(call.book.withConnection(
        [&](store::Connection& db) { return imports::cancelImport(db, call.caller.merchant, importIn(call)); })));
}

} // namespace

void addImportRoutes(MerchantApi& api) {
    api.slow("POST", "/v1/imports", api.workers(), postImport, maxImportBytes);
    api.read("/v1/imports", getImports);
    api.read("/v1/imports/{id}", getImport);
    api.read("/v1/imports/{id}/errors", getImportErrors);
    api.slow("POST", "/v1/imports/{id}/cancel", api.workers(), postImportCancel);
}

} // namespace counterfoil::api
