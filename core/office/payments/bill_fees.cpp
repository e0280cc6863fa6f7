#include "core/office/payments/bill_fees.h"

#include "core/model/kinds.h"
#include "core/model/stored_request.h"
#include "core/office/proposals/overtaking.h"
#include "core/reconcile/bill.h"
#include "core/store/payments/bill_fees.h"
#include "core/store/payments/bills.h"
#include "core/values/message.h"

namespace counterfoil::office {
namespace {

/// Posts what the day's approved fees exceed the vouchers so far by. So a rerun posts nothing, and a bill of refunds
/// after one of payments posts only its own share.
Money accrueFeesOfDay(const Deed& deed, const BillRecord& bill, Date day, Money approved) {
    const auto keyOf = [&](int number) {
        return VoucherKey{platform,
                          OrderNo("fees/" + bill.channel.value + '/' + formatDate(day) + '/' + std::to_string(number))};
    };
    Money due = approved;
    int number = 1;
    for (; const auto earlier = deed.group.rows().voucher(keyOf(number)); ++number) {
        if (deed.group.rows().standing(earlier->seq).state != VoucherState::Reversed) {
            due -= storedRequestOf(*earlier).fees.value();
        }
    }
    if (due != Money()) {
        const Date date = std::min(std::max(day, deed.group.head().firstOpenDay), deed.group.today());
        const json::object members{{"channel", bill.channel.value},   {"amount", due.minor()},
                                   {"date", formatDate(date)},        {"maker", makerFromBill(deed, bill)},
                                   {"approver", deed.approverName()}, {"bill_sha256", toHex(bill.digest)}};
        const Message memo = Message::of("Fees of %1 for %2", bill.channel.value, formatDate(day));
        deed.group
            .post(rules::platformRequest(keyOf(number), kinds::channelFees, members, memo), {.label = deed.actor.name})
            .require();
    }
    return due;
}

/// The others may state some of the same fees, so what waits on them changes too.
FeesByDay recountFees(store::Connection& db, const ChannelName& channel, const std::vector<Date>& days,
                      std::vector<BillRecord> others, Currency currency) {
    for (BillRecord& other : others) {
        if (other.feesWaiting) {
            updateFeesWaiting(db, other, currency);
        }
    }
    FeesByDay fees;
    for (const Date day : days) {
        fees[day] = reconcile::roundedFee(store::approvedFees(db, channel, day), currency);
    }
    return fees;
}

} // namespace

const std::string& makerFromBill(const Deed& deed, const BillRecord& bill) {
    return deed.approver != nullptr ? deed.actor.name : bill.actor;
}

void updateFeesWaiting(store::Connection& db, BillRecord& bill, Currency currency) {
    const auto fees = store::unapprovedFees(db, bill);
    bill.feesWaiting = fees ? std::optional(reconcile::roundedFee(*fees, currency)) : std::nullopt;
    store::saveFeesWaiting(db, bill);
    const std::string subject = subjectOf(proposed::billFees, bill.id);
    if (bill.feesWaiting) {
        store::setWaitingAmount(db, subject, *bill.feesWaiting);
    } else {
        store::lapseProposalOn(db, subject, "", Message::of("None of this bill's fees is left to post."));
    }
}

Money approveFees(const LongDeed& longDeed, BillId id) {
    longDeed.actor.require(Permission::Prepare);
    store::Connection& db = longDeed.db();
    BillRecord bill = store::requireBillAndLockOthers(db, id);
    const std::vector<Date> days = store::approveStatedFees(db, bill);
    const bool waited = std::exchange(bill.feesWaiting, std::nullopt).has_value();
    store::saveFeesWaiting(db, bill);
    const FeesByDay fees = recountFees(db, bill.channel, days, store::billsWithFeesWaiting(db, bill.channel, days),
                                       longDeed.transaction.book().currency);
    return longDeed.finish(Permission::Prepare, [&](const Deed& deed) {
        overtakeProposal(deed, subjectOf(proposed::billFees, id));
        const Money accrued = accrueFees(deed, bill, fees);
        if (waited || accrued != Money()) {
            deed.log("fees_approved", bill.channel.value, {{"bill", id.value}, {"amount", accrued.minor()}});
        }
        return accrued;
    });
}

FeesByDay withdrawFees(store::Connection& db, const BillRecord& bill, const std::vector<BillRecord>& others,
                       Currency currency) {
    return recountFees(db, bill.channel, store::withdrawStatedFees(db, bill, others), others, currency);
}

Money accrueFees(const Deed& deed, const BillRecord& bill, const FeesByDay& fees) {
    deed.requireApproved(Permission::Prepare);
    Money accrued;
    for (const auto& [day, approved] : fees) {
        accrued += accrueFeesOfDay(deed, bill, day, approved);
    }
    return accrued;
}

} // namespace counterfoil::office
