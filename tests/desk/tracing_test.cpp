#include "gui/widgets/look/bar_chart.h"
#include "tests/desk/workplace.h"
#include "tests/providers/payments.h"
#include "tests/runner/suite.h"

#include <QDate>

namespace counterfoil::test {

/// A figure or number leads to what is behind it, and to nothing else.
class TracingTest : public QObject {
    Q_OBJECT

    /// Two months back, so that it has ended in any zone.
    const QDate past_ = QDate::currentDate().addMonths(-2);
    const std::string month_ = past_.toString("yyyy-MM").toStdString();
    Workplace at_{{"viewer", "clerk"}, {"--start", dayOfPast("01"), "--zone", zoneInDaylight()}};
    TestMerchant shop_{at_.book, at_.server};
    Checkout checkout_{at_.book, at_.server};

    std::string dayOfPast(const char* day) const { return month_ + '-' + day; }

    void transfer(const std::string& orderNo, std::int64_t amount, const char* day) {
        shop_.mustPost(with(transferOf(orderNo, "funding", "wallet", amount), {{"date", dayOfPast(day)}}));
    }

    static void search(Seat& desk, const std::string& number) {
        fill(*desk, "find", gui::qtext(number));
        QTest::keyClick(&find<QLineEdit>(*desk, "find"), Qt::Key_Return);
    }

