#include "core/reports/papers/voucher_slips.h"

#include "core/reports/papers/month_register.h"
#include "core/reports/papers/slip_writer.h"
#include "core/store/ledger/money_vouchers.h"
#include "core/store/ledger/vouchers.h"
#include "core/values/problem.h"

#include <set>

namespace counterfoil::papers {
namespace {

void requireFewSlips(std::size_t count) {
    if (count > mostSlips) {
        throw Failure(Code::TooLarge, Message::of("At most %1 vouchers are printed at once. Print the month without "
                                                  "its items, or select fewer.",
                                                  mostSlips));
    }
}

} // namespace

std::int64_t printVouchers(store::Snapshot& snapshot, const std::vector<Seq>& vouchers, Language language,
                           const layout::PaperSink& sink) {
    requireFewSlips(vouchers.size());
    std::map<Month, MonthRegister> registers;
    std::map<std::pair<Month, RunningNumber>, Seq> ordered;
    std::string lastNumber;
    const std::set<Seq> distinct(vouchers.begin(), vouchers.end());
    for (const Seq seq : distinct) {
        const Voucher voucher = store::findVouchers(snapshot.db, {seq}, store::Raw::Without).at(0);
        lastNumber = voucher.number();
        if (!decodePosting(voucher.posting).lines.empty()) {
            const Month month = monthOf(voucher.date);
            ordered[{month, registers.try_emplace(month, snapshot.db, month).first->second.numberOf(voucher)}] = seq;
        }
    }
    if (ordered.empty()) {
        throw Failure(Code::WrongState,
                      distinct.size() == 1
                          ? Message::of("Voucher %1 moves no money, so it has no 记账凭证.", lastNumber)
                          : Message::of("None of these vouchers moves money, so none has a 记账凭证."));
    }
    const Stationery stationery(snapshot, language);
    const SlipWriter writer(snapshot, stationery);
    for (const auto& [place, seq] : ordered) {
        printSlip(writer.ofVoucher(seq, place.second), stationery, sink);
    }
    return std::ssize(ordered);
}

std::int64_t printMonth(store::Snapshot& snapshot, Month month, Itemised itemised, Language language,
                        const layout::PaperSink& sink) {
    const MonthRegister bound(snapshot.db, month);
    std::size_t count = bound.entries().size();
    if (count == 0) {
        throw Failure(Code::NotFound, Message::of("No voucher of %1 moves money.", formatMonth(month)));
    }
    std::map<Date, std::vector<Seq>> items;
    for (const MonthRegister::Entry& entry : bound.entries()) {
        if (entry.day && itemised == Itemised::Yes) {
            items[*entry.day] = store::moneyVouchersOfDay(snapshot.db, *entry.day, kindsBoundSingly, mostSlips);
            count += items[*entry.day].size();
        }
        requireFewSlips(count);
    }
    const Stationery stationery(snapshot, language);
    const SlipWriter writer(snapshot, stationery);
    const store::Flows flows =
        store::flowsOf(snapshot, store::FlowDetail::Kind, {.from = firstDayOf(month), .to = lastDayOf(month)});
    for (RunningNumber number; const MonthRegister::Entry& entry : bound.entries()) {
        number = {number.number + 1};
        if (!entry.day) {
            printSlip(writer.ofVoucher(entry.seq, number), stationery, sink);
            continue;
        }
        printSlip(writer.ofDay(*entry.day, flows, number), stationery, sink);
        for (const Seq item : items[*entry.day]) {
            ++number.item;
            printSlip(writer.ofVoucher(item, number), stationery, sink);
        }
    }
    return static_cast<std::int64_t>(count);
}

} // namespace counterfoil::papers
