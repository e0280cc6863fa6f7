#include "core/office/bill_fees.h"

#include "core/model/phrase.h"
#include "core/reconcile/bill.h"
#include "core/store/bill_fees.h"
#include "core/store/bills.h"

namespace counterfoil::office {
namespace {

/// Posts what the day's approved fees exceed the vouchers so far by. So a rerun posts nothing, and a bill of refunds
/// after one of payments posts only its own share.
Money accrueFeesOfDay(const Deed& deed, const BillRecord& bill, Date day) {
    const auto keyOf = [&](int number) {
        return VoucherKey{platform,
                          OrderNo("fees/" + bill.channel.value + '/' + formatDate(day) + '/' + std::to_string(number))};
    };
    Money due = reconcile::roundedFee(store::approvedFees(deed.db(), bill.channel, day), deed.group.book().currency);
    int number = 1;
    for (; const auto earlier = deed.group.rows().voucher(keyOf(number)); ++number) {
        if (deed.group.rows().standing(earlier->seq).state != states::reversed) {
            due -= Money(json::parse(earlier->request).at("amount").as_int64());
        }
    }
    if (due != Money()) {
        const Date date = std::min(std::max(day, deed.group.head().firstOpenDay), deed.group.today());
        const json::object members{{"channel", bill.channel.value},
                                   {"amount", due.minor()},
                                   {"date", formatDate(date)},
                                   {"maker", bill.actor},
                                   {"approver", deed.actor.name},
                                   {"bill_sha256", toHex(bill.digest)},
                                   {"memo", Phrase::of("Fees of %1 for %2", bill.channel.value, formatDate(day))}};
        deed.group.post(rules::platformRequest(keyOf(number), "channel_fees", members), {.label = deed.actor.name})
            .require();
    }
    return due;
}

/// The others may state some of the same fees, so what waits on them changes too.
Money accrueFees(const Deed& deed, const BillRecord& bill, const std::vector<Date>& days,
                 std::vector<BillRecord> others) {
    Money accrued;
    for (const Date day : days) {
        accrued += accrueFeesOfDay(deed, bill, day);
    }
    for (BillRecord& other : others) {
        if (other.feesWaiting) {
            updateFeesWaiting(deed.db(), other, deed.group.book().currency);
        }
    }
    return accrued;
}

} // namespace

void requireSecondPerson(const Actor& actor, const BillRecord& bill) {
    if (bill.actor == actor.name && actor.role != Role::Operator) {
        throw Failure(Code::Forbidden, Phrase::of("You brought this bill, so another approver must act on it."));
    }
}

void updateFeesWaiting(store::Connection& db, BillRecord& bill, Currency currency) {
    const auto fees = store::unapprovedFees(db, bill);
    bill.feesWaiting = fees ? std::optional(reconcile::roundedFee(*fees, currency)) : std::nullopt;
    store::saveFeesWaiting(db, bill);
}

Money approveFees(posting::Book& book, const Actor& actor, BillId id) {
    return perform(book, actor, Permission::Approve, [&](Deed& deed) {
        BillRecord bill = store::requireBill(deed.db(), id);
        requireSecondPerson(actor, bill);
        const std::vector<Date> days = store::approveStatedFees(deed.db(), bill);
        const bool waited = std::exchange(bill.feesWaiting, std::nullopt).has_value();
        store::saveFeesWaiting(deed.db(), bill);
        const Money accrued = accrueFees(deed, bill, days, store::billsWithFeesWaiting(deed.db(), bill.channel, days));
        if (waited || accrued != Money()) {
            deed.log("fees_approved", bill.channel.value, {{"bill", bill.id.value}, {"amount", accrued.minor()}});
        }
        return accrued;
    });
}

Money withdrawFees(const Deed& deed, const BillRecord& bill, const std::vector<BillRecord>& others) {
    return accrueFees(deed, bill, store::withdrawStatedFees(deed.db(), bill, others), others);
}

} // namespace counterfoil::office
