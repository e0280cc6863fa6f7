#include "core/office/payouts/bank_details.h"
#include "core/office/payouts/paying_account.h"
#include "core/office/payouts/schedules.h"
#include "core/office/proposals/types.h"
#include "core/store/ledger/merchants.h"
#include "core/store/payouts/bank_details.h"
#include "core/store/payouts/schedules.h"
#include "core/values/mention.h"

// Where and when money leaves for the bank.
namespace counterfoil::office {
namespace {

constexpr std::size_t mostTypedBytes = 1000;

std::optional<std::string> typedTerm(const Planning& planning, std::string_view name) {
    const auto term = planning.terms.optional(name);
    return term ? std::optional(term->text(mostTypedBytes)) : std::nullopt;
}

Plan planBankDetails(const Planning& planning, const NamedAccount& account, const TypedBankDetails& typed) {
    const BankDetails after = sealBankDetails(planning.db, planning.key, account, typed);
    const AccountKey owner = account.key(planning.db);
    const BankDetails before = store::findBankDetails(planning.db, owner).value_or(BankDetails());
    // Two numbers can end alike.
    const bool hiddenChange = before.masked == after.masked &&
                              unsealNumber(planning.key, owner, before) != unsealNumber(planning.key, owner, after);
    Plan plan{.subject = subjectOf("bank_details", account.label()),
              .state = json::string(toHex(before.sealed)),
              .about = Message::verbatim(after.shown()),
              .merchant = account.merchant.value_or(MerchantCode()),
              .act = [account, after](const Deed& deed) {
                  setBankDetails(deed, account, after);
                  return Done();
              }};
    plan.changes = {
        account.merchant
            ? ProposedChange{Message::of("Payee's name"), Message::verbatim(before.holder),
                             Message::verbatim(after.holder)}
            : ProposedChange{Message::of("Paying account"), mention(Nameable::Kind::Account, account.name.value),
                             mention(Nameable::Kind::Account, account.name.value)},
        {Message::of("Account number"), Message::verbatim(before.masked),
         hiddenChange ? Message::of("%1, but another number", after.masked) : Message::verbatim(after.masked)},
        {Message::of("Bank code"), Message::verbatim(before.bank), Message::verbatim(after.bank)}};
    return plan;
}

Plan planPayee(const Planning& planning) {
    return planBankDetails(
        planning, payeeAccountOf(planning.named<MerchantCode>("merchant")),
        {typedTerm(planning, "payee_name"), typedTerm(planning, "payee_account"), typedTerm(planning, "payee_bank")});
}

Plan planBankAccount(const Planning& planning) {
    return planBankDetails(planning, {std::nullopt, planning.named<AccountName>("account")},
                           {.number = typedTerm(planning, "bank_number"), .bank = typedTerm(planning, "bank_code")});
}

Plan planSchedule(const Planning& planning) {
    const Merchant merchant = store::requireMerchant(planning.db, planning.named<MerchantCode>("merchant"));
    const SettlementTerms before = store::settlementsOf(planning.db, {merchant}).at(merchant.id).schedule.terms;
    const auto moneyOr = [&](std::string_view name, Money otherwise) {
        const auto term = planning.terms.optional(name);
        return term ? Money(term->integer(0, maxExact)) : otherwise;
    };
    const SettlementTerms after{parseSettlePeriod(planning.terms.required("settle").name()),
                                moneyOr("minimum", before.minimum), moneyOr("keep", before.keep)};
    const auto period = [](const SettlementTerms& terms) { return Message::word(Word(wordOf(terms.period))); };
    const auto money = [&](Money amount) { return Message::verbatim(formatMoney(amount, planning.book.currency)); };
    return {.subject = subjectOf("schedule", merchant.code.value),
            .state = json::array{wordOf(before.period), before.minimum.minor(), before.keep.minor()},
            .about = period(after),
            .merchant = merchant.code,
            .changes = {{Message::of("Settlement period"), period(before), period(after)},
                        {Message::of("Smallest payout"), money(before.minimum), money(after.minimum)},
                        {Message::of("Reserve kept"), money(before.keep), money(after.keep)}},
            .act = [code = merchant.code, after](const Deed& deed) {
                setSettlement(deed, code, {after.period, after.minimum, after.keep});
                return Done();
            }};
}

Message sheetColumnInWords(const std::vector<SheetColumn>& columns, std::size_t at) {
    if (at >= columns.size()) {
        return {};
    }
    const auto& [heading, field, text] = columns[at];
    return field == SheetField::Text ? Message::of("%1: always %2", heading, quote(text))
                                     : Message::of("%1: %2", heading, Word(wordOf(field)));
}

/// A fixed text can stand where the bank expects an account, so a sheet can send money elsewhere.
Plan planBankSheet(const Planning& planning) {
    const AccountName account =
        requirePayingAccount(planning.db, planning.book, planning.named<AccountName>("account")).key.name;
    BankSheet after{parseSheetFile(planning.terms.required("file").name())};
    for (const input::Field& element : planning.terms.required("columns").array(1, maxSheetColumns)) {
        input::Members column = element.object();
        const auto text = column.optional("text");
        after.columns.push_back({column.required("heading").text(mostTypedBytes),
                                 parseSheetField(column.required("field").name()),
                                 text ? text->text(mostTypedBytes) : ""});
        column.finish();
    }
    const auto stored = store::findBankSheet(planning.db, account);
    const BankSheet before = stored.value_or(BankSheet());
    Plan plan{.subject = subjectOf("bank_sheet", account.value),
              .state = toJson(before),
              .about = mention(Nameable::Kind::Account, account.value),
              .changes = {{Message::of("Type of file"), stored ? Message::word(Word(wordOf(before.file))) : Message(),
                           Message::word(Word(wordOf(after.file)))}},
              .act = [account, after](const Deed& deed) {
                  setBankSheet(deed, account, after);
                  return Done();
              }};
    const std::size_t width = std::max(before.columns.size(), after.columns.size());
    plan.changes.reserve(width + 1);
    for (std::size_t at = 0; at < width; ++at) {
        plan.changes.push_back({Message::of("Column %1", at + 1), sheetColumnInWords(before.columns, at),
                                sheetColumnInWords(after.columns, at)});
    }
    return plan;
}

} // namespace

extern const ProposalType payeeProposal{"payee", Permission::Prepare, planPayee, ProposalType::Terms::Sealed};
extern const ProposalType bankAccountProposal{"bank_account", Permission::Prepare, planBankAccount,
                                              ProposalType::Terms::Sealed};
extern const ProposalType scheduleProposal{"schedule", Permission::Prepare, planSchedule};
extern const ProposalType bankSheetProposal{"bank_sheet", Permission::Prepare, planBankSheet};

} // namespace counterfoil::office
