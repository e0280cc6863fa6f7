#include "core/office/ledger/accounts.h"

#include "core/store/ledger/accounts.h"
#include "core/store/ledger/merchants.h"
#include "core/values/message.h"

namespace counterfoil::office {
namespace {

/// Changes the account in memory and records the change; returns what changed, for the staff log.
json::object applyTerms(const Deed& deed, const NamedAccount& named, const AccountTerms& terms, Account& account) {
    json::object changed;
    if (terms.overdraft) {
        if (!named.merchant) {
            throw Failure(Code::InvalidRequest,
                          Message::of("The platform's own accounts have no limit, and so no overdraft."));
        }
        if (*terms.overdraft < Money() || *terms.overdraft > unlimitedOverdraft) {
            throw Failure(Code::InvalidRequest, Message::of("An overdraft is from 0 to %1.", maxExact));
        }
        if (*terms.overdraft > account.overdraft) {
            deed.requireApproved(Permission::Administer);
        }
        if (std::exchange(account.overdraft, *terms.overdraft) != account.overdraft) {
            const bool unlimited = account.overdraft == unlimitedOverdraft;
            changed["overdraft"] = unlimited ? json::value("unlimited") : json::value(account.overdraft.minor());
            changed["currency"] = account.currency.code();
            deed.recordSetting(Setting::Overdraft, named.label(), changed["overdraft"]);
        }
    }
    if (terms.glCode) {
        if (named.merchant) {
            throw Failure(Code::InvalidRequest,
                          Message::of("Only the platform's own accounts have a general-ledger code."));
        }
        requireName(Message::of("A general-ledger code"), *terms.glCode);
        if (std::exchange(account.glCode, *terms.glCode) != account.glCode) {
            changed["gl_code"] = account.glCode;
        }
    }
    return changed;
}

} // namespace

std::string NamedAccount::label() const {
    return merchant ? merchant->value + '/' + name.value : name.value;
}

AccountKey NamedAccount::key(store::Connection& db) const {
    return {merchant ? store::requireMerchant(db, *merchant).id : platform, name};
}

Account addAccount(const Deed& deed, const NamedAccount& named, std::optional<AccountType> type,
                   std::optional<Currency> currency, const AccountTerms& terms) {
    deed.actor.require(Permission::Administer);
    requireName(Message::of("An account's name"), named.name.value);
    if (named.merchant.has_value() == type.has_value()) {
        throw Failure(Code::InvalidRequest,
                      Message::of("Give either the account's merchant or, for the platform's own, its type."));
    }
    Account account{.key = named.key(deed.db()),
                    .currency = currency.value_or(deed.group.book().currency),
                    .type = type.value_or(AccountType::Liability),
                    .overdraft = named.merchant ? Money() : unlimitedOverdraft};
    const json::object details = applyTerms(deed, named, terms, account);
    auto [opened, isNew] = deed.group.openAccount(account);
    if (!isNew) {
        throw Failure(Code::AlreadyExists, Message::of("There is an account %1 already.", quote(named.label())));
    }
    deed.log("account_added", named.label(), details);
    return opened;
}

Account changeAccount(const Deed& deed, const NamedAccount& named, const AccountTerms& terms) {
    deed.actor.require(Permission::Administer);
    Account account = store::requireAccount(deed.db(), named.key(deed.db()));
    if (const json::object changed = applyTerms(deed, named, terms, account); !changed.empty()) {
        store::updateAccountTerms(deed.db(), account);
        deed.log("account_changed", named.label(), changed);
    }
    return account;
}

} // namespace counterfoil::office
