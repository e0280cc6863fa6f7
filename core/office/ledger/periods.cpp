#include "core/office/ledger/periods.h"

#include "core/office/ledger/summaries.h"
#include "core/reports/ledger_month.h"
#include "core/rules/engine/kinds.h"
#include "core/store/ledger/accounts.h"
#include "core/store/ledger/entries.h"
#include "core/store/ledger/positions.h"
#include "core/store/ledger/vouchers.h"
#include "core/store/payments/bill_fees.h"
#include "core/store/payments/bills.h"
#include "core/store/payments/differences.h"
#include "core/store/staff/proposals.h"
#include "core/values/message.h"

#include "core/model/period.h"
#include "core/office/proposals/overtaking.h"
#include <set>

namespace counterfoil::office {
namespace {

std::vector<Month> openMonthsUpTo(Month last, const Head& head) {
    std::vector<Month> months;
    for (Month month = monthOf(head.firstOpenDay); month <= last; month += std::chrono::months(1)) {
        months.push_back(month);
    }
    return months;
}

/// The days that have a bill, for each clearing account and for payments and refunds apart.
std::set<std::tuple<AccountKey, Date, Movement>> billedDays(store::Connection& db, const Filter& days) {
    std::set<std::tuple<AccountKey, Date, Movement>> billed;
    const auto list = [&db](const Filter& page) { return store::listBills(db, page); };
    store::forEachPage(days, list, [&](const std::vector<BillRecord>& bills) {
        for (const BillRecord& bill : bills) {
            for (Date day = std::max(bill.days->first, *days.from); day <= std::min(bill.days->last, *days.to); ++day) {
                if (bill.listsPayments) {
                    billed.emplace(clearingAccountOf(bill.channel), day, Movement::Payment);
                }
                if (bill.listsRefunds) {
                    billed.emplace(clearingAccountOf(bill.channel), day, Movement::Refund);
                }
            }
        }
    });
    return billed;
}

void reviewFlows(store::Snapshot& snapshot, const Filter& days, PeriodReview& review) {
    const auto accounts = reports::platformAccounts(snapshot.db);
    const auto billed = billedDays(snapshot.db, days);
    const std::string clearing = clearingAccountOf(ChannelName()).name.value;
    std::set<std::pair<ChannelName, Date>> unreconciled;
    std::set<AccountName> uncoded;
    for (const auto& [key, flow] : store::flowsOf(snapshot, store::FlowDetail::MerchantAndKind, days)) {
        if (!key.ofPlatformAccount()) {
            continue;
        }
        const Account& account = accounts.at(key.account);
        if (account.glCode.empty()) {
            uncoded.insert(account.key.name);
        }
        const auto type = rules::traitsOf(key.kind).onBill;
        const bool refund = type == rules::OnBill::ConfirmedRefund;
        if (type && account.key.name.value.starts_with(clearing) &&
            !billed.contains({account.key, key.day, refund ? Movement::Refund : Movement::Payment})) {
            unreconciled.emplace(account.key.name.value.substr(clearing.size()), key.day);
        }
    }
    review.unreconciledDays.assign(unreconciled.begin(), unreconciled.end());
    review.uncodedAccounts.assign(uncoded.begin(), uncoded.end());
}

/// Posts the month's closing voucher. `ledger` is that of the month before, and becomes this one's.
void freezeMonth(const Deed& deed, Month month, const store::Flows& flows, const json::object& stillOpen,
                 reports::LedgerMonth& ledger) {
    ledger.merchants = reports::MerchantsLines::Net;
    ledger.lines = reports::ledgerLinesOf(deed.db(), flows, month, ledger.merchants);
    for (const reports::LedgerLine& line : ledger.lines) {
        ledger.balances[{line.account, line.currency}] += line.amount;
    }
    rules::Request request = rules::platformRequest(
        closingKeyOf(month), kinds::periodClose,
        {{"maker", deed.actor.name}, {"approver", deed.approverName()}, {"still_open", stillOpen}},
        Message::of("%1 closed", formatMonth(month)));
    request.evidence = reports::encode(ledger);
    deed.group.post(request, {.label = deed.actor.name}).require();
    deed.group.head().firstOpenDay = firstDayOf(month + std::chrono::months(1));
    overtakeProposal(deed, subjectOf("period", formatMonth(month)));
    deed.log("period_closed", formatMonth(month), stillOpen);
}

void requireInBook(const BookInfo& book, Month month) {
    if (month < monthOf(book.start)) {
        throw Failure(Code::InvalidRequest, Message::of("%1 is before the book's first day, %2.", formatMonth(month),
                                                        formatDate(book.start)));
    }
}

} // namespace

Month periodNamed(std::string_view text) {
    const auto month = parseMonth(text);
    if (!month) {
        throw Failure(Code::NotFound, Message::of("A period is a month such as 2027-01, not %1.", quote(text)));
    }
    return *month;
}

void requireClosable(const BookInfo& book, Month month, Date today) {
    requireInBook(book, month);
    if (lastDayOf(month) >= today) {
        throw Failure(Code::WrongState,
                      Message::of("%1 has not ended: the book's date is %2.", formatMonth(month), formatDate(today)));
    }
}

json::object toJson(const PeriodReview& review) {
    json::array months;
    for (const Month month : review.wouldClose) {
        months.emplace_back(formatMonth(month));
    }
    json::array days;
    for (const auto& [channel, day] : review.unreconciledDays) {
        days.push_back(json::object{{"channel", channel.value}, {"date", formatDate(day)}});
    }
    json::array accounts;
    for (const AccountName& account : review.uncodedAccounts) {
        accounts.emplace_back(account.value);
    }
    json::array pastLimit;
    for (const DaysPastLimit& span : review.daysPastLimit) {
        pastLimit.push_back(toJson(span));
    }
    json::array banks;
    for (const UnreconciledBank& bank : review.unreconciledBanks) {
        banks.push_back(toJson(bank));
    }
    return {{"month", formatMonth(review.month)},
            {"state", months.empty() ? "closed" : "open"},
            {"months", months},
            {"currency", review.currency.code()},
            {"suspense", review.suspense.minor()},
            {"unreconciled_days", days},
            {"open_differences", review.openDifferences},
            {"drafts", review.pendingDrafts},
            {"bills_with_fees_waiting", review.billsWithFeesWaiting},
            {"accounts_without_gl_code", accounts},
            {"days_past_limit", pastLimit},
            {"unreconciled_banks", banks}};
}

json::object toJson(const PeriodReview& review, const Voucher& closing) {
    json::object shown = toJson(review);
    shown["state"] = "closed";
    shown["seq"] = closing.seq.value;
    shown["hash"] = toHex(closing.hash);
    return shown;
}

PeriodReview reviewPeriod(posting::Book& book, const Actor& actor, Month month) {
    actor.require(Permission::Read);
    requireInBook(book.info(), month);
    catchUpSummaries(book);
    return book.read([&](store::Snapshot& snapshot) {
        PeriodReview review{month, openMonthsUpTo(month, snapshot.head), snapshot.book.currency};
        const Filter days{.from = firstDayOf(std::min(month, monthOf(snapshot.head.firstOpenDay))),
                          .to = lastDayOf(month)};
        const AccountId suspense = store::requireAccount(snapshot.db, platformAccount("suspense")).id;
        const store::Turnover turnover = store::turnoverOf(snapshot.db, {suspense}, {.to = days.to})[suspense];
        review.suspense = Money::checked(turnover.credit - turnover.debit);
        review.openDifferences = store::countOpenDifferences(snapshot.db, {.to = days.to});
        review.pendingDrafts = store::countWaiting(snapshot.db, {kinds::manual, kinds::correction});
        review.billsWithFeesWaiting = store::countBillsWithFeesWaiting(snapshot.db, lastDayOf(month));
        review.daysPastLimit = findDaysPastLimit(snapshot.db, *days.from, std::min(*days.to, snapshot.today()));
        review.unreconciledBanks = findUnreconciledBanks(snapshot, std::min(*days.to, snapshot.today()));
        reviewFlows(snapshot, days, review);
        return review;
    });
}

PeriodClosing prepareClosing(posting::Book& book, const Actor& actor, Month month, const audit::Progress& progress) {
    actor.require(Permission::Prepare);
    const PeriodReview review = reviewPeriod(book, actor, month);
    return book.read([&](store::Snapshot& snapshot) {
        PeriodClosing prepared{review, {}, snapshot.head.lastSeq};
        const Filter days{.from = snapshot.head.firstOpenDay, .to = lastDayOf(month)};
        const auto first = store::firstSeqDatedFrom(snapshot.db, *days.from);
        const auto last = store::lastSeqDatedTo(snapshot.db, *days.to);
        if (!first || !last) {
            return prepared;
        }
        constexpr std::int64_t step = 20'000;
        for (Seq after(first->value - 1); after < *last; after.value += step) {
            progress(after.value - first->value + 1, last->value - first->value + 1);
            store::addJournalFlows(snapshot.db, {after, std::min(*last, Seq(after.value + step))},
                                   store::FlowDetail::Book, days, {}, prepared.flows);
        }
        return prepared;
    });
}

Voucher closePeriod(const Deed& deed, const PeriodClosing& prepared) {
    deed.requireApproved(Permission::Prepare);
    const PeriodReview& review = prepared.review;
    requireClosable(deed.group.book(), review.month, deed.group.today());
    const json::object stillOpen{{"suspense", review.suspense.minor()},
                                 {"unreconciled_days", review.unreconciledDays.size()},
                                 {"open_differences", review.openDifferences},
                                 {"drafts", review.pendingDrafts},
                                 {"bills_with_fees_waiting", review.billsWithFeesWaiting},
                                 {"days_past_limit", review.daysPastLimit.size()},
                                 {"unreconciled_banks", review.unreconciledBanks.size()}};
    store::Flows flows = prepared.flows;
    store::addJournalFlows(deed.db(), {prepared.readUpTo, deed.group.head().lastSeq}, store::FlowDetail::Book, {}, {},
                           flows);
    const auto before =
        deed.group.rows().voucher(closingKeyOf(monthOf(deed.group.head().firstOpenDay) - std::chrono::months(1)));
    reports::LedgerMonth ledger = before ? reports::frozenMonthIn(*before) : reports::LedgerMonth();
    for (const Month month : openMonthsUpTo(review.month, deed.group.head())) {
        freezeMonth(deed, month, flows, month == review.month ? stillOpen : json::object(), ledger);
    }
    const auto closing = deed.group.rows().voucher(closingKeyOf(review.month));
    if (!closing) {
        throw Failure(Code::WrongState,
                      Message::of("%1 is not open, yet has no closing voucher.", formatMonth(review.month)));
    }
    return *closing;
}

} // namespace counterfoil::office
