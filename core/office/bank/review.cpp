#include "core/office/bank/review.h"

#include "core/model/wire.h"
#include "core/reports/bank_position.h"
#include "core/store/bank/statements.h"
#include "core/store/ledger/entries.h"

#include <algorithm>

namespace counterfoil::office {
namespace {

Message whatIsOpenAtBank(store::Connection& db, const reports::BankPosition& position) {
    if (!position.statedUpTo) {
        const store::Turnover used =
            store::turnoverOf(db, {position.account.id}, {.to = position.day})[position.account.id];
        return used.debit == 0 && used.credit == 0
                   ? Message()
                   : Message::of("No statement of this account reaches back to this day.");
    }
    std::vector<Message> causes;
    if (position.statedUpTo < position.day) {
        causes.push_back(Message::of("The last statement ends on %1.", *position.statedUpTo));
    }
    if (const auto open = std::ranges::count_if(position.lines, [](const BankLine& line) { return !line.match; });
        open > 0) {
        causes.push_back(Message::of("Lines not matched: %1.", open));
    }
    if (position.openingDifference() != 0) {
        causes.push_back(reports::explainOpening(position));
    }
    if (!position.gaps.empty()) {
        causes.push_back(reports::explainGap(position.gaps.back(), position.account.currency));
    }
    return causes.empty() ? Message() : Message::list(std::move(causes), " ");
}

} // namespace

json::object toJson(const UnreconciledBank& bank) {
    json::object shown{{"account", bank.account.value}};
    putMessage(shown, "detail", bank.cause);
    return shown;
}

std::vector<UnreconciledBank> findUnreconciledBanks(store::Snapshot& snapshot, Date day) {
    std::vector<AccountName> names = store::accountsWithStatements(snapshot.db);
    if (const AccountName usual{std::string(usualBankAccount)}; std::ranges::count(names, usual) == 0) {
        names.insert(names.begin(), usual);
    }
    std::vector<UnreconciledBank> found;
    for (const AccountName& name : names) {
        const Account account = store::requireBankAccount(snapshot.db, name);
        if (Message cause = whatIsOpenAtBank(snapshot.db, reports::bankPositionOf(snapshot, account, day));
            !cause.empty()) {
            found.push_back({name, std::move(cause)});
        }
    }
    return found;
}

} // namespace counterfoil::office
