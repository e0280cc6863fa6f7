#include "core/reconcile/bill.h"
#include "core/reconcile/days.h"
#include "core/tables/archive.h"
#include "tests/files/files.h"
#include "tests/runner/suite.h"

#include <QStringDecoder>
#include <QStringEncoder>

namespace counterfoil::test {

class BillTest : public QObject {
    Q_OBJECT

    tables::Scratch scratch_;
    const BillLine payment_{"4200000263201902167700134212", "A1", 820, "2027-01-31 00:00:04", "", 5000};
    const BillLine refund_{"4200000263201902167700134212", "A1", 199, "2027-01-31 09:00:00", "R1", -1000};
    const QString paymentRead_ = "payment 4200000263201902167700134212 A1  820 5000 2027-01-30T16:00:04.000Z;";
    const QString refundRead_ = "refund 4200000263201902167700134212 A1 R1 199 -1000 2027-01-31T01:00:00.000Z;";

    /// The rows in words, or the refusal.
    static QString read(const std::filesystem::path& file, const std::optional<std::string>& encoding = {}) {
        std::string rows;
        const QString complaint = complaintOf([&] {
            const reconcile::BillReading reading{.zone = Zone::parse("Asia/Shanghai").value(), .encoding = encoding};
            for (const reconcile::BillRow& row : reconcile::readBill(file, reading).rows) {
                rows += std::string(wordOf(row.movement)) + ' ' + row.tradeNo.value + ' ' + row.outTradeNo.value + ' ' +
                        row.outRefundNo.value + ' ' + std::to_string(row.amount.minor()) + ' ' +
                        (row.fee ? std::to_string(*row.fee) : "none") + ' ' + (row.at ? formatInstant(*row.at) : "") +
                        ';';
            }
        });
        return complaint + rows.c_str();
    }

    QString read(const QByteArray& bytes, const std::optional<std::string>& encoding = {}) const {
        return read(saved(scratch_ / "bill", bytes), encoding);
    }

    QString plain(const char* text) const { return read(QByteArray(text)); }

    QByteArray gzipped(const QByteArray& bytes) const {
        return QByteArray::fromStdString(runProgram("gzip", {"-c"}, {.input = bytes.toStdString()}).out);
    }

private slots:
    void readsOnePaymentAlikeInEveryWechatLayout() {
        for (const auto layout : {WechatLayout::All, WechatLayout::Older, WechatLayout::SuccessOnly}) {
            QCOMPARE(read(wechatBill({payment_}, layout)), paymentRead_);
        }
        for (const auto layout : {WechatLayout::All, WechatLayout::Older, WechatLayout::RefundOnly}) {
            QCOMPARE(read(wechatBill({refund_}, layout)), refundRead_);
        }
        QCOMPARE(read(gzipped(wechatBill({payment_, refund_}))), paymentRead_ + refundRead_);
    }

    void readsAlipayPackedOrNot() {
        const ZipContent files = alipayBill({payment_, refund_});
        const QByteArray details = files.rbegin()->second;
        QCOMPARE(read(zipped(scratch_ / "bill.zip", files)), paymentRead_ + refundRead_);
        QCOMPARE(read(details), paymentRead_ + refundRead_);
        const QByteArray savedAgain = QString(QStringDecoder("GBK").decode(details)).toUtf8();
        QVERIFY2(read(savedAgain).contains("encoding"), qPrintable(read(savedAgain)));
        QCOMPARE(read(savedAgain, "UTF-8"), paymentRead_ + refundRead_);
        QCOMPARE(read("\xEF\xBB\xBF" + savedAgain), paymentRead_ + refundRead_);
    }

    void takesAlipaysStrayQuotationMarksForText() {
        const QString details = QStringDecoder("GBK").decode(alipayBill({payment_, refund_}).rbegin()->second);
        for (const char* name : {"\"茶\t", "\"新\"茶\t", "5\" 茶\t", "\"茶,壶\""}) {
            QCOMPARE(read(QString(details).replace("茶\t", name).toUtf8(), "UTF-8"), paymentRead_ + refundRead_);
        }
    }

    void namesTheEncodingOfAWechatBillSavedAgain() {
        const QByteArray gbk = QStringEncoder("GBK").encode(QString(wechatBill({payment_}).mid(3)));
        QVERIFY2(read(gbk).startsWith("The file is a WeChat Pay bill that was saved in GB18030"),
                 qPrintable(read(gbk)));
        QCOMPARE(read(gbk, "GB18030"), paymentRead_);
    }

