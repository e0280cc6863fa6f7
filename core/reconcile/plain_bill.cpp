#include "core/reconcile/layouts.h"
#include "core/reconcile/plain_totals.h"
#include "core/tables/headers.h"
#include "core/values/message.h"

#include <QMap>

#include <algorithm>

namespace counterfoil::reconcile {
namespace {

Movement movementOfPlainRow(const tables::CsvReader& reader) {
    using enum Movement;
    static const QMap<QString, Movement> types{{"payment", Payment},
                                               {"paymentsucceeded", Payment},
                                               {"交易", Payment},
                                               {"支付", Payment},
                                               {"refund", Refund},
                                               {"refundsucceeded", Refund},
                                               {"退款", Refund},
                                               {"chargeback", Chargeback},
                                               {"chargebackopened", Chargeback},
                                               {"拒付", Chargeback},
                                               {"chargebackwon", ChargebackWon},
                                               {"chargebackreversal", ChargebackWon}};
    if (!reader.has("type")) {
        return !numberOrNoneIn(reader, "out_refund_no").empty()   ? Refund
               : !numberOrNoneIn(reader, "chargeback_no").empty() ? Chargeback
                                                                  : Payment;
    }
    const auto type = types.find(tables::headerKey(reader.id("type")));
    if (type == types.end()) {
        reader.refuse("type", Message::of("is not payment, refund, chargeback or chargeback_won"));
    }
    return *type;
}

bool plainRowSucceeded(const tables::CsvReader& reader, Movement movement) {
    static const QStringList succeeded{
        "success",      "succeeded",     "successful", "complete", "completed", "paid",   "settled", "captured",
        "tradesuccess", "tradefinished", "成功",       "交易成功", "支付成功",  "已支付", "已完成",  "ok"};
    static const QStringList movedNothing{"fail",     "failed",     "failure",  "error",  "declined", "denied",
                                          "rejected", "cancelled",  "canceled", "void",   "voided",   "expired",
                                          "pending",  "processing", "unpaid",   "notpay", "失败",     "交易失败",
                                          "支付失败", "退款失败",   "已取消",   "未支付", "待支付",   "处理中"};
    static const QStringList refunded{"refunded", "partiallyrefunded", "已退款", "退款成功"};
    if (!reader.hasColumn("status")) {
        return true;
    }
    const QString status = tables::headerKey(reader.id("status"));
    // Without a type, nothing says whether such a row is the payment or its refund.
    const bool typed = reader.has("type") || movement != Movement::Payment;
    if (succeeded.contains(status) || (typed && refunded.contains(status))) {
        return true;
    }
    if (!movedNothing.contains(status)) {
        reader.refuse("status", Message::of("does not say whether money moved; write succeeded or failed"));
    }
    return false;
}

BillRow plainRow(const tables::CsvReader& reader, const BillReading& reading, Movement movement) {
    checkCurrency(reader, "currency", reading.currency);
    BillRow row{{.movement = movement,
                 .tradeNo = TradeNo(numberIn(reader, "trade_no")),
                 .outTradeNo = OutTradeNo(numberOrNoneIn(reader, "out_trade_no")),
                 .outRefundNo = OutRefundNo(numberOrNoneIn(reader, "out_refund_no")),
                 .amount = reader.amount("amount", reading.currency),
                 .chargebackNo = ChargebackNo(isChargeback(movement) ? numberOrNoneIn(reader, "chargeback_no") : "")},
                reader.line(),
                feeIn(reader, "fee", reading.currency)};
    if (movement == Movement::Refund && row.outRefundNo.value.empty()) {
        reader.refuse("out_refund_no", Message::of("holds no number, and a refund is known by it"));
    }
    if (reader.hasColumn("date") || reader.hasColumn("time")) {
        row.at = reader.instant("date", "time", reading.zone);
    }
    return row;
}

/// Such a row often has no number, time or amount.
BillRow failedPlainRow(const tables::CsvReader& reader, const BillReading& reading, Movement movement) {
    BillRow row{{.movement = movement}, reader.line(), feeIn(reader, "fee", reading.currency)};
    if (reader.has("amount")) {
        row.amount = reader.amount("amount", reading.currency);
    }
    if (reader.has("date") || reader.has("time")) {
        row.at = reader.instant("date", "time", reading.zone);
    }
    return row;
}

/// Beside an amount in 分, a bare fee may be in either unit.
void requireUnitOfFee(const tables::CsvReader& reader) {
    const auto unit = tables::Header(reader.heading("amount")).unit;
    if (unit && unit->power != 0 && reader.hasColumn("fee") && !tables::Header(reader.heading("fee")).unit) {
        tables::refuseLine(reader.line(), Message::of("the amounts are counted in %1, so the header of the fees must "
                                                      "name its unit too",
                                                      quote(unit->spelling)));
    }
}

/// The sign that a figure has on all the rows that it is shown.
class OneSign {
public:
    /// The line of an earlier row with the other sign, if there is one.
    std::optional<std::int64_t> contradictedBy(std::int64_t figure, std::int64_t line) {
        if (figure == 0) {
            return std::nullopt;
        }
        if (firstLine_ == 0) {
            firstLine_ = line;
            negative_ = figure < 0;
        }
        return negative_ != (figure < 0) ? std::optional(firstLine_) : std::nullopt;
    }

