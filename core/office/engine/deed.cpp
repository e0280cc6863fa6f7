#include "core/office/engine/deed.h"

#include "core/store/staff/staff_log.h"
#include "core/store/staff/users.h"
#include "core/values/message.h"

#include "core/model/kinds.h"
#include "core/values/mention.h"
#include <QString>

namespace counterfoil::office {
namespace {

/// The word that its voucher's request holds, and its name in the memo.
std::pair<std::string_view, Message> namesOf(Setting setting) {
    switch (setting) {
    case Setting::Fee:
        return {"fee_bps", Message::of("fee_bps")};
    case Setting::FeeFixed:
        return {"fee_fixed", Message::of("fee_fixed")};
    case Setting::MaySplit:
        return {"may_split", Message::of("may_split")};
    case Setting::Delay:
        return {"delay_days", Message::of("delay_days")};
    case Setting::Channels:
        return {"channels", Message::of("channels")};
    case Setting::ChannelState:
        return {"channel_state", Message::of("channel_state")};
    case Setting::Overdraft:
        return {"overdraft", Message::of("overdraft")};
    case Setting::Frozen:
        return {"frozen", Message::of("frozen")};
    case Setting::Role:
        return {"role", Message::of("role")};
    case Setting::UserState:
        return {"user_state", Message::of("user_state")};
    case Setting::Password:
        return {"password", Message::of("password")};
    case Setting::Approval:
        return {"approval", Message::of("approval")};
    case Setting::Name:
        return {"name", Message::of("name")};
    case Setting::Payee:
        return {"payee", Message::of("payee")};
    case Setting::BankAccount:
        return {"bank_account", Message::of("bank_account")};
    case Setting::BankSheet:
        return {"bank_sheet", Message::of("bank_sheet")};
    case Setting::Settle:
        return {"settle", Message::of("settle")};
    case Setting::Minimum:
        return {"minimum", Message::of("minimum")};
    case Setting::Keep:
        return {"keep", Message::of("keep")};
    case Setting::PayoutRun:
        return {"state", Message::of("state")};
    }
    throw std::logic_error("There is no such setting.");
}

Message subjectOfSetting(Setting setting, std::string_view code) {
    if (setting == Setting::Role || setting == Setting::UserState || setting == Setting::Password) {
        return mention(Nameable::Kind::User, code);
    }
    if (setting == Setting::BankAccount || setting == Setting::BankSheet) {
        return mention(Nameable::Kind::Account, code);
    }
    return mentionMerchantOrAccount(code);
}

/// In English it is the value's JSON.
Message wordedValue(Setting setting, const json::value& value) {
    if (setting == Setting::Password) {
        const Message mark = Message::verbatim("\"");
        return Message::list({mark, Message::of("reset"), mark}, "");
    }
    const std::string spelt = json::serialize(value);
    if (setting == Setting::Approval) {
        return Message::word(Word("approved", spelt));
    }
    if (setting == Setting::Channels) {
        return value == "" ? Message::word(Word("all_channels", spelt)) : Message::verbatim(spelt);
    }
    if (value.is_bool()) {
        return Message::word(Word(value.get_bool() ? "yes" : "no", spelt));
    }
    const bool typed = setting == Setting::Name || setting == Setting::Payee || setting == Setting::BankAccount ||
                       setting == Setting::BankSheet;
    return value.is_string() && !typed ? Message::word(Word(stringOf(value), spelt)) : Message::verbatim(spelt);
}

} // namespace

void Deed::requireApproved(Permission permission) const {
    actor.require(permission);
    if (approver == nullptr && actor.role != Role::Operator) {
        throw Failure(Code::Forbidden, Message::of("This takes a proposal, and a second person to approve it."));
    }
}

void Deed::log(std::string action, std::string_view subject, const json::object& details) const {
    store::appendStaffLog(db(), {.at = group.now(),
                                 .actor = actor.name,
                                 .action = std::move(action),
                                 .subject = Message::verbatim(subject),
                                 .details = details.empty() ? "" : json::serialize(details)});
}

void Deed::recordSetting(Setting setting, const Message& subject, const json::value& value) const {
    const VoucherKey key{platform, OrderNo("setting/" + std::to_string(group.head().lastSeq.value + 1))};
    const auto [word, name] = namesOf(setting);
    json::object members{{"by", actor.name}, {"setting", word}, {"subject", subject.english()}, {"value", value}};
    if (approver != nullptr) {
        members.insert({{"maker", actor.name}, {"approver", approver->name}});
    }
    const Message memo = Message::of("%1 of %2 set to %3", name, subject, wordedValue(setting, value));
    group.post(rules::platformRequest(key, kinds::setting, members, memo), {.label = actor.name}).require();
}

void Deed::recordSetting(Setting setting, std::string_view subject, const json::value& value) const {
    recordSetting(setting, subjectOfSetting(setting, subject), value);
}

Actor actorNow(store::Connection& db, const Actor& actor) {
    if (actor.role == Role::Operator) {
        return actor;
    }
    const auto user = store::findUser(db, UserName(actor.name));
    if (!user || user->disabled) {
        throw Failure(Code::Forbidden, Message::of("The user %1 has been disabled.", quote(actor.name)));
    }
    return {actor.name, parseRole(user->role)};
}

void requireName(const Message& what, std::string_view text) {
    if (!isName(text)) {
        throw Failure(Code::InvalidRequest, Message::of("%1 must be %2, not %3.", what, nameRule, quote(text)));
    }
}

void requireText(const Message& what, const std::string& text) {
    if (QString::fromStdString(text).trimmed().isEmpty()) {
        throw Failure(Code::InvalidRequest, Message::of("%1 must say why this is done.", what));
    }
}

} // namespace counterfoil::office
