#include "core/store/payments/provider_records.h"
#include "core/tables/export.h"
#include "core/values/month.h"
#include "server/demo/stage.h"

namespace counterfoil::demo {

void playBill(Stage& stage) {
    using namespace std::chrono_literals;
    const BookInfo& book = stage.book.info();
    const Month month = monthOf(book.start);
    std::vector<Row> rows;
    const auto list = [&](const store::ProviderRecord& record) {
        const bool payment = record.type == store::ProviderRecord::Type::Payment;
        const Money fee = record.amount.share(payment ? 60 : -60, maxFeeBps);
        rows.push_back({record.at, payment ? "payment" : "refund", record.tradeNo.value, record.outTradeNo.value,
                        record.outRefundNo.value, Amount(record.amount, book.currency), Amount(fee, book.currency)});
    };
    stage.book.read([&](store::Snapshot& snapshot) {
        store::forEachProviderRecord(snapshot, ChannelName(checkoutChannel), book.zone.startOf(book.start),
                                     book.zone.startOf(firstDayOf(month + std::chrono::months(1))), list);
    });

    // The buyer of this order paid, but the callback was lost: only the bill knows.
    const Money amount(12'800);
    const json::value order = stage.post(featuredMerchant, {{"order_no", "W-lost-callback"},
                                                            {"kind", "order"},
                                                            {"currency", book.currency.code()},
                                                            {"amount", amount.minor()},
                                                            {"date", formatDate(lastDayOf(month))},
                                                            {"expires_in", 7 * 24 * 3600},
                                                            {"memo", "茶艺课 Tea class"}});
    list({.type = store::ProviderRecord::Type::Payment,
          .outTradeNo = OutTradeNo(stringOf(order.at("out_trade_no"))),
          .tradeNo = TradeNo("4200009999"),
          .amount = amount,
          .at = book.zone.startOf(lastDayOf(month)) + 20h});

    const auto bill = tables::Export::open(
        tables::Format::Csv, stage.home.folder() / billName, {.zone = book.zone},
        {{"time"}, {"type"}, {"trade_no"}, {"out_trade_no"}, {"out_refund_no"}, {"amount"}, {"fee"}});
    bill->write(rows);
    bill->finish();
}

} // namespace counterfoil::demo
