#include "core/office/deed.h"

#include "core/model/phrase.h"
#include "core/store/staff_log.h"
#include "core/store/users.h"

#include <QString>

namespace counterfoil::office {

void Deed::log(std::string action, std::string subject, const json::object& details) const {
    store::appendStaffLog(db(), {.at = group.now(),
                                 .actor = actor.name,
                                 .action = std::move(action),
                                 .subject = std::move(subject),
                                 .details = details.empty() ? "" : json::serialize(details)});
}

void Deed::recordSetting(std::string_view setting, std::string_view subject, const json::value& value) const {
    const VoucherKey key{platform, OrderNo("setting/" + std::to_string(group.head().lastSeq.value + 1))};
    const std::string memo = Phrase::of("%1 of %2 set to %3", setting, subject, json::serialize(value));
    const json::object members{
        {"by", actor.name}, {"setting", setting}, {"subject", subject}, {"value", value}, {"memo", memo}};
    group.post(rules::platformRequest(key, "setting", members), {.label = actor.name}).require();
}

Actor actorNow(store::Connection& db, const Actor& actor) {
    if (actor.role == Role::Operator) {
        return actor;
    }
    const auto user = store::findUser(db, UserName(actor.name));
    if (!user || user->disabled) {
        throw Failure(Code::Forbidden, Phrase::of("The user %1 has been disabled.", quote(actor.name)));
    }
    return {actor.name, parseRole(user->role)};
}

void requireName(std::string_view what, std::string_view text) {
    if (!isName(text)) {
        throw Failure(Code::InvalidRequest, Phrase::of("%1 must be %2, not %3.", what, nameRule, quote(text)));
    }
}

void requireText(std::string_view what, const std::string& text) {
    if (QString::fromStdString(text).trimmed().isEmpty()) {
        throw Failure(Code::InvalidRequest, Phrase::of("%1 must say why this is done.", what));
    }
}

} // namespace counterfoil::office
