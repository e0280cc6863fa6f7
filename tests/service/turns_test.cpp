#include "server/api/workers.h"
#include "tests/runner/suite.h"
#include "tests/support/raw_client.h"
#include "tests/support/staff.h"
#include "tests/support/vouchers.h"

#include <QScopeGuard>

#include <deque>
#include <future>

namespace counterfoil::test {

/// One caller's slow requests hold up nobody else's. A locked table makes them as slow as the test likes.
class TurnsTest : public QObject {
    Q_OBJECT

    TestBook book_;
    TestServer server_{book_, {"--memory", "4096"}};

    std::deque<RawClient> sendMany(int count, const QByteArray& target, const std::string& secret) {
        std::deque<RawClient> callers;
        while (std::ssize(callers) < count) {
            callers.emplace_back(server_.url())
                .send("GET " + target + " HTTP/1.1\r\nAuthorization: Bearer " + secret.c_str() + "\r\n\r\n");
        }
        return callers;
    }

    std::int64_t queriesThatWait() {
        const store::Sql count("SELECT COUNT(*) FROM information_schema.processlist "
                               "WHERE db = DATABASE() AND state LIKE 'Waiting for table%'");
        return book_.sql().value<std::int64_t>(count).value();
    }

    auto lockImports() {
        book_.sql().execute(store::Sql("LOCK TABLES imports WRITE"));
        return qScopeGuard([this] { book_.sql().execute(store::Sql("UNLOCK TABLES")); });
    }

private slots:
    void servesOthersBesideAMerchantsSlowReads() {
        const TestMerchant slow(book_, server_);
        TestMerchant neighbour(book_, server_);
        std::vector<json::object> vouchers(300);
        std::ranges::generate(vouchers,
                              [at = 0]() mutable { return transferOf(std::to_string(++at), "funding", "balance", 1); });
        std::deque<RawClient> reads;
        {
            const auto unlock = lockImports();
            reads = sendMany(32, "/v1/imports", slow.apiKey());
            QTRY_VERIFY_WITH_TIMEOUT(queriesThatWait() >= 6, patienceMs);
            QCOMPARE(server_.client().get("/readyz").status, 200);
            QCOMPARE(neighbour.post("/v1/batches", batchOf(vouchers)).status, 200);
            QCOMPARE(neighbour.balanceOf("balance"), 300);
        }
        for (RawClient& read : reads) {
            QCOMPARE(read.receive().status, 200);
        }
    }

    void isReadyThoughEveryWorkerIsBusy() {
        std::vector<std::string> keys(12);
        std::ranges::generate(keys, [&, at = 0]() mutable { return book_.addMerchant("busy" + std::to_string(++at)); });
        const auto unlock = lockImports();
        std::deque<std::deque<RawClient>> reads;
        for (const std::string& key : keys) {
            reads.push_back(sendMany(2, "/v1/imports", key));
        }
        QTRY_VERIFY_WITH_TIMEOUT(queriesThatWait() >= 12, patienceMs);
        QCOMPARE(server_.client().get("/readyz").status, 200);
    }

    void servesOtherStaffBesideAUsersSlowReads() {
        const TestStaff slow(book_, server_, "viewer");
        TestStaff colleague(book_, server_, "clerk");
        const auto unlock = lockImports();
        const auto reads = sendMany(32, "/staff/v1/reports/imports", slow.sessionToken());
        QTRY_VERIFY_WITH_TIMEOUT(queriesThatWait() >= 6, patienceMs);
        QCOMPARE(colleague.get("/reports/merchants").status, 200);
    }

    void partiesTakeTurnsAndEachHasItsOwnQueue() {
        std::string order;
        std::vector<int> refusals;
        const http::Reply reply = [&](const http::Response& response) { refusals.push_back(response.status); };
        {
            std::promise<void> begin;
            api::Workers workers(1);
            workers.run(http::Party("first"), reply, [begun = begin.get_future().share()] { begun.wait(); });
            const std::string parties = std::string(api::Workers::maxWaiting + 1, 'a') + "bbc";
            for (const char party : parties) {
                workers.run(http::Party(std::string(1, party)), reply, [&order, party] { order += party; });
            }
            begin.set_value();
        }
        QCOMPARE(order, "abcab" + std::string(api::Workers::maxWaiting - 2, 'a'));
        QCOMPARE(refusals, std::vector{429});
    }
};

COUNTERFOIL_SUITE(TurnsTest)

} // namespace counterfoil::test

#include "turns_test.moc"
