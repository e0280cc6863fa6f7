#include "core/store/ledger/attempts.h"
#include "core/store/staff/jobs.h"
#include "tests/providers/payments.h"
#include "tests/runner/suite.h"

namespace counterfoil::test {

class HousekeepingTest : public QObject {
    Q_OBJECT

private slots:
    void prunesOldRefusalsAndNoOtherAttempt() {
        using namespace std::chrono_literals;
        using store::Sql;
        TestBook book;
        const TestServer server(book);
        TestMerchant shop(book, server);
        const json::object posted = transferOf("old-posted", "funding", "balance", 1);
        shop.mustPost(posted);
        QVERIFY(shop.postVoucher(posted).replayed());
        QCOMPARE(shop.postVoucher(with(posted, {{"memo", "other"}})).status, 409);
        // More than one round of the job deletes.
        std::vector<json::object> refused;
        refused.reserve(1000);
        for (int index = 0; index < 1000; ++index) {
            refused.push_back(transferOf("old-" + std::to_string(index), "balance", "funding", 9));
        }
        shop.post("/v1/batches", batchOf(refused));
        for (const char* number : {"old-last", "repeated-lately"}) {
            QCOMPARE(shop.postVoucher(transferOf(number, "balance", "funding", 9)).status, 422);
        }
        const auto count = [&] { return book.sql().value<int>(Sql("SELECT COUNT(*) FROM attempts")).value(); };
        QCOMPARE(count(), 1004);

        const Instant limit = now() - store::refusalRetention;
        book.sql().execute(Sql("UPDATE attempts SET first_at = ?, last_at = IF(order_no LIKE 'old-%', ?, ?)",
                               limit - 24h, limit - 1h, limit + 1h));
        EVENTUALLY((store::hastenJobs(book.sql(), "housekeeping"), count()), 3);
        QCOMPARE(
            book.sql().value<std::string>(Sql("SELECT GROUP_CONCAT(order_no, ' ', outcome ORDER BY id) FROM attempts")),
            "old-posted replayed,old-posted conflict,repeated-lately refused");
    }
};

COUNTERFOIL_SUITE(HousekeepingTest)

} // namespace counterfoil::test

#include "housekeeping_test.moc"
