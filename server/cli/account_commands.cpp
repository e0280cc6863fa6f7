#include "core/office/ledger/accounts.h"
#include "server/cli/command.h"
#include "server/cli/naming.h"
#include "server/cli/payout_options.h"

namespace counterfoil::cli {
namespace {

office::NamedAccount accountOf(const Invocation& call) {
    return {call.name<MerchantCode>("--merchant"), call.name<AccountName>("NAME").value()};
}

office::AccountTerms termsOf(const Invocation& call) {
    const auto parseOverdraft = [](std::string_view text) -> std::optional<Money> {
        const auto minor = parseInteger(text);
        return text == "unlimited" ? unlimitedOverdraft : minor ? std::optional(Money(*minor)) : std::nullopt;
    };
    return {call.parsed("--overdraft", "a whole number of minor units, or unlimited", parseOverdraft),
            call.text("--gl-code")};
}

Nameable nameableOf(const office::NamedAccount& named) {
    return Nameable::account(named.merchant.value_or(MerchantCode()), named.name);
}

/// Gives the titles that were asked for, in the transaction that added or changed the account.
Account titled(const Invocation& call, const office::Deed& deed, Account account) {
    nameFrom(call, "--title", deed, nameableOf(accountOf(call)));
    if (call.text("--gl-title") && account.glCode.empty()) {
        throw Failure(Code::InvalidRequest, "--gl-title is for an account that has a general-ledger code.");
    }
    nameFrom(call, "--gl-title", deed, Nameable::ledgerCode(account.glCode));
    return account;
}

int printAccount(Invocation& call, const Account& account, const Said& more = {}) {
    const office::NamedAccount named = accountOf(call);
    json::object shown{
        {"name", named.name.value}, {"currency", account.currency.code()}, {"type", nameOf(account.type)}};
    std::string terms = std::string(nameOf(account.type)) + " of the platform";
    if (named.merchant) {
        const bool unlimited = account.overdraft == unlimitedOverdraft;
        shown["merchant"] = named.merchant->value;
        shown["overdraft"] = unlimited ? json::value("unlimited") : json::value(account.overdraft.minor());
        terms = "overdraft " +
                (unlimited ? "unlimited" : formatDecimal(account.overdraft.minor(), account.currency.decimals()));
    } else if (!account.glCode.empty()) {
        shown["gl_code"] = account.glCode;
        terms += ", general-ledger code " + account.glCode;
    }
    const std::string title =
        call.book().read([&](store::Snapshot& snapshot) { return office::givenName(snapshot.db, nameableOf(named)); });
    if (!title.empty()) {
        shown["title"] = title;
    }
    shown.insert(more.members.begin(), more.members.end());
    std::string said = "Account " + besideCode(title, named.label()) + ": " + std::string(account.currency.code()) +
                       ", " + terms + ".";
    for (const std::string& sentence : more.sentences) {
        said.append(" ").append(sentence);
    }
    call.print(shown, said);
    return 0;
}

int runAccountAdd(Invocation& call) {
    const auto type = call.text("--type");
    return printAccount(call, call.perform([&](const office::Deed& deed) {
        return titled(call, deed,
                      office::addAccount(deed, accountOf(call),
                                         type ? std::optional(parseAccountType(*type)) : std::nullopt,
                                         call.currency("--currency"), termsOf(call)));
    }));
}

int runAccountSet(Invocation& call) {
    const Setter setBankAccount = bankAccountSetter(call, accountOf(call));
    const auto [account, atBank] = call.perform([&](const office::Deed& deed) {
        Account changed = titled(call, deed, office::changeAccount(deed, accountOf(call), termsOf(call)));
        return std::pair(std::move(changed), setBankAccount(deed));
    });
    return printAccount(call, account, atBank);
}

} // namespace

void addAccountCommands(Commands& commands) {
    const Option name{"NAME", "", "The account's name", Option::Use::Required};
    const Option merchant{"--merchant", "CODE", "Its merchant; leave out for the platform's own"};
    const Option overdraft{"--overdraft", "N|unlimited",
                           "How far below zero a merchant's account may go, in minor units"};
    const Option glCode{"--gl-code", "CODE", "A platform account's code in the general ledger"};
    const Option title = nameOption("--title", "What people call it");
    const Option glTitle = nameOption("--gl-title", "What the general ledger calls its code");
    commands.insert(commands.end(),
                    {{"account", "Add accounts and set their terms; `report trial-balance` lists them"},
                     {"account add",
                      "Add an account for a merchant or, with --type, for the platform",
                      {name,
                       merchant,
                       overdraft,
                       {"--type", "TYPE", "asset, liability, equity, income or expense"},
                       glCode,
                       title,
                       glTitle,
                       {"--currency", "CODE", "[the book's]"}},
                      runAccountAdd},
                     {"account set", "Change an account's title or terms",
                      withBankAccountOptions({name, merchant, overdraft, glCode, title, glTitle}), runAccountSet}});
}

} // namespace counterfoil::cli
