#include "tests/files/files.h"
#include "tests/providers/payments.h"
#include "tests/runner/suite.h"

namespace counterfoil::test {

class ReconcileTest : public QObject {
    Q_OBJECT

    TestBook book_{{"--start", "2024-01-01"}};
    TestServer server_{book_};
    TestMerchant shop_{book_, server_};
    std::optional<Checkout> checkout_;
    std::map<QString, json::object> vouchers_;
    int orders_ = 0;

    /// An order, and the line that its payment has on a bill.
    BillLine ordered(std::int64_t fen, const QString& time) {
        const std::string number = std::to_string(++orders_);
        const Answer order = shop_.mustPost(orderOf("O" + number, fen, {{"date", "2024-01-01"}}));
        const BillLine line{("42000002632019021677001" + number).c_str(), order.text("/out_trade_no").c_str(), fen,
                            time};
        vouchers_[line.tradeNo] = order.json();
        return line;
    }

    Answer callBack(const BillLine& line) const {
        const bool refund = !line.outRefundNo.isEmpty();
        return checkout_->report(refund ? "refund.succeeded" : "payment.succeeded",
                                 vouchers_.at(refund ? line.outRefundNo : line.tradeNo),
                                 {{"trade_no", line.tradeNo.toStdString()},
                                  {"time", QString(line.time).replace(' ', 'T').toStdString() + "+08:00"}});
    }

    BillLine paid(std::int64_t fen, const QString& time) {
        const BillLine line = ordered(fen, time);
        callBack(line);
        return line;
    }

    /// A refund that the provider has not confirmed yet.
    BillLine refunded(BillLine line, std::int64_t fen) {
        const json::object refund = refundOf("B" + std::to_string(++orders_), orderNoOf(line), fen);
        const Answer answer = shop_.mustPost(with(refund, {{"date", line.time.left(10).toStdString()}}));
        line.fen = fen;
        line.fee = 0;
        line.outRefundNo = answer.text("/out_refund_no").c_str();
        vouchers_[line.outRefundNo] = answer.json();
        return line;
    }

    std::string orderNoOf(const BillLine& line) const { return stringOf(vouchers_.at(line.tradeNo).at("order_no")); }

    /// The four counts and the exit code, or the complaint.
    QString reconcile(const QByteArray& bill, Arguments more = {}) const {
        more.insert(more.begin(),
                    {"reconcile", saved(book_.scratch("bill"), bill), "--channel", checkout_->name, "--json"});
        const Ran ran = book_.run(more);
        if (ran.out.empty()) {
            return ran.err.c_str();
        }
        QString counts;
        for (const char* name : {"matched", "missing_in_book", "missing_in_bill", "amount_differs"}) {
            counts += QString::number(ran.json().at(name).as_int64()) + ' ';
        }
        return counts + "exit " + QString::number(ran.exitCode);
    }

    std::vector<json::object> differences(const std::string& state = "open") const {
        return book_.report("differences", {"--channel", checkout_->name, "--state", state});
    }

    Ran resolve(const std::string& how, const json::object& difference) const {
        return book_.run({"difference", how, json::serialize(difference.at("id")), "--note", "seen", "--json"});
    }

    std::int64_t owedByProvider() const { return -platformBalance(book_, "clearing:" + checkout_->name); }

private slots:
    void init() { checkout_.emplace(book_, server_); }

    void onePaymentMatchesInEveryLayout() {
        BillLine payment = paid(820, "2024-01-02 10:00:00");
        payment.fee = 5000;
        for (const auto layout : {WechatLayout::All, WechatLayout::Older, WechatLayout::SuccessOnly}) {
            QCOMPARE(reconcile(wechatBill({payment}, layout)), "1 0 0 0 exit 0");
        }
        QCOMPARE(reconcile(QByteArray::fromStdString(readFile(zipped(book_.scratch("zip"), alipayBill({payment}))))),
                 "1 0 0 0 exit 0");
        QCOMPARE(
            reconcile(("trade_no,amount,fee\n" + payment.tradeNo + ",8.2,0.05").toUtf8(), {"--from", "2024-01-02"}),
            "1 0 0 0 exit 0");
        QCOMPARE(owedByProvider(), 815);
    }