    void takesADashOrZeroForNoNumber() {
        QCOMPARE(read(QByteArray("trade_no,out_trade_no,out_refund_no,amount,fee\nT1,-,-,1,-\nT2,A,0,2,0\n")),
                 "payment T1   100 none ;payment T2 A  200 0 ;");
        QVERIFY(read(QByteArray("trade_no,type,out_refund_no,amount\nT1,refund,0,1")).contains("holds no number"));
    }

    void aFewStrayRowsDoNotStretchABillsDays() {
        const Date first = *parseDate("2027-01-01");
        const Zone zone = Zone::parse("Asia/Shanghai").value();
        // Takes the rows of each day, and counts days from `first`.
        const auto covered = [&](const std::map<int, int>& rows) {
            std::vector<Instant> times;
            for (const auto& [day, count] : rows) {
                times.insert(times.end(), count, zone.startOf(first + std::chrono::days(day)) + std::chrono::hours(12));
            }
            const DaySpan days = reconcile::daysOf(times, zone).value();
            return QString("%1 to %2").arg((days.first - first).count()).arg((days.last - first).count());
        };
        QCOMPARE(covered({{-30, 1}, {0, 1}}), "0 to 0");
        QCOMPARE(covered({{-1, 1}, {0, 10}}), "0 to 0");
        QCOMPARE(covered({{-400, 1}, {-9, 2}, {0, 3}, {1, 40}, {2, 40}, {60, 1}}), "1 to 2");
        QCOMPARE(covered({{-400, 1}, {0, 9}, {1, 40}, {2, 40}}), "0 to 2");
        QCOMPARE(covered({{0, 1}, {1, 1}}), "0 to 1");
        QCOMPARE(covered({{0, 1}, {9, 1}, {12, 1}, {30, 1}}), "0 to 30");
        QCOMPARE(covered({{0, 11}, {1, 5000}}), "0 to 1");
    }

    void readsAPlainBill() {
        QCOMPARE(read(QByteArray("Time;Type;Trade No;Out Trade No;Out Refund No;Amount;Fee\n"
                                 "2027/1/31 0:00:04;Payment;4200000263201902167700134212;A1;;8,2;0,05\n"
                                 "31.01.2027 9:00;REFUND;4200000263201902167700134212;A1;R1;-1,99;-0,01\n")),
                 paymentRead_ + refundRead_);
    }

    void countsOnlyRowsThatSucceeded() {
        QCOMPARE(plain("trade_no,amount,Status\nT1,1,Failed\nT2,2,SUCCESS\n,,declined\nT3,3,支付失败\nT4,4,Pending\n"),
                 "payment T2   200 none ;");
        for (const QByteArray header : {"交易状态", "Payment Status"}) {
            QCOMPARE(read("trade_no,amount," + header + "\nT1,1,失败\nT2,2,OK"), "payment T2   200 none ;");
        }
        for (const char* status : {"", "on hold", "Refunded"}) {
            QVERIFY2(read("trade_no,amount,status\nT1,1," + QByteArray(status)).contains("whether money moved"),
                     status);
        }
        QCOMPARE(plain("trade_no,type,amount,status\nT1,payment,1,Refunded"), "payment T1   100 none ;");

        const auto withRefundIn = [&](const QByteArray& state) {
            return read(wechatBill({payment_, refund_}).replace("`1.99,`,`,`,", "`1.99,`,`,`" + state + ','));
        };
        QCOMPARE(withRefundIn("FAIL"), paymentRead_);
        QCOMPARE(withRefundIn("PROCESSING"), paymentRead_ + refundRead_);
    }

