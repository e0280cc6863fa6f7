#include "core/office/payouts/run_file.h"

#include "core/office/payouts/bank_details.h"
#include "core/rules/payments/payout_reference.h"
#include "core/store/payouts/payouts.h"
#include "core/store/payouts/runs.h"
#include "core/tables/payment_file.h"

namespace counterfoil::office {
namespace {

/// Long enough to fetch it again after a broken connection. Later, it is another save.
constexpr std::chrono::minutes saveLasts{10};

tables::BankParty partyOf(const SealingKey& key, const AccountKey& account, const BankDetails& details) {
    auto number = unsealNumber(key, account, details);
    if (!number) {
        throw Failure(Code::WrongState,
                      Message::of("The account %1 does not open with this book's key.", details.shown()));
    }
    return {details.holder, std::move(*number), details.bank};
}

/// A bank repeats it on its statement, where a merchant's words must not pass for another payout's reference.
std::string memoForBank(const BankPayout& payout) {
    const std::string memo = bankTextOf(payout.memo);
    const std::string& words = memo.empty() ? payout.key.name.value : memo;
    return rules::bankReferencesIn(words).empty() ? words : payout.reference;
}

tables::PaymentOrder paymentOrderOf(store::Snapshot& snapshot, const SealingKey& key, const PayoutRun& run) {
    tables::PaymentOrder order{run.reference, run.approvedAt, snapshot.book.zone.dateOf(run.approvedAt),
                               snapshot.book.currency};
    if (run.payer) {
        order.payer = partyOf(key, {platform, run.account}, *run.payer);
    }
    order.payer.name = run.payerName;
    order.transfers.reserve(run.count);
    for (const BankPayout& payout : store::payoutsOfRun(snapshot.db, snapshot.book, run.id)) {
        order.transfers.push_back({payout.reference,
                                   partyOf(key, balanceAccountOf(payout.key.merchant), payout.payee.value()),
                                   payout.amount, memoForBank(payout), payout.merchantCode.value});
    }
    return order;
}

} // namespace

RunFormat parseRunFormat(const std::string& word) {
    requireOneOf("format", word, wordsOf<RunFormat>());
    return storedAs<RunFormat>(word);
}

std::string runFile(posting::Book& book, const Actor& actor, const SealingKey& key, RunId run, std::int64_t save) {
    actor.require(Permission::Prepare);
    return book.read([&](store::Snapshot& snapshot) {
        const auto noted = store::findSave(snapshot.db, run, save);
        if (!noted || noted->by != actor.name || noted->at + saveLasts < now()) {
            throw Failure(Code::NotFound, Message::of("You have not just saved the file of run %1.", run.value));
        }
        const PayoutRun fixed = store::requireRun(snapshot.db, run);
        const tables::PaymentOrder order = paymentOrderOf(snapshot, key, fixed);
        if (noted->format == RunFormat::Pain001) {
            return tables::pain001Of(order);
        }
        const BankSheet sheet =
            noted->format == RunFormat::Sheet
                ? fixed.sheet.value()
                : BankSheet::standard(noted->format == RunFormat::Csv ? SheetFile::Csv : SheetFile::Xlsx);
        return tables::sheetOf(order, sheet);
    });
}

} // namespace counterfoil::office
