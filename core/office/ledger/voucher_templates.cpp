#include "core/office/ledger/voucher_templates.h"

#include "core/office/ledger/accounts.h"
#include "core/rules/engine/source.h"
#include "core/store/ledger/accounts.h"
#include "core/store/staff/voucher_templates.h"
#include "core/values/voucher_limits.h"

namespace counterfoil::office {
namespace {

constexpr std::size_t maxVoucherTemplates = 500;
constexpr std::size_t maxTemplateNameBytes = 200;
constexpr std::size_t maxTemplateLines = 200;

void checkTemplateLine(const Deed& deed, const std::optional<MerchantCode>& merchant, const input::Field& field) {
    input::Members line = field.object();
    const auto ofPlatform = line.optional("platform");
    const NamedAccount named{.merchant = ofPlatform && ofPlatform->boolean() ? std::nullopt : merchant,
                             .name = line.required("account").name<AccountName>()};
    const auto debit = line.optional("debit");
    const auto credit = line.optional("credit");
    if (debit && credit) {
        field.reject(Message::of("must have either a debit or a credit"));
    }
    if (debit || credit) {
        (debit ? debit : credit)->amount();
    }
    if (const auto summary = line.optional("summary")) {
        summary->text(maxLineSummaryBytes);
    }
    line.finish();
    store::requireAccount(deed.db(), named.key(deed.db()));
}

json::object templateContentIn(const Deed& deed, input::Members& members) {
    json::object content;
    std::optional<MerchantCode> merchant;
    if (const auto code = members.optional("merchant"); code && code->value() != "") {
        merchant = code->name<MerchantCode>();
        content["merchant"] = merchant->value;
    }
    const auto currency = members.optional("currency");
    content["currency"] = (currency ? currency->currency() : deed.group.book().currency).code();
    if (const auto memo = members.optional("memo")) {
        content["memo"] = memo->text(rules::maxMemoBytes);
    }
    const input::Field lines = members.required("lines");
    for (const input::Field& line : lines.array(1, maxTemplateLines)) {
        checkTemplateLine(deed, merchant, line);
    }
    content["lines"] = lines.value();
    return content;
}

} // namespace

VoucherTemplate saveVoucherTemplate(const Deed& deed, input::Members& members) {
    deed.actor.require(Permission::Prepare);
    const std::string typed = members.required("name").text(maxTemplateNameBytes);
    VoucherTemplate saved{.name = QString::fromStdString(typed).simplified().toStdString(),
                          .content = templateContentIn(deed, members),
                          .savedBy = deed.actor.name,
                          .savedAt = deed.group.now()};
    requireText(Message::of("A template's name"), saved.name);
    const auto replace = members.optional("replace");
    const bool mayReplace = replace && replace->boolean();
    const std::vector<VoucherTemplate> others = store::listVoucherTemplates(deed.db());
    const bool taken = std::ranges::count(others, saved.name, &VoucherTemplate::name) > 0;
    if (taken && !mayReplace) {
        throw Failure(Code::AlreadyExists, Message::of("There is a template %1 already.", quote(saved.name)));
    }
    if (!taken && others.size() >= maxVoucherTemplates) {
        throw Failure(Code::TooLarge,
                      Message::of("A book may have %1 templates. Delete one first.", maxVoucherTemplates));
    }
    saved.id = store::saveVoucherTemplate(deed.db(), saved);
    deed.log("template_saved", saved.name);
    return saved;
}

VoucherTemplate deleteVoucherTemplate(const Deed& deed, TemplateId id) {
    deed.actor.require(Permission::Prepare);
    VoucherTemplate deleted = store::requireVoucherTemplate(deed.db(), id);
    store::deleteVoucherTemplate(deed.db(), id);
    deed.log("template_deleted", deleted.name);
    return deleted;
}

} // namespace counterfoil::office