    void passesOverATotalHoweverItIsLabelled() {
        const QByteArray rows = "trade_no,amount,fee\nT1,84.00,4.25\nT2,16.00,0.75\n";
        const QString read1And2 = "payment T1   8400 425000 ;payment T2   1600 75000 ;";
        for (const QByteArray label :
             {"Grand Total", "TOTAL:", "合计", "Totaal", "Σ", "2 rows", "", "-", "TOTAL_2027-01-31"}) {
            QCOMPARE(read(rows + label + ",100.00,5.00"), read1And2);
            QVERIFY2(read(rows + label + ",101.00,5.00").contains("101.00 in the column amount"), label);
            QVERIFY2(read(rows + label + ",100.00,5.01").contains("in the column fee"), label);
        }
        QCOMPARE(plain("trade_no,amount,fee\nTotal,100,5\nT1,84,4.25\nSubtotal,84,\nT2,16,0.75\nSubtotal,16,0.75\n"),
                 read1And2);
        QCOMPARE(plain("date,trade_no,amount\n2027-01-31,T1,1\nTotal,1,1"),
                 "payment T1   100 none 2027-01-30T16:00:00.000Z;");
        QCOMPARE(plain("trade_no,out_refund_no,amount\nT1,,5\nT1,R1,2\nTotal payments,,5\nTotal refunds,,2\nNet,,3"),
                 "payment T1   500 none ;refund T1  R1 200 none ;");
        QCOMPARE(plain("trade_no,amount,fee\nIn all,100,5\nT1,84,4.25\nT2,16,0.75\n"), read1And2);
        QCOMPARE(plain("date,trade_no,amount\n2027-01-31,T1,1\n2027-01-31,All trades,1"),
                 "payment T1   100 none 2027-01-30T16:00:00.000Z;");
        QVERIFY(read(rows + "Net payout,95.00,").contains("is no total either"));
        QVERIFY(read(rows + "Average,50.00,2.50").contains("is no total either"));
        // A payment may happen to equal those before it.
        QCOMPARE(plain("trade_no,amount\nT1,1\nT2,1"), "payment T1   100 none ;payment T2   100 none ;");
        QCOMPARE(plain("trade_no,amount\nab,1\ncd,1"), "payment ab   100 none ;payment cd   100 none ;");
    }

    void takesAPaymentsFeeForACostWhateverItsSign() {
        const QString costs = "payment T1   8400 425000 ;refund T1  R1 2000 -100000 ;";
        QCOMPARE(plain("trade_no,out_refund_no,amount,fee\nT1,,84,4.25\nT1,R1,20,-1"), costs);
        QCOMPARE(plain("trade_no,out_refund_no,amount,fee\nT1,,84,-4.25\nT1,R1,-20,1"), costs);
        QVERIFY(plain("trade_no,amount,fee\nT1,84,4.25\nT2,84,-4.25").contains("opposite sign to the fee on line 2"));
    }

    void takesNoRateOrFigureOfAnotherUnitForAFee() {
        for (const QByteArray header : {"Fee %", "fee (‰)", "commission"}) {
            QVERIFY2(read("trade_no,amount," + header + "\nT1,84,6").contains("is not one that is read"), header);
        }
        QVERIFY(plain("trade_no,金额(分),手续费\nT1,8400,425").contains("must name its unit"));
        QCOMPARE(plain("trade_no,金额(分),手续费(分)\nT1,8400,425"), "payment T1   8400 425000 ;");
    }

    void readsADateBesideATime() {
        QCOMPARE(plain("Date,Time,Transaction ID,Amount\n2026-12-29,09:00:00,TID1,84.00"),
                 "payment TID1   8400 none 2026-12-29T01:00:00.000Z;");
    }

    void aBillOfDatesAloneCoversItsLastDay() {
        const Zone zone = Zone::parse("Asia/Shanghai").value();
        const Date first = *parseDate("2027-01-01");
        const Date last = *parseDate("2027-01-02");
        QCOMPARE(formatDate(reconcile::daysOf({zone.startOf(first), zone.startOf(last)}, zone)->last), "2027-01-02");
    }

    void countsTheSellersCouponAsAFee() {
        BillLine payment = payment_;
        payment.coupon = 300;
        BillLine refund = refund_;
        refund.coupon = 70;
        const QString both =
            QString(paymentRead_).replace(" 5000 ", " 305000 ") + QString(refundRead_).replace(" -1000 ", " -71000 ");
        QCOMPARE(read(wechatBill({payment, refund})), both);
        QCOMPARE(read(zipped(scratch_ / "bill.zip", alipayBill({payment, refund}))), both);
        payment.coupon = -1;
        QVERIFY(read(wechatBill({payment})).contains("more than the row's amount"));
    }

    void countsWhatAlipaySharesOutAsAFee() {
        QByteArray details = alipayBill({payment_}).rbegin()->second;
        QCOMPARE(read(details.replace("-0.05\t,\t", "-0.05\t,-1.00\t")),
                 QString(paymentRead_).replace(" 5000 ", " 105000 "));
    }

    void readsChargebacks() {
        QCOMPARE(plain("trade_no,type,amount\nT1,Chargeback,-100.00\nT1,chargeback.won,100.00"),
                 "chargeback T1   10000 none ;chargeback_won T1   10000 none ;");
        QVERIFY(plain("trade_no,type,amount\nT1,chargeback,-1\nT1,chargeback,1").contains("the type chargeback_won"));
    }