    bool negative() const { return negative_; }

private:
    std::int64_t firstLine_ = 0;
    bool negative_ = false;
};

} // namespace

tables::Layout plainLayout() {
    return {Message::of("a plain bill"),
            {{"trade_no", {"transaction_id", "交易号"}},
             {"amount", {"金额"}},
             {"out_trade_no", {"商户订单号"}, false},
             {"type", {"类型"}, false},
             {"status", {"state", "payment status", "transaction status", "状态", "交易状态", "支付状态"}, false},
             {"out_refund_no", {"商户退款单号"}, false},
             {"chargeback_no", {}, false},
             {"currency", {"币种"}, false},
             {"fee", {"fees", "手续费"}, false},
             {"date", {"日期"}, false},
             {"time", {"paid_at", "时间"}, false}}};
}

Bill readPlain(tables::CsvReader& reader, const BillReading& reading) {
    requireUnitOfFee(reader);
    Bill bill{.layout = "plain", .zone = reading.zone};
    bill.listsRefunds = reader.hasColumn("out_refund_no");
    PlainTotals totals(reading.currency);
    OneSign charges;
    OneSign chargebacks;
    while (reader.next()) {
        if (totals.takeTotal(reader)) {
            continue;
        }
        const Movement movement = movementOfPlainRow(reader);
        if (!plainRowSucceeded(reader, movement)) {
            const BillRow failed = failedPlainRow(reader, reading, movement);
            totals.add(failed, false);
            passOver(bill, failed, reading);
            continue;
        }
        BillRow row = plainRow(reader, reading, movement);
        const bool charged = movement == Movement::Payment || movement == Movement::Chargeback;
        if (const auto other = charges.contradictedBy(charged ? row.fee.value_or(0) : 0, row.line)) {
            reader.refuse("fee",
                          Message::of("has the opposite sign to the fee on line %1, though both are charges", *other));
        }
        if (const auto other =
                chargebacks.contradictedBy(movement == Movement::Chargeback ? row.amount.minor() : 0, row.line)) {
            reader.refuse("amount",
                          Message::of("has the opposite sign to the chargeback on line %1; one that was given "
                                      "back has the type chargeback_won",
                                      *other));
        }
        totals.add(row, true);
        addRow(bill, std::move(row), reading);
    }
    totals.finish();
    // No provider pays for taking a payment, so this one's signs say what a fee does to the balance.
    for (BillRow& row : bill.rows) {
        if (row.fee && charges.negative()) {
            row.fee = -*row.fee;
        }
    }
    return bill;
}

} // namespace counterfoil::reconcile
