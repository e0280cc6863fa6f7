#include "core/audit/ledger_check.h"
#include "core/model/kinds.h"
#include "core/reports/ledger_month.h"
#include "tests/files/files.h"
#include "tests/providers/payments.h"
#include "tests/runner/suite.h"
#include "tests/support/staff.h"

#include <QRegularExpression>

namespace counterfoil::test {

class PeriodsTest : public QObject {
    Q_OBJECT

    TestBook book_{{"--start", "2023-12-20"}};
    TestServer server_{book_};
    TestMerchant shop_{book_, server_, {"--fee-bps", "100"}};
    Checkout checkout_{book_, server_};
    TestStaff clerk_{book_, server_, "clerk"};
    TestStaff approver_{book_, server_, "approver"};

    static json::object transferOn(const std::string& date, const std::string& orderNo) {
        return with(transferOf(orderNo, "funding", "balance", 500), {{"date", date}});
    }

    QString glVouchers(const std::string& from, const std::string& to) const {
        const Ran ran = book_.run({"report", "gl-vouchers", "--from", from, "--to", to});
        return QString::fromStdString(ran.out).replace(checkout_.name.c_str(), "pay").remove('\r');
    }

    static QString january(const QString& approver) {
        return QString("日期,凭证字,凭证号,摘要,科目代码,借方金额,贷方金额,制单人,审核人,币别,科目名称\n"
                       "2024-01-09,记,1,2024-01-09 汇总 clearing:pay,1012,107.00,0.00,Counterfoil,%1,CNY,渠道待结算款\n"
                       "2024-01-09,记,1,2024-01-09 汇总 merchants,2241,0.00,99.00,Counterfoil,%1,CNY,应付商户款\n"
                       "2024-01-09,记,1,2024-01-09 汇总 suspense,2241,0.00,7.00,Counterfoil,%1,CNY,挂账\n"
                       "2024-01-09,记,1,2024-01-09 汇总 fees,6001,0.00,1.00,Counterfoil,%1,CNY,手续费收入\n"
                       "2024-01-20,记,2,2024-01-20 汇总 merchants,2241,3.00,0.00,Counterfoil,%1,CNY,应付商户款\n"
                       "2024-01-20,记,2,2024-01-20 汇总 payouts_payable,2241,0.00,3.00,Counterfoil,%1,CNY,应付提现款\n")
            .arg(approver);
    }

private slots:
    void initTestCase() {
        shop_.mustPost(transferOn("2023-12-31", "december"));
        shop_.mustPost(transferOn("2024-02-01", "february"));
        shop_.mustPost(transferOn("2024-01-03", "january"));
        // Money that stays with one merchant is nothing to the general ledger.
        shop_.mustPost(with(transferOn("2024-01-09", "vast"),
                            {{"lines", transferOf("", "funding", "balance", 1'000'000'000'000).at("lines")}}));
        const json::object order = shop_.mustPost(orderOf("paid", 10'000, {{"date", "2024-01-08"}})).json();
        const json::object when{{"time", "2024-01-09T04:00:00Z"}};
        checkout_.report("payment.succeeded", order, with(when, {{"trade_no", "T1"}}));
        checkout_.report("payment.succeeded", order,
                         with(when, {{"trade_no", "T2"}, {"out_trade_no", "stray"}, {"amount", 700}}));
        shop_.mustPost(with(payoutOf("out", 300), {{"date", "2024-01-20"}}));
        shop_.mustPost(with(payoutOf("again", 200), {{"date", "2024-02-01"}}));
        clerk_.must("/drafts", json::parse(R"({"memo":"float","date":"2024-01-31","lines":[
            {"account":"bank","platform":true,"debit":1},{"account":"opening","platform":true,"credit":1}]})")
                                   .as_object());
    }

