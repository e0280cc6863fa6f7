#include "core/model/period.h"
#include "core/model/stored_request.h"
#include "core/reports/ledger_month.h"
#include "core/reports/report.h"
#include "core/store/ledger/merchants.h"
#include "core/store/ledger/names.h"
#include "core/store/ledger/vouchers.h"
#include "core/values/mention.h"
#include "core/values/message.h"
#include "core/values/problem.h"

namespace counterfoil::reports {
namespace {

std::vector<LedgerLine> linesFromFlows(store::Snapshot& snapshot, Month month, MerchantsLines merchantsLines,
                                       std::span<const MerchantId> only = {}) {
    const Filter days{.from = firstDayOf(month), .to = lastDayOf(month)};
    return ledgerLinesOf(snapshot.db, store::flowsOf(snapshot, store::FlowDetail::Book, days, only), month,
                         merchantsLines);
}

/// What one merchant's vouchers add to the book's lines, under the same numbers and codes.
std::vector<LedgerLine> shareOf(const std::vector<LedgerLine>& whole, std::vector<LedgerLine> own) {
    std::map<std::pair<Date, std::string>, const LedgerLine*> ofBook;
    for (const LedgerLine& line : whole) {
        ofBook[{line.date, line.account}] = &line;
    }
    for (LedgerLine& line : own) {
        const auto same = ofBook.find({line.date, line.account});
        if (same == ofBook.end()) {
            throw Failure(Code::WrongState,
                          Message::of("The day summary of %1 differs from the closed month; run `counterfoil verify`.",
                                      formatDate(line.date)));
        }
        line.number = same->second->number;
        line.code = same->second->code;
    }
    return own;
}

Nameable accountOf(const LedgerLine& line) {
    return Nameable::account({}, AccountName(line.account));
}

Message summaryOfDay(const LedgerLine& line) {
    return Message::list(
        {Message::verbatim(formatDate(line.date) + " 汇总"), mention(Nameable::Kind::Account, line.account)}, " ");
}

/// A page is a month, since vouchers are numbered within one; the cursor is its first day.
store::Page<Row> glVouchersPage(store::Snapshot& snapshot, const Filter& filter) {
    const Date today = snapshot.book.zone.dateOf(snapshot.head.lastTime);
    const Date from = std::max(filter.from.value_or(snapshot.book.start), snapshot.book.start);
    const Date to = std::min(filter.to.value_or(today), today);
    const Date resume = filter.after ? Date(std::chrono::days(store::numberCursor(*filter.after))) : from;

    const auto merchant = store::merchantIn(snapshot.db, filter);

    store::Page<Row> page;
    for (Date day = std::max(from, resume); day <= to; day = lastDayOf(monthOf(day)) + std::chrono::days(1)) {
        if (!page.rows.empty()) {
            page.next = std::to_string(day.time_since_epoch().count());
            break;
        }
        const auto closing = store::findVoucher(snapshot.db, closingKeyOf(monthOf(day)));
        const std::string approver = closing ? storedRequestOf(*closing).approver : "";
        LedgerMonth month = closing ? frozenMonthIn(*closing)
                                    : LedgerMonth{linesFromFlows(snapshot, monthOf(day), MerchantsLines::Net)};
        if (merchant) {
            month.lines =
                shareOf(month.lines, linesFromFlows(snapshot, monthOf(day), month.merchants, std::array{*merchant}));
        }
        std::vector<Nameable> accounts;
        std::ranges::transform(month.lines, std::back_inserter(accounts), accountOf);
        const Names names = store::namesOf(snapshot.db, accounts);
        for (const LedgerLine& line : month.lines) {
            if (line.date >= from && line.date <= to) {
                page.rows.push_back({line.date, "记", line.number, summaryOfDay(line), line.code,
                                     Amount(std::max<WideSum>(-line.amount, 0), line.currency),
                                     Amount(std::max<WideSum>(line.amount, 0), line.currency), "Counterfoil", approver,
                                     std::string(line.currency.code()),
                                     names.nameOrCode(accountOf(line), Language::Chinese)});
            }
        }
    }
    return page;
}

} // namespace

extern const Report glVouchersReport{
    "gl-vouchers",
    "General-ledger vouchers",
    Permission::Read,
    {"from", "to", "merchant"},
    {column::date("日期"), column::id("凭证字"), column::integer("凭证号"), column::text("摘要"),
     column::id("科目代码"), column::totalled(column::debit("借方金额")), column::totalled(column::credit("贷方金额")),
     column::id("制单人"), column::user("审核人"), column::id("币别"), column::text("科目名称")},
    glVouchersPage,
    {},
    {},
    Summaries::Fresh};

} // namespace counterfoil::reports
