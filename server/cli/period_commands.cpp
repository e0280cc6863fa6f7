#include "core/office/ledger/periods.h"
#include "server/cli/command.h"
#include "server/cli/meter.h"

namespace counterfoil::cli {
namespace {

Month namedMonth(const Invocation& call) {
    return call.parsed("MONTH", "a month such as 2027-01", parseMonth).value();
}

std::string stillOpenInWords(const office::PeriodReview& review) {
    std::string text = "\nIn suspense: " + formatDecimal(review.suspense.minor(), review.currency.decimals()) + ' ' +
                       std::string(review.currency.code()) +
                       "\nDrafts awaiting approval: " + std::to_string(review.pendingDrafts) +
                       "\nBills whose fees await approval: " + std::to_string(review.billsWithFeesWaiting) +
                       "\nOpen differences: " + std::to_string(review.openDifferences) +
                       "\nUnreconciled days: " + std::to_string(review.unreconciledDays.size());
    for (const auto& [channel, day] : review.unreconciledDays) {
        text += "\n  " + channel.value + ' ' + formatDate(day);
    }
    if (!review.daysPastLimit.empty()) {
        text += review.daysPastLimit.size() < office::maxDaysPastLimit ? "\nDays that ended past a limit:"
                                                                       : "\nThe first days that ended past a limit:";
    }
    for (const auto& [subject, span] : review.daysPastLimit) {
        text += "\n  " + formatDate(span.first) + (span.last > span.first ? " to " + formatDate(span.last) : "") +
                (subject.currency ? ": account " : ": item ") + subject.merchant.value + '/' + subject.name + " had " +
                (subject.currency ? formatMoney(Money::checked(span.level), *subject.currency)
                                  : formatDecimal(span.level, 0)) +
                " available";
    }
    for (const auto& [account, cause] : review.unreconciledBanks) {
        text.append("\nThe bank account ").append(account.value).append(" is not reconciled. ").append(cause.english());
    }
    for (const AccountName& account : review.uncodedAccounts) {
        text += "\nThe account " + account.value + " has no general-ledger code.";
    }
    return text;
}

std::string earlierMonthsInWords(const office::PeriodReview& review, const std::string& lead) {
    return review.wouldClose.size() > 1 ? lead + formatMonth(review.wouldClose.front()) + "." : "";
}

int runPeriodStatus(Invocation& call) {
    const Month month = namedMonth(call);
    const office::PeriodReview review = office::reviewPeriod(call.book(), call.actor(), month);
    call.print(office::toJson(review),
               formatMonth(review.month) + (review.wouldClose.empty() ? " is closed." : " is open.") +
                   earlierMonthsInWords(review, " Closing it closes every month from ") + stillOpenInWords(review));
    return 0;
}

int runPeriodClose(Invocation& call) {
    const Month month = namedMonth(call);
    const office::PeriodClosing prepared = office::prepareClosing(call.book(), call.actor(), month, Meter().progress());
    const office::PeriodReview& review = prepared.review;
    const Voucher closing = call.perform(office::closePeriod, prepared);
    call.print(office::toJson(review, closing),
               formatMonth(review.month) + (review.wouldClose.empty() ? " was closed before." : " is now closed.") +
                   earlierMonthsInWords(review, " So is every month from ") + stillOpenInWords(review) +
                   "\nCheckpoint for the auditor: " + std::to_string(closing.seq.value) + ':' + toHex(closing.hash));
    return 0;
}

} // namespace

void addPeriodCommands(Commands& commands) {
    const Option month{"MONTH", "", "Such as 2027-01", Option::Use::Required};
    commands.insert(commands.end(), {{"period", "Close months; `report periods` lists them"},
                                     {"period status", "Show what is still open in a month", {month}, runPeriodStatus},
                                     {"period close",
                                      "Close a month that has ended, and any open ones before it, for good",
                                      {month},
                                      runPeriodClose}});
}

} // namespace counterfoil::cli