    void theGeneralLedgerGetsOneVoucherADayNumberedInEachMonth() {
        QCOMPARE(glVouchers("2024-01-01", "2024-01-31"), january(""));
        QVERIFY(glVouchers("2024-01-10", "2024-02-29")
                    .contains(QRegularExpression("^[^\n]+\n2024-01-20,记,2,[\\s\\S]*2024-02-01,记,1,")));
    }

    void showsWhatIsStillOpen() {
        const json::object open = book_.must({"period", "status", "2024-01"}).json();
        QCOMPARE(open.at("months"), json::value(json::array{"2023-12", "2024-01"}));
        QCOMPARE(open.at("suspense"), 700);
        QCOMPARE(open.at("drafts"), 1);
        QCOMPARE(json::serialize(open.at("unreconciled_days")),
                 R"([{"channel":")" + checkout_.name + R"(","date":"2024-01-09"}])");

        const QByteArray bill = wechatBill({{"T1", "-", 10'000, "2024-01-09 12:00:00"}});
        QCOMPARE(book_.run({"reconcile", saved(book_.scratch("bill"), bill), "--channel", checkout_.name}).exitCode, 2);
        const Answer after = clerk_.get("/periods/2024-01");
        QCOMPARE(after.at("/unreconciled_days"), json::value(json::array()));
        QCOMPARE(after.number("/open_differences"), 1);
    }

    void refusesAMonthThatCannotBeClosed() {
        const std::string running =
            formatMonth(monthOf(Zone::parse("Asia/Shanghai")->dateOf(now() + std::chrono::hours(1))));
        QVERIFY(book_.run({"period", "close", running}).failedWith("has not ended"));
        QVERIFY(book_.run({"period", "close", "2023-11"}).failedWith("before the book's first day"));
        QVERIFY(book_.run({"period", "close", "2024-13"}).failedWith("a month such as"));
        QCOMPARE(clerk_.submit("/periods/" + running + "/close").code(), "wrong_state");
        QCOMPARE(clerk_.submit("/periods/2023-11/close").status, 400);
    }

    void oneMerchantsShareKeepsTheBooksNumbers() {
        const TestMerchant other(book_, server_);
        const auto share = [&](const std::string& merchant) {
            return book_.report("gl-vouchers", {"--merchant", merchant, "--from", "2024-01-10", "--to", "2024-01-31"});
        };
        QCOMPARE(columnOf(share(shop_.merchantCode()), "借方金额"), "300,0");
        QCOMPARE(columnOf(share(shop_.merchantCode()), "凭证号"), "2,2");
        QCOMPARE(share(other.merchantCode()).size(), 0);
    }

    void aClosedMonthTakesNoMoreButStillReplays() {
        // A later test shows that the frozen figures took no notice.
        QVERIFY(book_.sql().execute(store::Sql("UPDATE day_flows SET debit = debit + 1, credit = credit + 1")) > 0);
        const Answer closed = clerk_.agreed(approver_, "/periods/2024-01/close");
        book_.must({"summarise", "--afresh"});
        for (const char* date : {"2023-12-31", "2024-01-31"}) {
            QCOMPARE(shop_.postVoucher(transferOn(date, "late")).code(), "period_closed");
        }
        QVERIFY(shop_.postVoucher(transferOn("2024-01-03", "january")).replayed());
        shop_.mustPost(transferOn("2024-02-01", "late"));
        QCOMPARE(book_.must({"period", "close", "2024-01"}).json().at("hash"), closed.at("/hash"));
        QCOMPARE(book_.report("periods").back().at("closed_by"), "approver");
    }

    void aMonthsPackHoldsTheCheckpointOfItsClose() {
        const json::object closed = book_.must({"period", "close", "2024-01"}).json();
        const std::string checkpoint = json::serialize(closed.at("seq")) + ':' + stringOf(closed.at("hash"));
        const std::string pack = book_.scratch("january.zip");
        book_.must({"pack", "--from", "2024-01-01", "--to", "2024-01-31", "--out", pack});
        QCOMPARE(book_.must({"verify", pack, "--checkpoint", checkpoint}).json().at("seq"), closed.at("seq"));
        QVERIFY(runProgram("python3", {sourceDir() / "resources/verify.py", pack, "--checkpoint", checkpoint}).ok());
    }

    void aClosedMonthsVouchersAreFrozen() {
        book_.must({"account", "set", "fees", "--gl-code", "6051"});
        book_.must({"account", "add", "merchants", "--type", "liability", "--gl-code", "224101"});
        QCOMPARE(glVouchers("2024-01-01", "2024-01-31"), january("approver"));
        QVERIFY(glVouchers("2024-02-01", "2024-02-29").contains("merchants,224101,2.00,0.00,Counterfoil,,CNY"));
    }

    void theFrozenBalancesCarryOnFromMonthToMonth() {
        const std::string seq = json::serialize(book_.must({"period", "close", "2024-02"}).json().at("seq"));
        const json::value frozen = json::parse(clerk_.get("/vouchers/" + seq).text("/evidence"));
        QCOMPARE(json::serialize(frozen.at("balances")),
                 R"([["clearing:)" + checkout_.name +
                     R"(","CNY","-10700"],["fees","CNY","100"],["merchants","CNY","9400"],)"
                     R"(["payouts_payable","CNY","500"],["suspense","CNY","700"]])");
    }

