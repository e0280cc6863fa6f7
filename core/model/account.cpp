#include "core/model/account.h"

#include "core/values/message.h"
#include "core/values/problem.h"
#include "core/values/words.h"

namespace counterfoil {
namespace {

constexpr std::array<std::string_view, 5> accountTypeNames{"asset", "liability", "equity", "income", "expense"};

} // namespace

std::string_view nameOf(AccountType type) {
    return accountTypeNames.at(static_cast<std::size_t>(type));
}

AccountType parseAccountType(std::string_view name) {
    if (const auto found = enumOf<AccountType>(accountTypeNames, name)) {
        return *found;
    }
    throw Failure(
        Code::InvalidRequest,
        Message::of("An account's type is asset, liability, equity, income or expense, not %1.", quote(name)));
}

AccountKey balanceAccountOf(MerchantId merchant) {
    return {merchant, AccountName("balance")};
}

AccountKey platformAccount(std::string name) {
    return {platform, AccountName(std::move(name))};
}

} // namespace counterfoil