    void eachRowHasExactlyOneOutcome() {
        const BillLine right = paid(100, "2024-01-03 10:00:00");
        BillLine wrong = paid(200, "2024-01-03 11:00:00");
        wrong.fen = 201;
        BillLine repeat = right;
        repeat.fen = 3;
        const BillLine missed = ordered(300, "2024-01-03 12:00:00");
        paid(400, "2024-01-03 13:00:00");
        paid(500, "2024-01-04 00:00:00");
        const QByteArray bill = wechatBill({repeat, right, right, wrong, missed});
        for (int run = 0; run < 2; ++run) {
            QCOMPARE(reconcile(bill), "1 3 1 1 exit 2");
            QCOMPARE(differences().size(), 5);
        }
        const auto found = differences();
        QVERIFY(resolve("book", found.at(0)).failedWith("Another row of the bill has this number"));
        QVERIFY(resolve("book", found.at(2)).failedWith("The book has this one already"));
        QVERIFY(resolve("accept", found.at(2)).ok());
        QVERIFY(resolve("accept", found.at(2)).failedWith("accepted already"));
        QCOMPARE(reconcile(bill), "1 3 1 1 exit 2");
        QCOMPARE(differences("accepted").at(0).at("book_amount"), 200);
        QCOMPARE(owedByProvider(), 1200);
    }

    void aMissedPaymentIsBookedSoThatItsCallbackReplays() {
        const BillLine missed = ordered(1999, "2024-01-05 23:00:00");
        QCOMPARE(reconcile(wechatBill({missed})), "0 1 0 0 exit 2");
        QCOMPARE(resolve("book", differences().at(0)).json().at("state"), "booked");
        QCOMPARE(figuresOf(shop_, orderNoOf(missed)), "paid 1999 0");

        QCOMPARE(callBack(missed).status, 200);
        const std::string key = "payment/" + checkout_->name + '/' + missed.tradeNo.toStdString();
        QCOMPARE(book_.report("attempts", {"--order-no", key}).at(0).at("outcome"), "replayed");
        QCOMPARE(book_.report("journal", {"--order-no", key}).at(0).at("date"), "2024-01-05");
        QCOMPARE(owedByProvider(), 1999);
        QCOMPARE(reconcile(wechatBill({missed})), "1 0 0 0 exit 0");
    }

    void aCallbackThatComesFirstClearsTheDifference() {
        const BillLine late = ordered(700, "2024-01-06 09:00:00");
        QCOMPARE(reconcile(wechatBill({late})), "0 1 0 0 exit 2");
        callBack(late);
        QCOMPARE(resolve("book", differences().at(0)).json().at("state"), "cleared");
        QCOMPARE(owedByProvider(), 700);
    }

    void matchesAcrossMidnight() {
        const BillLine first = paid(100, "2024-01-07 12:00:00");
        BillLine straggler = paid(200, "2024-01-07 23:59:59");
        const BillLine second = paid(300, "2024-01-08 12:00:00");
        QCOMPARE(reconcile(wechatBill({first})), "1 0 1 0 exit 2");
        straggler.time = "2024-01-08 00:00:01";
        QCOMPARE(reconcile(wechatBill({straggler, second})), "2 0 0 0 exit 0");
        QCOMPARE(differences().size(), 0);
        QCOMPARE(reconcile(wechatBill({first})), "1 0 0 0 exit 0");

        paid(400, "2024-01-09 12:00:00");
        QCOMPARE(reconcile(wechatBill({paid(500, "2024-01-09 23:59:58"), paid(600, "2024-01-10 12:00:00")})),
                 "2 0 0 0 exit 0");
    }

    void matchesRefundsByTheirOwnNumbers() {
        const BillLine payment = paid(1000, "2024-01-11 10:00:00");
        const BillLine confirmed = refunded(payment, 200);
        const BillLine unconfirmed = refunded(payment, 200);
        BillLine misstated = refunded(payment, 200);
        misstated.fen = 201;
        callBack(confirmed);
        QCOMPARE(reconcile(wechatBill({payment}, WechatLayout::SuccessOnly)), "1 0 0 0 exit 0");
        QCOMPARE(reconcile(wechatBill({confirmed, unconfirmed, misstated}, WechatLayout::RefundOnly)),
                 "1 2 0 0 exit 2");
        const auto found = differences();
        QVERIFY(resolve("book", found.at(0)).ok());
        QVERIFY(resolve("book", found.at(1)).failedWith("this refund for another amount"));
        QCOMPARE(owedByProvider(), 600);
    }

