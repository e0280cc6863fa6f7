#include "core/posting/queue.h"
#include "tests/runner/suite.h"

namespace counterfoil::test {

class QueueTest : public QObject {
    Q_OBJECT

    static posting::Change work(int merchant, std::size_t count = 1, bool alone = false) {
        return {.caller = {MerchantId(merchant)}, .count = count, .bytes = 10 * count, .alone = alone};
    }

    /// The merchants of the next group, such as "121".
    static std::string nextGroup(posting::Queue& queue) {
        std::string merchants;
        for (const posting::Change& change : queue.takeGroup()) {
            merchants += std::to_string(change.caller.merchant.value);
        }
        return merchants;
    }

private slots:
    void servesMerchantsInTurn() {
        posting::Queue queue({.group = {4, 1000}});
        for (const int merchant : {1, 1, 1, 1, 1, 1, 2, 3, 3}) {
            queue.push(work(merchant));
        }
        QCOMPARE(nextGroup(queue), "1231");
        QCOMPARE(nextGroup(queue), "3111");
    }

    void takesAllSinglesBetweenTwoLargeBatches() {
        posting::Queue queue;
        queue.push(work(1, 500));
        queue.push(work(1, 500));
        for (const int merchant : {2, 2, 2, 3}) {
            queue.push(work(merchant));
        }
        for (const char* expected : {"1", "2322", "1"}) {
            QCOMPARE(nextGroup(queue), expected);
        }
    }

    void letsANewcomerWaitForOneBatchOnly() {
        posting::Queue queue;
        queue.push(work(1, 500));
        queue.push(work(1, 500));
        QCOMPARE(nextGroup(queue), "1");
        queue.push(work(2));
        QCOMPARE(nextGroup(queue), "2");
        queue.push(work(2));
        QCOMPARE(nextGroup(queue), "1");
    }

    void capsAGroupInBytesButTakesOneLargerChange() {
        posting::Queue queue({.group = {100, 50}});
        for (const std::size_t count : {2, 3, 1, 9, 1}) {
            queue.push(work(1, count));
        }
        for (const char* expected : {"11", "1", "1", "1"}) {
            QCOMPARE(nextGroup(queue), expected);
        }
    }

    void keepsALoneChangeAlone() {
        posting::Queue queue;
        queue.push(work(1));
        queue.push(work(2, 1, true));
        queue.push(work(3));
        for (const char* expected : {"13", "2"}) {
            QCOMPARE(nextGroup(queue), expected);
        }
    }

    void refusesAFloodAndStillTakesOthers() {
        posting::Queue queue({.perMerchant = {5, 1000}, .total = {12, 1000}});
        queue.push(work(1, 5));
        QVERIFY_THROWS_EXCEPTION(Failure, queue.push(work(1)));
        queue.push(work(2, 3));
        QVERIFY_THROWS_EXCEPTION(Failure, queue.push(work(2)));
        QVERIFY_THROWS_EXCEPTION(Failure, queue.push(work(3, 3)));
        queue.push(work(3));
        QCOMPARE(nextGroup(queue), "123");
        queue.push(work(1, 5));
        queue.close();
        QVERIFY_THROWS_EXCEPTION(Failure, queue.push(work(2)));
        QCOMPARE(nextGroup(queue), "1");
        QCOMPARE(nextGroup(queue), "");
    }
};

COUNTERFOIL_SUITE(QueueTest)

} // namespace counterfoil::test

#include "queue_test.moc"
