#include "core/office/ledger/freezing.h"
#include "server/cli/command.h"

namespace counterfoil::cli {
namespace {

template <bool Frozen>
int runFreeze(Invocation& call) {
    const auto account = call.name<AccountName>("NAME");
    const office::Freeze freeze{call.name<MerchantCode>(account ? "--merchant" : "CODE").value(), account, Frozen,
                                call.text("--reason").value_or("")};
    call.perform(office::setFrozen, freeze);
    json::object shown{{"merchant", freeze.merchant.value}, {"frozen", Frozen}};
    if (account) {
        shown["name"] = account->value;
    }
    call.print(shown,
               (account ? "Account " : "Merchant ") + freeze.subject() + (Frozen ? " is frozen." : " is not frozen."));
    return 0;
}

} // namespace

void addFreezeCommands(Commands& commands) {
    const Option reason{"--reason", "TEXT", "For the staff log"};
    const std::vector<Option> merchant{{"CODE", "", "The merchant's code", Option::Use::Required}, reason};
    const std::vector<Option> account{{"NAME", "", "The account's name", Option::Use::Required},
                                      {"--merchant", "CODE", "Its merchant", Option::Use::Required},
                                      reason};
    commands.insert(
        commands.end(),
        {{"merchant freeze", "Refuse a merchant's new vouchers, trades and payouts; payments are still booked",
          merchant, runFreeze<true>},
         {"merchant unfreeze", "Lift a merchant's freeze", merchant, runFreeze<false>},
         {"account freeze", "Refuse the merchant's vouchers that touch an account", account, runFreeze<true>},
         {"account unfreeze", "Lift an account's freeze", account, runFreeze<false>}});
}

} // namespace counterfoil::cli