    void aRefundMadeAtTheProviderIsBookedSoThatItsCallbackReplays() {
        const BillLine payment = ordered(1000, "2024-01-22 10:00:00");
        BillLine refund = payment;
        refund.outRefundNo = "console-1";
        refund.fen = 400;
        const BillLine stranger{"4203", "A", 100, payment.time, "console-2"};
        const QByteArray bill = wechatBill({payment, refund, stranger});
        QCOMPARE(reconcile(bill), "0 3 0 0 exit 2");
        const auto found = differences();
        QVERIFY(resolve("book", found.at(1)).failedWith("no payment"));
        QVERIFY(resolve("book", found.at(0)).ok() && resolve("book", found.at(1)).ok());
        QVERIFY(resolve("book", found.at(2)).failedWith("no payment with this trade number"));

        const json::object told{
            {"trade_no", payment.tradeNo.toStdString()}, {"out_refund_no", "console-1"}, {"amount", 400}};
        QCOMPARE(checkout_->report("refund.succeeded", vouchers_.at(payment.tradeNo), told).status, 200);
        QCOMPARE(figuresOf(shop_, orderNoOf(payment)), "paid 1000 400");
        QCOMPARE(owedByProvider(), 600);
        QCOMPARE(reconcile(bill), "2 1 0 0 exit 2");
    }

