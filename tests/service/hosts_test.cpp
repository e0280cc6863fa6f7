#include "tests/runner/suite.h"
#include "tests/support/database_relay.h"
#include "tests/support/vouchers.h"

namespace counterfoil::test {

/// `--db` with several hosts, which here are two relays to one database.
class HostsTest : public QObject {
    Q_OBJECT

    TestBook book_;
    std::optional<DatabaseRelay> first_;
    std::optional<DatabaseRelay> second_;
    std::optional<TestBook> spread_;
    std::optional<TestServer> server_;
    std::optional<TestMerchant> shop_;
    int sales_ = 0;

    /// Retries as a merchant would, and says whether the voucher went through this relay and not the other.
    bool postsThrough(const DatabaseRelay& relay) {
        const DatabaseRelay& other = &relay == &*first_ ? *second_ : *first_;
        const int before = relay.groups();
        const int otherBefore = other.groups();
        const json::object sale = transferOf("S" + std::to_string(++sales_), "funding", "balance", 1);
        return QTest::qWaitFor([&] { return shop_->postVoucher(sale).status == 201; }, patienceMs) &&
               relay.groups() > before && other.groups() == otherBefore;
    }

    /// A server leaves the first host whenever that is slow to answer, and so may have to come back to it.
    bool settlesOnFirst() {
        return QTest::qWaitFor([&] { return postsThrough(*first_); }, patienceMs);
    }

private slots:
    void initTestCase() { book_.must({"backup", book_.scratch("keys.backup")}); }

    void init() {
        std::string url = first_.emplace(book_.home().address()).url();
        url.insert(url.rfind('/'), ",127.0.0.1:" + std::to_string(second_.emplace(book_.home().address()).port()));
        spread_.emplace(Arguments{"--db", url}).must({"keys", "recover", book_.scratch("keys.backup")});
        shop_.emplace(book_, server_.emplace(*spread_));
        sales_ = 0;
    }

    void cleanup() {
        shop_.reset();
        server_.reset();
        spread_.reset();
        book_.must({"verify"});
    }

    void movesOnFromADeadHost() {
        QVERIFY(settlesOnFirst());
        QVERIFY(postsThrough(*first_));
        first_->refuse();
        QVERIFY(postsThrough(*second_));
        QCOMPARE(shop_->balanceOf("balance"), sales_);
        QVERIFY(spread_->run({"verify"}).ok());
    }

    void movesOnFromAPausedHostAndComesBack() {
        QVERIFY(settlesOnFirst());
        first_->freeze(true);
        QVERIFY(postsThrough(*second_));
        QCOMPARE(shop_->balanceOf("balance"), sales_);
        QVERIFY(server_->log().find("Now using 127.0.0.1:" + std::to_string(second_->port())) != std::string::npos);

        first_->freeze(false);
        QVERIFY(settlesOnFirst());
        QVERIFY(postsThrough(*first_));
        QCOMPARE(shop_->balanceOf("balance"), sales_);
    }

    void namesEachHostsFaultWhenNoneCanBeUsed() {
        first_->refuse();
        second_->refuse();
        QCOMPARE(shop_->postVoucher(transferOf("S", "funding", "balance", 1)).status, 503);
        const Ran verified = spread_->run({"verify"});
        for (const DatabaseRelay* relay : {&*first_, &*second_}) {
            QVERIFY2(verified.failedWith("[127.0.0.1:" + std::to_string(relay->port()) + "]"), verified.describe());
        }
    }
};

COUNTERFOIL_SUITE(HostsTest)

} // namespace counterfoil::test

#include "hosts_test.moc"