    void refusesABillThatDisagreesWithItsSummary() {
        const QByteArray whole = wechatBill({payment_, refund_});
        for (const auto& [was, is] :
             {std::pair("`2.0,", "`3.0,"), {"`2.0,`8.20", "`2.0,`8.21"}, {"`0.04,", "`0.05,"}}) {
            QVERIFY2(read(QByteArray(whole).replace(was, is)).contains("disagrees with its own summary"), is);
        }
        QVERIFY(read(whole.left(whole.indexOf("总交易单数"))).contains("cut short"));

        ZipContent files = alipayBill({payment_, refund_});
        const QByteArray details = files.rbegin()->second;
        QVERIFY(read(QByteArray(details).replace("8.20\t", "8.30\t")).contains("disagrees with its own summary"));
        QVERIFY(read(details.left(details.lastIndexOf("\t\r\n"))).contains("cut short"));
        files.begin()->second.replace(",1,1", ",2,1");
        QVERIFY(read(zipped(scratch_ / "bill.zip", files)).contains("交易订单总笔数 is 2 but the rows make 1"));
    }

    void namesASpreadsheetsDamage() {
        const QString complaint = read(wechatBill({payment_}).replace("`" + payment_.tradeNo.toUtf8(), "4.2E+27"));
        QVERIFY2(complaint.startsWith("Line 2: \"4.2E+27\"") && complaint.contains("spreadsheet"),
                 qPrintable(complaint));
    }

    void refusesWhatWouldPassForATrade() {
        QVERIFY(read(QByteArray("trade_no,amount\nT1,1\nTotal,2")).contains("Line 3: the row has no trade"));
        QVERIFY(
            read(QByteArray("trade_no,out_trade_no,amount\nT1,A,1\n,B,1")).contains("Line 3: the row has no trade"));
        QVERIFY(read(QByteArray("trade_no,amount\n4200000002.0,1")).contains("saved as a decimal number"));
    }

    void namesATotalThatSomeoneAddedToAProvidersBill() {
        QVERIFY(read(wechatBill({payment_}).replace("总交易单数", "合计,,8.20\r\n总交易单数"))
                    .contains("Line 3: this total"));
        QVERIFY(read(alipayBill({payment_}).rbegin()->second + "Total,,,8.20").contains("this total is not"));
    }

    void findsTheSummaryInAnyColumn() {
        QCOMPARE(
            read(wechatBill({payment_}).replace("\r\n", "\r\n" + QByteArray(30, ',')).prepend(QByteArray(30, ','))),
            paymentRead_);
    }

    void refusesABomb() {
        const std::filesystem::path bomb = zipBomb(scratch_ / "bomb.zip", "bill.csv", 40);
        QVERIFY2(read(bomb).startsWith("The archive unpacks to more than"), qPrintable(read(bomb)));
        QVERIFY(read(gzipped(QByteArray(40 << 20, '\n'))).startsWith("The archive unpacks to more than"));
        const QByteArray size("\0\0\x80\x02", 4);
        const QString lying = read(QByteArray::fromStdString(readFile(bomb)).replace(size, QByteArray("\0\1\0\0", 4)));
        QVERIFY2(lying.contains("longer than it claims"), qPrintable(lying));
    }

    void writesNoArchiveThatItWouldRefuse() {
        const ZipContent monotonous{{"a", QByteArray(40 << 20, ' ')}};
        QVERIFY(unzipped(zipped(scratch_ / "honest.zip", monotonous)) == monotonous);
    }

    void refusesBrokenAndSwollenArchives() {
        QVERIFY(read(gzipped(wechatBill({payment_})).chopped(9)).contains("cut short"));
        QVERIFY(read(zipped(scratch_ / "two.zip", {{"a.csv", "x"}, {"b.csv", "y"}})).contains("holds 2 bills"));

        const QByteArray swollen(3 << 20, '0');
        const auto discard = [](std::string_view /*bytes*/) {};
        const auto packed = tables::openInput(saved(scratch_ / "swollen.gz", gzipped(swollen)));
        QVERIFY(complaintOf([&] { tables::gunzip(*packed, 1 << 20, discard); }).contains("more than 1 MiB"));
        const tables::ZipReader archive(zipped(scratch_ / "swollen.zip", {{"a", swollen}}));
        QVERIFY(complaintOf([&] { archive.read("a", 1 << 20, discard); }).contains("more than 1 MiB"));
    }
};

COUNTERFOIL_SUITE(BillTest)

} // namespace counterfoil::test

#include "bill_test.moc"
