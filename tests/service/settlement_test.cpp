#include "tests/providers/payments.h"
#include "tests/runner/suite.h"
#include "tests/support/staff.h"

#include <QScopeGuard>

namespace counterfoil::test {

/// Payouts that the platform asks for by itself.
class SettlementTest : public QObject {
    Q_OBJECT

    TestBook book_;
    TestServer server_{book_};
    TestServer other_{book_};
    Checkout checkout_{book_, server_};
    int orders_ = 0;

    void earn(TestMerchant& shop, std::int64_t amount) {
        const std::string number = "O" + std::to_string(++orders_);
        checkout_.pay(shop.mustPost(orderOf(number, amount)), number);
    }

    /// The amounts of its payouts, once the servers have looked at every schedule that is due.
    std::string payoutsOf(TestMerchant& shop) {
        const Zone zone = Zone::parse("Asia/Shanghai").value();
        const auto looked = [&] {
            const Instant time =
                std::max(now(), book_.sql().value<Instant>(store::Sql("SELECT last_time FROM head")).value());
            return !book_.sql()
                        .query(store::Sql("SELECT 1 FROM settlement_schedules WHERE due_on <= ?", zone.dateOf(time)))
                        .next();
        };
        std::string amounts = QTest::qWaitFor(looked, patienceMs) ? "" : "still due";
        for (const json::value& payout : vouchersOf(shop, "payout")) {
            amounts.append(amounts.empty() ? "" : ",").append(json::serialize(payout.at("amount")));
        }
        return amounts;
    }

    /// As a server whose clock is ahead leaves it. To the others, their own clocks have stepped back.
    void moveTheBooksTime(std::chrono::days by) {
        book_.sql().execute(store::Sql("UPDATE head SET last_time = last_time + ?, version = version + 1",
                                       std::chrono::milliseconds(by).count()));
    }

private slots:
    void asksOnceAPeriodForWhatMayLeave() {
        // From here on the book's time stands still, so no midnight can fall within the test.
        moveTheBooksTime(std::chrono::days(2));
        TestMerchant shop(book_, server_);
        TestMerchant frozen(book_, server_);
        earn(shop, 1000);
        earn(frozen, 1000);
        shop.openAccount("wallet", 100);
        shop.mustPost(transferOf("overdraft", "funding", "balance", 5000));
        book_.must({"merchant", "freeze", frozen.merchantCode()});
        book_.must({"merchant", "set", frozen.merchantCode(), "--settle", "daily"});
        book_.must({"merchant", "set", shop.merchantCode(), "--settle", "daily", "--minimum", "500", "--keep", "300"});
        QCOMPARE(payoutsOf(shop), "700");
        QCOMPARE(payoutsOf(frozen), "");
        const std::string number = stringOf(vouchersOf(shop, "payout").at(0).at("order_no"));
        QCOMPARE(shop.postVoucher(payoutOf(number, 1)).code(), "invalid_request");

        // Neither new terms nor a lost mark bring a second payout in the period.
        earn(shop, 499);
        book_.must({"merchant", "set", shop.merchantCode(), "--minimum", "1"});
        book_.must({"merchant", "set", shop.merchantCode(), "--settle", "weekly"});
        book_.must({"merchant", "set", shop.merchantCode(), "--settle", "daily"});
        QCOMPARE(payoutsOf(shop), "700");
        book_.sql().execute(store::Sql("UPDATE settlement_schedules SET due_on = 0"));
        QCOMPARE(payoutsOf(shop), "700");

        book_.must({"merchant", "set", shop.merchantCode(), "--minimum", "500"});
        moveTheBooksTime(std::chrono::days(1));
        QCOMPARE(payoutsOf(shop), "700");
        earn(shop, 1);
        moveTheBooksTime(std::chrono::days(5));
        QCOMPARE(payoutsOf(shop), "700,500");
    }

    void staffProposeASchedule() {
        TestMerchant shop(book_, server_);
        earn(shop, 80);
        TestStaff clerk(book_, server_, "clerk");
        TestStaff approver(book_, server_, "approver");
        const Answer made = clerk.must("/merchants/" + shop.merchantCode() + "/schedule", {{"settle", "monthly"}});
        QCOMPARE(payoutsOf(shop), "");
        approver.must("/proposals/" + std::to_string(made.number("/proposal/id")) + "/approve");
        QCOMPARE(payoutsOf(shop), "80");
        QVERIFY(
            book_.run({"merchant", "set", shop.merchantCode(), "--settle", "hourly"}).failedWith("--settle must be"));
        QVERIFY(book_.run({"merchant", "set", shop.merchantCode(), "--keep=-1"}).failedWith("from 0"));
    }

    /// Last, since it stops the suite's servers.
    void asksOnceThoughItsServerDiesWhileAsking() {
        TestMerchant shop(book_, server_);
        earn(shop, 900);
        server_.terminate();
        other_.terminate();
        book_.must({"merchant", "set", shop.merchantCode(), "--settle", "daily"});

        // The server has marked the period as done by the time that it waits to store the payout.
        store::Connection& db = book_.sql();
        db.execute(store::Sql("LOCK TABLES vouchers READ"));
        {
            const auto unlock = qScopeGuard([&] { db.execute(store::Sql("UNLOCK TABLES")); });
            TestServer dying(book_);
            const store::Sql waiting("SELECT COUNT(*) FROM information_schema.processlist WHERE db = DATABASE() AND "
                                     "state LIKE 'Waiting for table%'");
            EVENTUALLY(db.value<int>(waiting).value() > 0, true);
            dying.kill();
        }
        db.execute(store::Sql("UPDATE jobs SET due_at = 0 WHERE state = 'running'"));

        const TestServer next(book_);
        const store::Sql due("SELECT COUNT(*) FROM settlement_schedules WHERE period = 'daily' AND asked_on IS NULL "
                             "AND merchant_id = (SELECT id FROM merchants WHERE code = ?)",
                             shop.merchantCode());
        EVENTUALLY(db.value<int>(due).value(), 0);
        QCOMPARE(columnOf(book_.report("payouts", {"--merchant", shop.merchantCode()}), "amount"), "900");
    }

    void cleanupTestCase() { book_.must({"verify"}); }
};

COUNTERFOIL_SUITE(SettlementTest)

} // namespace counterfoil::test

#include "settlement_test.moc"
