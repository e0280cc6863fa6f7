#include "core/model/stored_request.h"

#include "core/model/kinds.h"

namespace counterfoil {

StoredRequest storedRequestOf(const Voucher& voucher) {
    const json::value document = json::parse(voucher.request);
    const json::object& request = document.as_object();
    // No merchant's request can have these members.
    const auto person = [&](std::string_view role) { return request.contains(role) ? stringOf(request.at(role)) : ""; };
    StoredRequest stored{.maker = person("maker"), .approver = person("approver")};
    if (voucher.kind == kinds::manual) {
        stored.lineSummaries = lineSummariesIn(request);
        stored.attachments = attachmentsIn(request);
    } else if (voucher.kind == kinds::channelFees) {
        stored.fees = Money(request.at("amount").as_int64());
    } else if (voucher.kind == kinds::adjustment && request.contains("metadata")) {
        stored.counted = request.at("metadata").at("counted").as_int64();
    } else if (voucher.kind == kinds::restore) {
        stored.backupMadeAt = parseInstant(request.at("backup_made_at").as_string());
    } else if (voucher.kind == kinds::setting) {
        stored.setting = {stringOf(request.at("setting")), stringOf(request.at("subject")), request.at("value"),
                          person("by")};
    }
    return stored;
}

} // namespace counterfoil