    /// Waits for the detail of the voucher that the list has landed on.
    static QLabel& verdictOnCurrent(Seat& desk) {
        auto& vouchers = find<gui::TableView>(*desk, "vouchers");
        await([&] { return !vouchers.rows().loading() && vouchers.current(); }, "the vouchers");
        see(find(*desk, "detail"), "Voucher no. | " + vouchers.current()->text("voucher_no"));
        return find<QLabel>(*desk, "verdict");
    }

private slots:
    void initTestCase() {
        shop_.openAccount("wallet");
        transfer("before", 100, "02");
        transfer("within-1", 2000, "10");
        transfer("within-2", 30'000, "11");
        transfer("after", 400'000, "20");
    }

    void saysThatTheBuyerPaidTwiceByWhicheverNumber() {
        const Answer order = shop_.mustPost(orderOf("twice", 5000));
        checkout_.pay(order, "T-first");
        checkout_.pay(order, "T-second");
        const Answer refund = shop_.mustPost(refundOf("partly", "twice", 100));
        checkout_.report("refund.succeeded", refund.json());
        std::vector<std::string> numbers{"twice", order.text("/out_trade_no"), "T-first", "T-second", "partly"};
        for (const json::object& row : at_.book.report("refunds")) {
            numbers.push_back(stringOf(row.at("out_refund_no")));
        }
        for (const json::value& result : vouchersOf(shop_, "refund_succeeded")) {
            numbers.push_back(stringOf(result.at("voucher_no")));
        }
        QCOMPARE(numbers.size(), 8U);

        Seat desk(at_.server.url(), "viewer");
        for (const std::string& number : numbers) {
            search(desk, number);
            const QLabel& verdict = verdictOnCurrent(desk);
            QVERIFY2(verdict.text().startsWith("The buyer paid 2 times."), number.c_str());
            QCOMPARE(verdict.property("tone").toString(), "warning");
        }
        click(*desk, "Its timeline");
        QCOMPARE(cell(list(*desk, "orders", 1), 0, "order_no"), "twice");
    }

    void isGreenOnlyForAPaymentThatItsOrderTook() {
        const Answer once = shop_.mustPost(orderOf("once", 700));
        checkout_.pay(once, "T-once");
        checkout_.pay(once, "T-once");
        checkout_.report("payment.succeeded", shop_.mustPost(orderOf("short", 700)).json(),
                         {{"trade_no", "T-short"}, {"amount", 7}});
        Seat desk(at_.server.url(), "viewer");
        search(desk, "T-once");
        QCOMPARE(verdictOnCurrent(desk).property("tone").toString(), "good");
        search(desk, "T-short");
        QCOMPARE(verdictOnCurrent(desk).property("tone").toString(), "warning");
        see(*desk, "It raised an exception");
    }

    void accountsForEveryRepeatThatTheListCounts() {
        shop_.openAccount("late");
        const json::object spend = transferOf("patient", "late", "wallet", 5);
        QCOMPARE(shop_.postVoucher(spend).status, 422);
        QCOMPARE(shop_.postVoucher(spend).status, 422);
        shop_.mustPost(transferOf("top-up", "funding", "late", 5));
        shop_.mustPost(spend);
        Seat desk(at_.server.url(), "viewer");
        search(desk, "patient");
        QCOMPARE(verdictOnCurrent(desk).text(), "Posted once. Requests under this number that were refused before: 2.");
        QCOMPARE(cell(list(*desk, "vouchers", 1), 0, "repeats"), "2");
    }

    /// The locked table holds back the second answer.
    void takesTheLastVerdictAwayWhileASearchRuns() {
        Seat desk(at_.server.url(), "viewer");
        search(desk, "before");
        const QLabel& verdict = verdictOnCurrent(desk);
        at_.book.sql().execute(store::Sql("LOCK TABLES voucher_numbers WRITE"));
        const auto unlock = qScopeGuard([&] { at_.book.sql().execute(store::Sql("UNLOCK TABLES")); });
        search(desk, "after");
        await([&] { return !verdict.isVisible(); }, "the verdict to go");
    }

    void saysWhenASearchMayHaveFoundSomethingElse() {
        Seat desk(at_.server.url(), "viewer");
        search(desk, "within");
        see(*desk, "Nothing has exactly this number.");
        search(desk, "within-1");
        list(*desk, "vouchers", 1);
        QVERIFY(!textIn(*desk).contains("Nothing has exactly"));

        search(desk, "2");
        see(*desk, "Nothing has exactly this number.");
        click(*desk, "Search by number only");
        see(*desk, "It is only the seq of a voucher.");
        TestMerchant(at_.book, at_.server).mustPost(transferOf("within-1", "funding", "balance", 1));
        search(desk, "within-1");
        see(*desk, "2 merchants use this order number.");
    }

    void opensATrialBalanceFigureForTheSamePeriod() {
        Seat desk(at_.server.url(), "viewer");
        desk->go({"reports", {{"report", "trial-balance"}, {"account", "wallet"}}});
        fill(*desk, "from", dayOfPast("05").c_str());
        fill(*desk, "to", dayOfPast("15").c_str());
        press(Qt::Key_Return);
        gui::TableView& balances = list(*desk, "trial-balance-report", 1);
        QCOMPARE(cell(balances, 0, "credit") + ' ' + cell(balances, 0, "closing"), "320.00 Cr 321.00");
        QCOMPARE(find<QComboBox>(*desk, "month").currentIndex(), -1);

        openRow(balances, 0);
        gui::TableView& statement = list(*desk, "account-statement-report", 3);
        QCOMPARE(cell(statement, 0, "balance") + ' ' + cell(statement, 2, "balance"), "Cr 1.00 Cr 321.00");
        see(*desk, "Credit: 320.00");

        click(*desk, "← Back");
        QCOMPARE(cell(list(*desk, "trial-balance-report", 1), 0, "credit"), "320.00");
    }

    void keepsTheFilterFromOneReportToAnother() {
        const Parameters period{{"from", dayOfPast("05")}, {"to", dayOfPast("15")}, {"merchant", shop_.merchantCode()}};
        Seat desk(at_.server.url(), "viewer");
        desk->go({"reports", period});
        choose(*desk, "report", "Daily volume");
        gui::TableView& days = list(*desk, "daily-volume-report", 2);
        QCOMPARE(cell(days, 1, "amount"), "300.00");
        openRow(days, 1);
        QCOMPARE(cell(list(*desk, "vouchers", 1), 0, "order_no"), "within-2");
        QCOMPARE(desk->place().filter.at("merchant"), shop_.merchantCode());
    }

    void opensTheSuspenseOfAMonthAsItWasAtItsEnd() {
        const auto payForNothing = [this](const char* tradeNo, std::int64_t amount, const json::object& more) {
            const json::object event{{"type", "payment.succeeded"},
                                     {"out_trade_no", tradeNo},
                                     {"trade_no", tradeNo},
                                     {"currency", "CNY"},
                                     {"amount", amount}};
            QCOMPARE(checkout_.send(with(event, more)).status, 200);
        };
        payForNothing("T-then", 1234, {{"time", dayOfPast("25") + "T04:00:00Z"}});
        payForNothing("T-now", 99, {});
        Seat desk(at_.server.url(), "viewer");
        desk->go({"periods"});
        await([&] { return find<gui::TableView>(*desk, "periods").rows().rowCount() > 0; }, "the months");
        auto& months = find<gui::TableView>(*desk, "periods");
        clickRow(months, months.rows().rowCount() - 1);
        see(*desk, "Money in suspense | 12.34 CNY");
        click(*desk, "Money in suspense");
        QCOMPARE(cell(list(*desk, "account-statement-report", 1), 0, "balance"), "Cr 12.34");
    }

    void opensFromTheOverviewWhatItCounted() {
        shop_.mustPost(payoutOf("out", 100));
        const std::int64_t seq = shop_.mustPost(transferOf("clash", "funding", "wallet", 5)).number("/seq");
        for (const std::int64_t amount : {6, 6, 6, 7}) {
            QCOMPARE(shop_.postVoucher(transferOf("clash", "funding", "wallet", amount)).status, 409);
        }
        TestStaff(at_.server, "clerk").must("/drafts", {{"reverse", seq}, {"memo", "A mistake"}});
        Seat desk(at_.server.url(), "viewer");
        for (const auto& [link, report] : {std::pair("Proposals to approve", "proposals"),
                                           {"Payouts to confirm", "payouts"},
                                           {"Conflicting requests today", "attempts"}}) {
            await([&, text = link] { return buttonIn(*desk, text) != nullptr; }, link);
            const int counted = buttonIn(*desk, link)->text().section(' ', -1).toInt();
            click(*desk, link);
            list(*desk, report, counted);
            desk->go({"overview"});
        }
        const QString volume = find<QLabel>(*desk, "amount").text();
        auto& chart = find<gui::BarChart>(*desk, {});
        QTest::keyClick(&chart, Qt::Key_Return);
        QCOMPARE(cell(list(*desk, "daily-volume-report", 1), 0, "amount") + " CNY", volume);
    }

    void opensTheVoucherOfASeqAndNotAnOrderOfThatNumber() {
        const json::value seq = at_.book.must({"period", "close", month_}).json().at("seq");
        shop_.mustPost(transferOf(json::serialize(seq), "funding", "wallet", 1));
        Seat desk(at_.server.url(), "viewer");
        desk->go({"periods"});
        auto& months = find<gui::TableView>(*desk, "periods");
        await([&] { return months.rows().rowCount() > 0; }, "the months");
        openRow(months, months.rows().rowCount() - 1);
        QCOMPARE(list(*desk, "vouchers", 1).current()->key("kind"), "period_close");
    }
};

COUNTERFOIL_SUITE(TracingTest)

} // namespace counterfoil::test

#include "tracing_test.moc"
