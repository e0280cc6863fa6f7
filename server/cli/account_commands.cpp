#include "core/office/ledger/accounts.h"
#include "server/cli/command.h"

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

int printAccount(const Invocation& call, const Account& account) {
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
    call.print(shown, "Account " + named.label() + ": " + std::string(account.currency.code()) + ", " + terms + ".");
    return 0;
}

int runAccountAdd(Invocation& call) {
    const auto type = call.text("--type");
    return printAccount(call, call.perform(office::addAccount, accountOf(call),
                                           type ? std::optional(parseAccountType(*type)) : std::nullopt,
                                           call.currency("--currency"), termsOf(call)));
}

int runAccountSet(Invocation& call) {
    return printAccount(call, call.perform(office::changeAccount, accountOf(call), termsOf(call)));
}

} // namespace

void addAccountCommands(Commands& commands) {
    const Option name{"NAME", "", "The account's name", Option::Use::Required};
    const Option merchant{"--merchant", "CODE", "Its merchant; leave out for the platform's own"};
    const Option overdraft{"--overdraft", "N|unlimited",
                           "How far below zero a merchant's account may go, in minor units"};
    const Option glCode{"--gl-code", "CODE", "A platform account's code in the general ledger"};
    commands.insert(commands.end(), {{"account", "Add accounts and set their terms; `report trial-balance` lists them"},
                                     {"account add",
                                      "Add an account for a merchant or, with --type, for the platform",
                                      {name,
                                       merchant,
                                       overdraft,
                                       {"--type", "TYPE", "asset, liability, equity, income or expense"},
                                       glCode,
                                       {"--currency", "CODE", "[the book's]"}},
                                      runAccountAdd},
                                     {"account set",
                                      "Change an overdraft or a general-ledger code",
                                      {name, merchant, overdraft, glCode},
                                      runAccountSet}});
}

} // namespace counterfoil::cli