    void aChargebackIsBookedOnceWhetherTheBillOrTheCallbackComesFirst() {
        const BillLine first = paid(10'000, "2024-01-23 10:00:00");
        const BillLine second = paid(10'000, "2024-01-23 11:00:00");
        const auto chargeBack = [&](const BillLine& line, const std::string& number, std::int64_t amount) {
            const json::object told{{"trade_no", line.tradeNo.toStdString()},
                                    {"chargeback_no", number},
                                    {"amount", amount},
                                    {"fee", 1500},
                                    {"time", "2024-01-23T15:00:00+08:00"}};
            return checkout_->report("chargeback.opened", vouchers_.at(line.tradeNo), told).status;
        };
        QCOMPARE(chargeBack(second, "CB-1", 3000), 200);
        QCOMPARE(chargeBack(second, "CB-2", 2000), 200);
        const QString payments = "trade_no,type,amount,fee\n%1,payment,100,\n%2,payment,100,\n";
        QCOMPARE(reconcile(payments.arg(first.tradeNo, second.tradeNo).toUtf8()), "2 0 0 0 exit 0");

        const QByteArray bill = (payments + "%1,chargeback,-100,\n%2,chargeback,-20,15\n%2,chargeback,-30,16\n")
                                    .arg(first.tradeNo, second.tradeNo)
                                    .toUtf8();
        QCOMPARE(reconcile(bill), "4 1 0 0 exit 2");
        QCOMPARE(owedByProvider(), 20'000 - 3000 - 2000 - 1500 - 1600);
        QCOMPARE(differences().at(0).at("type"), "chargeback");
        QVERIFY(resolve("book", differences().at(0)).ok());
        QCOMPARE(chargeBack(first, "CB-3", 10'000), 200);
        QCOMPARE(shop_.get("/v1/vouchers/" + orderNoOf(first) + "/status").number("/charged_back"), 10'000);
        QCOMPARE(reconcile(bill, {"--to", "2024-01-23"}), "5 0 0 0 exit 0");
    }

    void aChargebacksFeeOnABillIsNotChargedAgainByItsCallbacks() {
        const BillLine line = paid(10'000, "2024-01-23 10:00:00");
        const QByteArray bill =
            QString("trade_no,type,amount,fee\n%1,payment,100,\n%1,chargeback,-30,15\n").arg(line.tradeNo).toUtf8();
        QCOMPARE(reconcile(bill), "1 1 0 0 exit 2");
        const json::object told{{"trade_no", line.tradeNo.toStdString()},
                                {"chargeback_no", "CB-4"},
                                {"amount", 3000},
                                {"fee", 1500},
                                {"time", "2024-01-23T15:00:00+08:00"}};
        checkout_->report("chargeback.opened", vouchers_.at(line.tradeNo), told);
        QCOMPARE(owedByProvider(), 10'000 - 3000 - 1500);
        QCOMPARE(reconcile(bill), "2 0 0 0 exit 0");
        checkout_->report("chargeback.won", vouchers_.at(line.tradeNo), told);
        QCOMPARE(owedByProvider(), 10'000 - 1500);
    }

    void aCouponLeavesClearingAtWhatTheProviderSettles() {
        BillLine payment = paid(1000, "2024-01-24 10:00:00");
        payment.coupon = 500;
        payment.fee = 3000;
        QCOMPARE(reconcile(wechatBill({payment})), "1 0 0 0 exit 0");
        QCOMPARE(owedByProvider(), 497);

        BillLine refund = refunded(payment, 400);
        refund.coupon = 200;
        callBack(refund);
        QCOMPARE(reconcile(wechatBill({payment, refund})), "2 0 0 0 exit 0");
        QCOMPARE(owedByProvider(), 297);
    }

    void aFailedRowIsNoPayment() {
        const BillLine unpaid = ordered(1000, "2024-01-25 10:00:00");
        const auto billOf = [](const BillLine& line) {
            return QString("trade_no,out_trade_no,amount,fee,status,time\n%1,%2,10.00,0.10,Failed,%3")
                .arg(line.tradeNo, line.outTradeNo, line.time)
                .toUtf8();
        };
        QCOMPARE(reconcile(billOf(unpaid)), "0 0 0 0 exit 0");
        QCOMPARE(owedByProvider(), 0);
        QCOMPARE(reconcile(billOf(paid(1000, unpaid.time))), "0 0 1 0 exit 2");
    }

    void anUnknownColumnStopsTheBillUntilItIsIgnored() {
        const QByteArray bill =
            ("trade_no,amount,Net Amount\n" + paid(100, "2024-01-26 10:00:00").tradeNo + ",1,0.99").toUtf8();
        QVERIFY(reconcile(bill).contains("\"Net Amount\""));
        QCOMPARE(reconcile(bill, {"--ignore-column", "net amount"}), "1 0 0 0 exit 0");
    }

    void aDaysFeesAreSummedThenRoundedAndAccruedOnce() {
        std::vector<BillLine> lines;
        for (int count = 0; count < 3; ++count) {
            lines.push_back(paid(100, "2024-01-12 10:00:00"));
            lines.back().fee = 600;
        }
        BillLine refund = refunded(lines.front(), 100);
        refund.fee = -600;
        callBack(refund);
        reconcile(wechatBill(lines, WechatLayout::SuccessOnly));
        QCOMPARE(owedByProvider(), 200 - 2);
        reconcile(wechatBill({refund}, WechatLayout::RefundOnly));
        QCOMPARE(owedByProvider(), 200 - 1);

        lines.push_back(refund);
        const json::object before = book_.must({"verify"}).json();
        QCOMPARE(reconcile(wechatBill(lines)), "4 0 0 0 exit 0");
        QCOMPARE(book_.must({"verify"}).json(), before);
    }

    void twoRunsAtOnceAccrueOnce() {
        BillLine line = paid(100, "2024-01-13 10:00:00");
        line.fee = 1000;
        const Arguments command{"reconcile", saved(book_.scratch("bill"), wechatBill({line})),
                                "--channel", checkout_->name,
                                "--data",    book_.folder()};
        Process first(counterfoilProgram(), command);
        Process second(counterfoilProgram(), command);
        QVERIFY(first.wait().ok() && second.wait().ok());
        QCOMPARE(owedByProvider(), 99);
    }

    void aBillOlderThanTheBookIsCountedAndBookedOnTheFirstOpenDay() {
        const BillLine old{"4200", "autotest_1", 3, "2019-02-19 05:01:46", "", 1000};
        QCOMPARE(reconcile(wechatBill({old})), "0 1 0 0 exit 2");
        QVERIFY(resolve("book", differences().at(0)).ok());
        QCOMPARE(exceptionsAbout(book_, "4200"), "unknown_order open");
        for (const json::object& entry : book_.report("journal", {"--account", "clearing:" + checkout_->name})) {
            QCOMPARE(entry.at("date"), "2024-01-01");
        }
        QCOMPARE(owedByProvider(), 2);
    }

    void aRowTakenOutOfTheBillIsMissed() {
        const BillLine kept = paid(100, "2024-01-15 10:00:00");
        const BillLine removed = paid(200, "2024-01-15 11:00:00");
        QCOMPARE(reconcile(wechatBill({kept, removed})), "2 0 0 0 exit 0");
        for (int run = 0; run < 2; ++run) {
            QCOMPARE(reconcile(wechatBill({kept})), "1 0 1 0 exit 2");
            QCOMPARE(differences().size(), 1);
        }
        QCOMPARE(reconcile(wechatBill({kept, removed})), "2 0 0 0 exit 0");
        QCOMPARE(differences().size(), 0);
    }

    void anOldRowDoesNotStretchTheBill() {
        const BillLine old = paid(100, "2024-01-16 10:00:00");
        paid(200, "2024-01-16 11:00:00");
        paid(300, "2024-01-20 11:00:00");
        const QByteArray bill = wechatBill({old, paid(400, "2024-01-30 10:00:00"), paid(500, "2024-01-30 11:00:00")});
        QCOMPARE(reconcile(bill), "3 0 0 0 exit 0");
        QCOMPARE(reconcile(bill, {"--from", "2024-01-16"}), "3 0 2 0 exit 2");
    }

    void aBillWithoutTimesCoversTheDaysOfItsRowsInTheBook() {
        const BillLine listed = paid(100, "2024-01-17 10:00:00");
        paid(200, "2024-01-17 11:00:00");
        paid(300, "2024-01-18 11:00:00");
        QCOMPARE(reconcile("trade_no,amount\nunknown,1"), "0 1 0 0 exit 2");
        QCOMPARE(reconcile(("trade_no,amount\nunknown,1\n" + listed.tradeNo + ",1").toUtf8()), "1 1 1 0 exit 2");
    }

    void aRowForAnotherOrderDoesNotMatch() {
        BillLine line = paid(100, "2024-01-19 10:00:00");
        line.outTradeNo = "another";
        QCOMPARE(reconcile(wechatBill({line})), "0 1 0 0 exit 2");
        QVERIFY(resolve("book", differences().at(0)).failedWith("for another order"));
    }

    void eachNumberThatStatesAFeeCountsOnceMatchedOrNot() {
        BillLine line = paid(1000, "2024-01-21 10:00:00");
        line.fee = 6000;
        BillLine wrong = paid(1000, "2024-01-21 11:00:00");
        wrong.fen = wrong.fee = 9000;
        reconcile(wechatBill({line, line, wrong, {"4202", "A", 100, line.time, "", 9000}}));
        QCOMPARE(owedByProvider(), 2000 - 6 - 9 - 9);
        const json::object before = book_.must({"verify"}).json();
        reconcile(("trade_no,amount\n" + line.tradeNo + ",10").toUtf8());
        reconcile(("trade_no,amount,fee\n" + line.tradeNo + ",10,").toUtf8());
        reconcile(wechatBill({line}));
        QCOMPARE(book_.must({"verify"}).json(), before);
    }

    void aRefusedBillLeavesNothing() {
        const QByteArray bill = wechatBill({{"4201", "A", 100, "2024-01-14 10:00:00", "", 1000}});
        QVERIFY(reconcile(QByteArray(bill).replace("`1.0,", "`2.0,")).contains("disagrees with its own summary"));
        QVERIFY(reconcile(QByteArray(bill).replace("`4201", "4.2E+27")).contains("spreadsheet"));
        QVERIFY(reconcile(bill, {"--to", "9024-01-14"}).contains("over 10000 days"));
        QVERIFY(book_.run({"reconcile", book_.scratch("bill"), "--channel", "none"}).failedWith("no channel"));
        QCOMPARE(book_.report("bills", {"--channel", checkout_->name}).size(), 0);
        QCOMPARE(owedByProvider(), 0);
    }
};

COUNTERFOIL_SUITE(ReconcileTest)

} // namespace counterfoil::test

#include "reconcile_test.moc"