    void verifyFindsFrozenFiguresThatTheJournalDoesNotGive() {
        using reports::MerchantsLines;
        // A sale of 7 with a fee of 2.
        const auto closeAfterOneSale = [](MerchantsLines way, std::int64_t debit, std::int64_t credit) {
            const Date day = *parseDate("2024-01-03");
            audit::LedgerCheck check;
            check.add({.date = day}, {.lines = {{.name = AccountName("bank"), .ofPlatform = true, .change = Money(-5)},
                                                {.change = Money(7)},
                                                {.change = Money(-2)}}});
            reports::LedgerMonth frozen{
                {{day, 1, "bank", "1002", {}, debit - credit}, {day, 1, "merchants", "2241", {}, credit}},
                {{{"bank", {}}, debit - credit}, {{"merchants", {}}, credit - debit}},
                way};
            if (debit != 0) {
                frozen.lines.push_back({day, 1, "merchants", "2241", {}, -debit});
            }
            check.add({.key = closingKeyOf(monthOf(day)),
                       .kind = std::string(kinds::periodClose),
                       .evidence = encode(frozen)},
                      {});
        };
        closeAfterOneSale(MerchantsLines::Net, 0, 5);
        closeAfterOneSale(MerchantsLines::Gross, 2, 7);
        QVERIFY_THROWS_EXCEPTION(audit::Fault, closeAfterOneSale(MerchantsLines::Net, 0, 6));
        QVERIFY_THROWS_EXCEPTION(audit::Fault, closeAfterOneSale(MerchantsLines::Net, 2, 7));
        QVERIFY_THROWS_EXCEPTION(audit::Fault, closeAfterOneSale(MerchantsLines::Gross, 0, 5));
    }

    void verifyFindsAMonthThatWasOpenedAgain() {
        book_.must({"verify"});
        book_.sql().execute(store::Sql("UPDATE head SET first_open_day = first_open_day - 5, version = version + 1"));
        QVERIFY(book_.run({"verify"}).failedWith("shows as open"));
        const Answer sneaked = shop_.mustPost(transferOn("2024-02-28", "sneaked"));
        QVERIFY(book_.run({"verify"}).failedWith(sneaked.text("/voucher_no")));
        const std::string pack = book_.scratch("pack.zip");
        book_.must({"pack", "--out", pack});
        QVERIFY(runProgram(counterfoilProgram(), {"verify", pack}).failedWith("had been closed"));
        QVERIFY(runProgram("python3", {sourceDir() / "resources/verify.py", pack}).failedWith("closed month"));
    }
};

COUNTERFOIL_SUITE(PeriodsTest)

} // namespace counterfoil::test

#include "periods_test.moc"
