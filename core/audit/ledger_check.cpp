#include "core/audit/ledger_check.h"

#include "core/reports/ledger_month.h"
#include "core/values/message.h"

namespace counterfoil::audit {

void LedgerCheck::add(const Voucher& voucher, const Posting& posting) {
    const auto enter = [&voucher](Lines& lines, const std::string& account, WideSum change) {
        if (change != 0) {
            lines[{voucher.date, account, voucher.currency, change > 0}] += change;
        }
    };
    auto& [net, gross] = open_[monthOf(voucher.date)];
    for (const Line& line : posting.lines) {
        enter(gross, line.ofPlatform ? line.name.value : reports::merchantsLedgerName, line.change.minor());
        if (line.ofPlatform) {
            enter(net, line.name.value, line.change.minor());
        }
    }
    enter(net, reports::merchantsLedgerName, posting.merchantsGain());
    if (const auto month = monthClosedBy(voucher)) {
        close(voucher, *month);
    }
}

void LedgerCheck::close(const Voucher& closing, Month month) {
    reports::LedgerMonth frozen;
    try {
        frozen = reports::frozenMonthIn(closing);
    } catch (const std::exception&) {
        throw Fault(closing, Message::of("has frozen figures that cannot be read"));
    }
    Lines stated;
    for (const reports::LedgerLine& line : frozen.lines) {
        stated[{line.date, line.account, line.currency, line.amount > 0}] += line.amount;
        balances_[{line.account, line.currency}] += line.amount;
    }
    const auto& [net, gross] = open_[month];
    if (stated != (frozen.merchants == reports::MerchantsLines::Net ? net : gross) || frozen.balances != balances_) {
        throw Fault(closing, Message::of("froze general-ledger figures that differ from the journal"));
    }
    open_.erase(month);
}

} // namespace counterfoil::audit
