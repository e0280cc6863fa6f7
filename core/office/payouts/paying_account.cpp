#include "core/office/payouts/paying_account.h"

#include "core/model/provider.h"
#include "core/store/ledger/accounts.h"
#include "core/values/mention.h"
#include "core/values/problem.h"

namespace counterfoil::office {

Account requirePayingAccount(store::Connection& db, const BookInfo& book, const std::optional<AccountName>& name) {
    Account account = store::requireAccount(db, {platform, name.value_or(usualPayingAccount)});
    if (account.type != AccountType::Asset || account.currency != book.currency ||
        account.key.name.value.starts_with(clearingAccountOf(ChannelName()).name.value)) {
        throw Failure(Code::InvalidRequest, Message::of("Payouts leave from a bank account in %1, which %2 is not.",
                                                        book.currency.code(), quotedAccount({}, account.key.name)));
    }
    return account;
}

} // namespace counterfoil::office
