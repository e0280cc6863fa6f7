#include "core/store/payments/differences.h"
#include "core/office/payments/bill_fees.h"
#include "core/office/payments/book_side.h"
#include "core/office/payments/provider_events.h"
#include "core/office/payments/reconciliation.h"
#include "core/reconcile/other_channels.h"
#include "core/rules/payments/provider_events.h"
#include "core/store/payments/bills.h"
#include "core/values/message.h"

namespace counterfoil::office {
namespace {

/// Runs `settle`, which returns the new state, on a difference that is still open. A long bill that is being stored or
/// withdrawn may hold its row, so that is waited for before the head is locked.
template <class Settle>
Difference resolveDifference(const LongDeed& longDeed, DifferenceId id, const std::string& note, Settle settle) {
    longDeed.actor.require(Permission::Approve);
    requireStorableNote(note);
    store::Connection& db = longDeed.db();
    Difference difference = store::requireDifference(db, id);
    if (difference.state != differs::open) {
        throw Failure(Code::WrongState, Message::of("This difference has been %1 already.", Word(difference.state)));
    }
    if (difference.bill) {
        requireSecondPerson(longDeed.actor, store::requireBill(db, *difference.bill));
    }
    longDeed.finish(Permission::Approve, [&](const Deed& deed) {
        difference.state = settle(deed, difference);
        difference.note = note;
        difference.resolvedBy = deed.actor.name;
        difference.resolvedAt = deed.group.now();
        store::updateDifference(deed.db(), difference);
        deed.log("difference_" + difference.state, difference.transaction.number(), {{"id", id.value}, {"note", note}});
    });
    return difference;
}

ProviderEvent eventOfBillRow(const Deed& deed, const Difference& difference) {
    using Type = ProviderEvent::Type;
    static const std::map<Movement, Type> types{{Movement::Payment, Type::PaymentSucceeded},
                                                {Movement::Refund, Type::RefundSucceeded},
                                                {Movement::Chargeback, Type::ChargebackOpened},
                                                {Movement::ChargebackWon, Type::ChargebackWon}};
    const BillRecord bill = store::requireBill(deed.db(), difference.bill.value());
    const Transaction& row = difference.transaction;
    const json::object evidence{{"bill_sha256", toHex(bill.digest)},
                                {"line", difference.line.value()},
                                {"maker", bill.actor},
                                {"approver", deed.actor.name}};
    ProviderEvent event{.type = types.at(row.movement),
                        .outTradeNo = row.outTradeNo,
                        .tradeNo = row.tradeNo,
                        .outRefundNo = row.movement == Movement::Refund ? row.outRefundNo : OutRefundNo(),
                        .amount = row.amount,
                        .currency = deed.group.book().currency,
                        .at = row.at.value_or(deed.group.book().zone.startOf(difference.day)),
                        .raw = json::serialize(evidence)};
    event.chargebackNo = row.chargebackNo;
    event.source = ProviderEvent::Source::Bill;
    return event;
}

void requireBookable(store::Connection& db, const Difference& difference) {
    if (!difference.bookable()) {
        throw Failure(Code::WrongState, difference.obstacle.empty() ? Message::of("The book has this one already.")
                                                                    : difference.obstacle);
    }
    // The callback may have come to the right channel since the bill was read.
    if (const auto other = otherChannelOf(db, difference.channel, difference.transaction)) {
        throw Failure(Code::WrongState, reconcile::belongsElsewhere(*other));
    }
}

} // namespace

void requireStorableNote(const std::string& note) {
    if (note.size() > maxDifferenceNoteBytes || QString::fromStdString(note).toStdString() != note) {
        throw Failure(Code::InvalidRequest,
                      Message::of("A note must be UTF-8 text of %1 bytes at most.", maxDifferenceNoteBytes));
    }
}

Difference bookDifference(const LongDeed& longDeed, DifferenceId id, const std::string& note) {
    return resolveDifference(longDeed, id, note, [](const Deed& deed, Difference& difference) {
        requireBookable(deed.db(), difference);
        const posting::Outcome outcome =
            postEvent(deed.group, difference.channel, eventOfBillRow(deed, difference), deed.actor.name);
        if (const auto cause = rules::whyNotBooked(outcome.require())) {
            throw Failure(Code::WrongState, cause->detail);
        }
        difference.voucher = outcome.require().seq;
        // Its callback may have come since the bill was read.
        return outcome.replayed ? differs::cleared : differs::booked;
    });
}

Difference acceptDifference(const LongDeed& longDeed, DifferenceId id, const std::string& note) {
    if (QString::fromStdString(note).trimmed().isEmpty()) {
        throw Failure(Code::InvalidRequest, Message::of("Say in a note why the difference is accepted."));
    }
    return resolveDifference(longDeed, id, note,
                             [](const Deed& /*deed*/, const Difference& /*difference*/) { return differs::accepted; });
}

} // namespace counterfoil::office
