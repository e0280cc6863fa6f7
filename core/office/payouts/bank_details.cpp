#include "core/office/payouts/bank_details.h"

#include "core/crypto/cipher.h"
#include "core/office/payouts/paying_account.h"
#include "core/store/ledger/accounts.h"
#include "core/store/payouts/bank_details.h"

namespace counterfoil::office {
namespace {

/// The holder is last, since it alone may hold a space.
std::string placeOfNumber(const AccountKey& account, const BankDetails& details) {
    return "bank-number " + std::to_string(account.merchant.value) + ' ' + account.name.value + ' ' + details.masked +
           ' ' + details.bank + ' ' + details.holder;
}

AccountKey requireBankable(store::Connection& db, const NamedAccount& named) {
    const Account account = store::requireAccount(db, named.key(db));
    if (named.merchant ? account.key != balanceAccountOf(account.key.merchant) : account.type != AccountType::Asset) {
        throw Failure(Code::InvalidRequest, Message::of("Only an asset of the platform's has a bank's number and "
                                                        "code. A merchant has a payee."));
    }
    return account.key;
}

} // namespace

NamedAccount payeeAccountOf(const MerchantCode& merchant) {
    return {merchant, balanceAccountOf(platform).name};
}

BankDetails sealBankDetails(store::Connection& db, const SealingKey& key, const NamedAccount& account,
                            const TypedBankDetails& typed) {
    const AccountKey owner = requireBankable(db, account);
    const auto stored = store::findBankDetails(db, owner);
    const auto storedNumber = stored ? unsealNumber(key, owner, *stored) : std::nullopt;
    if (!storedNumber && (!typed.number || !typed.bank || (account.merchant && !typed.holder))) {
        throw Failure(Code::InvalidRequest,
                      account.merchant ? Message::of("A new payee needs a name, an account and a bank.")
                                       : Message::of("A new bank account needs both its number and its bank's code."));
    }
    BankDetails details = stored.value_or(BankDetails());
    const std::string number = typed.number ? checkedBankNumber(*typed.number) : storedNumber.value_or("");
    details.masked = maskedNumber(number);
    if (typed.holder) {
        details.holder = checkedHolder(*typed.holder);
    }
    if (typed.bank) {
        details.bank = checkedBankCode(*typed.bank);
    }
    if (details.holder.find(number) != std::string::npos || details.bank == number) {
        throw Failure(Code::InvalidRequest,
                      Message::of("The account's number stands in the name or the bank too, which are not masked."));
    }
    if (!stored || number != storedNumber || details.shown() != stored->shown()) {
        details.sealed = crypto::seal(key.value, placeOfNumber(owner, details), number);
    }
    return details;
}

void setBankDetails(const Deed& deed, const NamedAccount& account, BankDetails details) {
    deed.requireApproved(Permission::Prepare);
    const AccountKey owner = requireBankable(deed.db(), account);
    const auto before = store::findBankDetails(deed.db(), owner);
    if (before && before->sealed == details.sealed) {
        return;
    }
    details.changedAt = deed.group.now();
    store::saveBankDetails(deed.db(), owner, details);
    const std::string& subject = account.merchant ? account.merchant->value : account.name.value;
    deed.recordSetting(account.merchant ? Setting::Payee : Setting::BankAccount, subject,
                       json::string(details.shown()));
    deed.log(account.merchant ? "payee_changed" : "bank_account_changed", subject,
             {{"bank_details", details.shown()}, {"former_details", before ? before->shown() : ""}});
}

void removePayee(const Deed& deed, const MerchantCode& merchant) {
    deed.actor.require(Permission::Approve);
    if (store::deleteBankDetails(deed.db(), payeeAccountOf(merchant).key(deed.db()))) {
        deed.recordSetting(Setting::Payee, merchant.value, "");
        deed.log("payee_removed", merchant.value);
    }
}

std::optional<std::string> unsealNumber(const SealingKey& key, const AccountKey& account, const BankDetails& details) {
    return crypto::tryUnseal(key.value, placeOfNumber(account, details), details.sealed);
}

void setBankSheet(const Deed& deed, const std::optional<AccountName>& account, const BankSheet& sheet) {
    deed.requireApproved(Permission::Prepare);
    const AccountName name = requirePayingAccount(deed.db(), deed.group.book(), account).key.name;
    sheet.check();
    if (const auto before = store::findBankSheet(deed.db(), name); before && toJson(*before) == toJson(sheet)) {
        return;
    }
    store::saveBankSheet(deed.db(), name, sheet);
    deed.recordSetting(Setting::BankSheet, name.value, json::string(sheet.shown()));
    deed.log("bank_sheet_changed", name.value);
}

} // namespace counterfoil::office
