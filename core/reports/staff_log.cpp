#include "core/store/staff/staff_log.h"
#include "core/model/json.h"
#include "core/model/shown_url.h"
#include "core/reports/report.h"
#include "core/values/mention.h"

namespace counterfoil::reports {
namespace {

/// Older entries hold a webhook's path, and the log is never edited.
std::string shownDetails(const store::StaffLogEntry& entry) {
    if (entry.action != "webhook_set") {
        return entry.details;
    }
    json::value details = json::parse(entry.details);
    details.at("url") = shownUrl(stringOf(details.at("url")));
    return json::serialize(details);
}

/// The log holds a bare code, and the action tells of what.
Cell subjectOfEntry(const store::StaffLogEntry& entry) {
    using enum Nameable::Kind;
    static const std::map<std::string_view, Nameable::Kind> kinds{
        {"account_added", Account},
        {"account_changed", Account},
        {"bank_account_changed", Account},
        {"bank_sheet_changed", Account},
        {"fee_changed", Merchant},
        {"key_issued", Merchant},
        {"key_revoked", Merchant},
        {"merchant_added", Merchant},
        {"password_changed", User},
        {"password_reset", User},
        {"password_set", User},
        {"payee_changed", Merchant},
        {"payee_removed", Merchant},
        {"role_changed", User},
        {"schedule_changed", Merchant},
        {"second_factor_added", User},
        {"second_factor_failed", User},
        {"second_factor_removed", User},
        {"session_revoked", User},
        {"sign_in_failed", User},
        {"signed_in", User},
        {"signed_out", User},
        {"terms_changed", Merchant},
        {"user_added", User},
        {"user_disabled", User},
        {"user_enabled", User},
        {"webhook_removed", Merchant},
        {"webhook_set", Merchant},
    };
    const std::string code = entry.subject.english();
    if (code.empty() || !entry.subject.isVerbatim()) {
        return cellOf(entry.subject);
    }
    if (entry.action == "name_changed") {
        return mention(parseNameableKind(stringOf(json::parse(entry.details).at("kind"))), code);
    }
    if (entry.action == "frozen" || entry.action == "unfrozen") {
        return mentionMerchantOrAccount(code);
    }
    const auto kind = kinds.find(entry.action);
    return kind == kinds.end() ? Cell(code) : Cell(mention(kind->second, code));
}

Column detailsColumn() {
    using namespace column;
    return {.name = "details",
            .shown = Shown::Details,
            .members = {amount("amount"),
                        amount("fees_accrued"),
                        amount("fees_waiting"),
                        amount("suspense"),
                        account("account"),
                        amount("minimum"),
                        amount("keep"),
                        amount("fee_fixed"),
                        voucherKey("order_no"),
                        inSense("settle", word("settle")),
                        limit("overdraft"),
                        basisPoints("fee_bps"),
                        change("change"),
                        serial("id"),
                        serial("key_id"),
                        serial("seq"),
                        serial("version"),
                        merchant("merchant"),
                        user("reconciled_by"),
                        instant("reconciled_at"),
                        word("format"),
                        word("kind"),
                        word("layout"),
                        word("report"),
                        word("role"),
                        word("state"),
                        word("type"),
                        word("was"),
                        inSense("proposals", word("proposed"))}};
}

store::Page<Row> staffLogPage(store::Snapshot& snapshot, const Filter& filter) {
    return rowsOf(store::listStaffLog(snapshot.db, snapshot.book.zone, filter), [](const store::StaffLogEntry& entry) {
        return Row{entry.id, entry.at, entry.actor, entry.action, subjectOfEntry(entry), shownDetails(entry)};
    });
}

} // namespace

extern const Report staffLogReport{"staff-log",
                                   "Staff log",
                                   Permission::Audit,
                                   {"from", "to", "merchant", "kind", "search", "descending"},
                                   {column::sortable(column::identifying(column::serial("id"))), column::instant("at"),
                                    column::user("actor"), column::toned("action"), column::id("subject"),
                                    detailsColumn()},
                                   staffLogPage};

} // namespace counterfoil::reports
