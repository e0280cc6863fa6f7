#include "core/model/kinds.h"
#include "core/model/stored_request.h"
#include "core/model/wire.h"
#include "core/office/payments/order_payments.h"
#include "core/office/payments/payments.h"
#include "core/reports/order_parts.h"
#include "core/rules/engine/content.h"
#include "core/rules/engine/repeat.h"
#include "core/rules/staff/correction.h"
#include "core/store/ledger/attempts.h"
#include "core/store/ledger/kept_messages.h"
#include "core/store/ledger/vouchers.h"
#include "server/api/answers.h"
#include "server/api/staff_api.h"
#include "server/api/staff_views.h"

namespace counterfoil::api {
namespace {

json::object showAttemptSummary(const Attempt& attempt) {
    json::object shown{{"id", attempt.id},
                       {"merchant", attempt.merchantCode.value},
                       {"order_no", attempt.key.name.value},
                       {"kind", attempt.kind},
                       {"outcome", attempt.outcome},
                       {"code", attempt.code},
                       {"count", attempt.count},
                       {"currency", attempt.currency.code()},
                       {"amount", attempt.amount.minor()},
                       {"first_at", formatInstant(attempt.firstAt)},
                       {"last_at", formatInstant(attempt.lastAt)}};
    putMessage(shown, "caller", attempt.caller);
    putMessage(shown, "detail", attempt.detail);
    return shown;
}

json::object showStanding(Standing standing, const store::KeptMessages& kept) {
    kept.restore(standing);
    json::object shown = toJson(standing);
    if (!standing.reason.empty()) {
        putMessage(shown, "reason", standing.reason);
    }
    if (standing.exception) {
        putMessage(shown.at("exception").as_object(), "detail", standing.exception->detail);
    }
    return shown;
}

void addPosting(json::object& shown, const Posting& posting) {
    shown["entries"] = arrayOf(posting.lines, [](const Line& line) {
        json::object entry = showLine(line);
        entry["balance_after"] = line.after.minor();
        return entry;
    });
    shown["holds"] = arrayOf(posting.holds, [](const Line& hold) {
        return json::object{
            {"account", hold.name.value}, {"change", hold.change.minor()}, {"held_after", hold.after.minor()}};
    });
    shown["moves"] = arrayOf(posting.moves, [](const StockMove& move) {
        return json::object{{"sku", move.sku.value},
                            {"on_hand_change", move.onHandChange},
                            {"reserved_change", move.reservedChange},
                            {"on_hand_after", move.after.onHand},
                            {"reserved_after", move.after.reserved},
                            {"version_before", move.before().version},
                            {"version_after", move.after.version}};
    });
    shown["numbers"] = json::array(posting.numbers.begin(), posting.numbers.end());
    shown["details"] = toJson(posting.details);
}

void addLinks(json::object& shown, store::Snapshot& snapshot, const Voucher& voucher, const Posting& posting) {
    if (posting.ref) {
        shown["ref"] = showSummary(office::requireVoucher(snapshot.db, posting.ref->seq));
    }
    const auto referrers =
        store::listVouchers(snapshot.db, voucher.key.merchant, {.ref = voucher.key.name}, store::Raw::Without);
    shown["referrers"] = arrayOf(referrers.rows, showSummary);
    shown["more_referrers"] = referrers.next.has_value();
    const auto [order, payments] = office::orderPaymentsBehind(snapshot.db, voucher);
    if (order) {
        shown["order"] = showSummary(*order);
    }
    shown["payments"] = payments;
    const auto attempts =
        store::listAttempts(snapshot.db, snapshot.book.zone, voucher.key.merchant, {.orderNo = voucher.key.name});
    shown["attempts"] = arrayOf(attempts.rows, showAttemptSummary);
}

json::object voucherDetail(const StaffCall& call, store::Snapshot& snapshot) {
    const Voucher voucher = office::requireVoucher(snapshot.db, call.id<Seq>());
    const Posting posting = decodePosting(voucher.posting);
    const store::KeptMessages kept(snapshot.db, {voucher.seq});
    json::object shown = showSummary(voucher);
    putMessage(shown, "memo", kept.memo(voucher.seq, voucher.memo));
    shown["hash"] = toHex(voucher.hash);
    shown["request"] = voucher.request;
    // A provider may write in another encoding, and JSON must be UTF-8.
    putMessage(shown, "evidence", kept.evidence(voucher.seq, QString::fromStdString(voucher.evidence).toStdString()));
    shown["standing"] = showStanding(store::standingOf(snapshot.db, voucher.seq), kept);
    shown["reversible"] =
        rules::isCorrectable(voucher, posting, [&](Seq seq) { return store::standingOf(snapshot.db, seq); });
    if (office::isStaffNumber(voucher.key.name)) {
        const StoredRequest request = storedRequestOf(voucher);
        if (!request.maker.empty()) {
            shown["maker"] = request.maker;
        }
        if (!request.approver.empty()) {
            shown["approver"] = request.approver;
        }
    }
    addPosting(shown, posting);
    if (const Message parts = reports::partsInWords(voucher, posting, snapshot.book.zone); !parts.empty()) {
        putMessage(shown, "parts", parts);
    }
    if (voucher.kind == kinds::manual) {
        addPapers(shown, "entries", json::parse(voucher.request).as_object());
    }
    addLinks(shown, snapshot, voucher, posting);
    return shown;
}

json::object attemptDetail(const StaffCall& call, store::Snapshot& snapshot) {
    const Attempt attempt = store::requireAttempt(snapshot.db, call.id<std::int64_t>());
    json::object shown = showAttemptSummary(attempt);
    shown["request"] = attempt.request;
    if (!attempt.problem.empty()) {
        shown["problem"] = json::parse(attempt.problem);
    }
    std::vector<std::string> differences;
    if (const auto original = store::findVoucher(snapshot.db, attempt.key)) {
        json::object beside = showSummary(*original);
        beside["request"] = original->request;
        shown["original"] = std::move(beside);
        if (!attempt.request.empty()) {
            differences = rules::differences(rules::contentOf(original->request), rules::contentOf(attempt.request));
        }
    }
    shown["differences"] = json::array(differences.begin(), differences.end());
    return shown;
}

} // namespace

void addStaffVoucherRoutes(StaffApi& api) {
    api.view("/vouchers/{seq}", Permission::Read, voucherDetail);
    api.view("/attempts/{id}", Permission::Read, attemptDetail);
}

} // namespace counterfoil::api
