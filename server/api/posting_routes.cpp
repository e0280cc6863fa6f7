#include "core/input/members.h"
#include "core/rules/engine/receipt.h"
#include "server/api/answers.h"
#include "server/api/merchant_api.h"

#include "core/model/kinds.h"
#include "core/model/wire.h"
#include <set>

namespace counterfoil::api {
namespace {

constexpr std::size_t maxBatchBytes = 8 * 1024 * 1024;

/// How a voucher that was accepted is answered.
struct Acceptance {
    int status;
    std::string (*receipt)(const Voucher&);
};

using Render = http::Response (*)(const std::vector<posting::Outcome>&, Acceptance);

bool isDryRun(const http::Request& request) {
    allowParameters(request, {"dry_run"});
    const auto given = request.query.find("dry_run");
    if (given != request.query.end() && given->second != "true" && given->second != "false") {
        throw Failure(Code::InvalidRequest, "The parameter \"dry_run\" must be true or false.");
    }
    return given != request.query.end() && given->second == "true";
}

void submitVouchers(MerchantCall& call, posting::Submission submission, Render render, int status = 201) {
    submission.dryRun = isDryRun(call.request);
    const auto accepted =
        submission.dryRun ? Acceptance{200, rules::dryRunReceiptOf} : Acceptance{status, rules::receiptOf};
    auto done = [reply = call.reply, render, accepted](const std::vector<posting::Outcome>& outcomes,
                                                       const std::exception_ptr& error) {
        http::Response response;
        try {
            response = error ? errorResponse(error) : render(outcomes, accepted);
        } catch (...) {
            response = errorResponse(std::current_exception());
        }
        reply(std::move(response));
    };
    call.book.submit(posting::changeFor(std::move(submission), std::move(done)));
}

http::Response singleResponse(const std::vector<posting::Outcome>& outcomes, Acceptance accepted) {
    const posting::Outcome& outcome = outcomes.front();
    if (outcome.problem) {
        return http::problemResponse(*outcome.problem);
    }
    http::Response response{.status = accepted.status, .body = accepted.receipt(*outcome.voucher)};
    if (outcome.replayed) {
        response.headers.emplace_back("Idempotent-Replayed", "true");
    }
    return response;
}

/// Joined as text: this is the hot path, and each receipt must keep its bytes.
http::Response batchResponse(const std::vector<posting::Outcome>& outcomes, Acceptance accepted) {
    std::string body = R"({"results":[)";
    for (const posting::Outcome& outcome : outcomes) {
        if (outcome.problem) {
            body += json::serialize(
                json::object{{"status", outcome.problem->code.status}, {"problem", toJson(*outcome.problem)}});
        } else {
            body.append(R"({"status":)").append(std::to_string(accepted.status));
            body += outcome.replayed ? R"(,"replayed":true,"voucher":)" : R"(,"replayed":false,"voucher":)";
            body.append(accepted.receipt(*outcome.voucher)).append("}");
        }
        body += ',';
    }
    body.back() = ']';
    return {.body = std::move(body) + '}'};
}

/// Each voucher keeps its own bytes as its raw request, and its own problem if it is malformed.
posting::Submission parseBatch(const MerchantCall& call) {
    posting::Submission submission{call.caller};
    std::vector<std::string_view> vouchers;
    std::set<std::string> seen;
    for (const auto& [name, text] : input::splitObject(call.request.body)) {
        const std::string pointer = input::pointerTo("", name);
        if (!seen.insert(name).second) {
            input::reject(pointer, Message::verbatim("is repeated"));
        } else if (name == "vouchers") {
            vouchers = input::splitArray(text, pointer);
        } else if (name != "atomic") {
            input::reject(pointer, Message::verbatim("is unknown"));
        } else if (text == "true" || text == "false" || text == "null") {
            submission.atomic = text == "true";
        } else {
            input::reject(pointer, Message::verbatim("must be true or false"));
        }
    }
    if (vouchers.empty() || vouchers.size() > posting::maxBatchVouchers) {
        input::reject("/vouchers", Message::verbatim("must be an array of 1 to " +
                                                     std::to_string(posting::maxBatchVouchers) + " vouchers"));
    }
    submission.requests.reserve(vouchers.size());
    for (const std::string_view text : vouchers) {
        try {
            submission.requests.emplace_back(rules::parseRequest(call.caller.merchant, std::string(text)));
        } catch (const Failure& malformed) {
            submission.requests.emplace_back(malformed.problem());
        }
    }
    return submission;
}

void submitOne(MerchantCall& call, rules::Request request, int status) {
    posting::Submission submission{call.caller};
    submission.requests.emplace_back(std::move(request));
    submitVouchers(call, std::move(submission), singleResponse, status);
}

void postVoucher(MerchantCall& call) {
    submitOne(call, rules::parseRequest(call.caller.merchant, std::move(call.request.body)), 201);
}

void postBatch(MerchantCall& call) {
    // Parsing batches only to refuse them would take the cores from the writer just when it is behind.
    call.book.requireRoom(call.caller.merchant, {posting::maxBatchVouchers, call.request.body.size()});
    submitVouchers(call, parseBatch(call), batchResponse);
}

void voidNumber(MerchantCall& call) {
    if (!call.request.body.empty() && call.request.body != "null") {
        input::Members(input::parseWithNulls(call.request.body)).finish();
    }
    submitOne(call, rules::platformRequest(call.named<OrderNo>(), kinds::voided), 200);
}

} // namespace

void addPostingRoutes(MerchantApi& api) {
    api.write("POST", "/v1/vouchers", postVoucher, rules::maxRequestBytes);
    api.write("POST", "/v1/batches", postBatch, maxBatchBytes);
    api.write("POST", "/v1/vouchers/{order_no}/void", voidNumber);
}

} // namespace counterfoil::api
