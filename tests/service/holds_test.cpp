#include "tests/providers/payments.h"
#include "tests/runner/suite.h"

#include <atomic>

namespace counterfoil::test {

/// Holds, and refunds among a merchant's own accounts.
class HoldsTest : public QObject {
    Q_OBJECT

    TestBook book_;
    TestServer server_{book_};
    TestServer other_{book_};

    /// A merchant with 100 in `wallet` and five of `tea`.
    TestMerchant shop() {
        TestMerchant shop(book_, server_);
        shop.openAccount("wallet", 100);
        shop.addItem("tea", 5);
        return shop;
    }

    static json::object withTea(const json::object& voucher, std::int64_t tins) {
        return with(voucher, {{"items", itemsOf({{"tea", tins}})}});
    }

private slots:
    void heldMoneyAndStockAreNotAvailable() {
        TestMerchant shop = this->shop();
        QCOMPARE(json::serialize(shop.mustPost(withTea(holdOf("H", "wallet", "balance", 80), 4)).at("/lines")),
                 R"([{"account":"wallet","debit":80,"balance_after":100},)"
                 R"({"account":"balance","credit":80,"balance_after":0}])");
        QCOMPARE(moneyIn(shop, "wallet"), "100 80");
        QCOMPARE(stockOf(shop, "tea"), "5 4");
        const Answer refused = shop.postVoucher(transferOf("T", "wallet", "balance", 50));
        QCOMPARE(refused.code(), "insufficient_funds");
        QCOMPARE(refused.number("/available"), 20);
        QCOMPARE(shop.postVoucher(stockVoucher("D", "deduct", {{"tea", 2}})).code(), "insufficient_stock");

        shop.mustPost(endingOf("R", "release", "H"));
        QCOMPARE(moneyIn(shop, "wallet"), "100 0");
        QCOMPARE(stockOf(shop, "tea"), "5 0");
        QCOMPARE(stateOf(shop, "H"), "released");
    }

    void aHoldIsCheckedAsItsTransferWouldBe() {
        TestMerchant shop = this->shop();
        QCOMPARE(shop.postVoucher(holdOf("H", "wallet", "nothing", 10)).code(), "unknown_account");
        QCOMPARE(shop.postVoucher(with(holdOf("H", "wallet", "balance", 10), {{"currency", "USD"}})).code(),
                 "currency_mismatch");
        json::object hold = holdOf("H", "wallet", "balance", 10);
        hold["lines"].at(1).at("credit") = 9;
        QCOMPARE(shop.postVoucher(hold).code(), "unbalanced");
        hold["lines"].as_array().push_back(json::object{{"account", "balance"}, {"credit", 1}});
        QCOMPARE(shop.postVoucher(hold).text("/member"), "/lines");
        QCOMPARE(shop.postVoucher(with(holdOf("H", "wallet", "balance", 10), {{"expires_in", -1}})).text("/member"),
                 "/expires_in");
    }

    void aSmallerCaptureFreesTheRestAndTakesAllTheItems() {
        TestMerchant shop = this->shop();
        shop.mustPost(withTea(holdOf("H", "wallet", "balance", 80), 2));
        QCOMPARE(shop.postVoucher(with(endingOf("C", "capture", "H"), {{"amount", 81}})).code(), "exceeds_original");
        shop.mustPost(with(endingOf("C", "capture", "H"), {{"amount", 30}}));
        QCOMPARE(moneyIn(shop, "wallet"), "70 0");
        QCOMPARE(moneyIn(shop, "balance"), "30 0");
        QCOMPARE(stockOf(shop, "tea"), "3 0");
        QCOMPARE(stateOf(shop, "H"), "captured");

        QCOMPARE(shop.postVoucher(refundOf("R", "H", 1)).code(), "unknown_ref");
        QCOMPARE(shop.postVoucher(refundOf("R", "C", 31)).code(), "exceeds_original");
        shop.mustPost(withTea(refundOf("R", "C", 30), 2));
        QCOMPARE(moneyIn(shop, "wallet"), "100 0");
        QCOMPARE(stockOf(shop, "tea"), "5 0");
        QCOMPARE(stateOf(shop, "C"), "refunded");
    }

    void aHoldThatWasRefusedOrReleasedCannotBeCaptured() {
        TestMerchant shop = this->shop();
        QCOMPARE(shop.postVoucher(holdOf("H", "wallet", "balance", 101)).code(), "insufficient_funds");
        QCOMPARE(shop.postVoucher(endingOf("C", "capture", "H")).code(), "unknown_ref");
        shop.mustPost(holdOf("H", "wallet", "balance", 100));
        shop.mustPost(endingOf("R", "release", "H"));
        QCOMPARE(shop.postVoucher(endingOf("C", "capture", "H")).code(), "hold_ended");
        QCOMPARE(shop.postVoucher(endingOf("C", "capture", "R")).code(), "unknown_ref");
    }

    void ofCapturesAtOnceOneWins() {
        TestMerchant shop = this->shop();
        shop.mustPost(holdOf("H", "wallet", "balance", 60));
        const auto answers = atOnce(8, [&](int at) {
            return (at % 2 == 0 ? server_ : other_)
                .client(shop.apiKey())
                .post("/v1/vouchers", endingOf("C" + std::to_string(at), "capture", "H"));
        });
        QCOMPARE(countStatus(answers, 201), 1);
        QCOMPARE(std::ranges::count(answers, "hold_ended", &Answer::code), 7);
        QCOMPARE(moneyIn(shop, "wallet"), "40 0");
    }

    void ofACaptureAndItsExpiryOneWins() {
        constexpr int holds = 40;
        TestMerchant shop = this->shop();
        std::vector<json::object> batch;
        batch.reserve(holds);
        for (int at = 0; at < holds; ++at) {
            batch.push_back(with(holdOf("H" + std::to_string(at), "wallet", "balance", 2), {{"expires_in", 1}}));
        }
        shop.post("/v1/batches", batchOf(batch));
        // The captures straddle the moment of expiry.
        std::int64_t captured = 0;
        for (int at = 0; at < holds; ++at, QTest::qWait(35)) {
            const Answer answer =
                shop.postVoucher(endingOf("C" + std::to_string(at), "capture", "H" + std::to_string(at)));
            QVERIFY2(answer.status == 201 || answer.code() == "hold_ended", answer.describe());
            captured += answer.status == 201 ? 1 : 0;
        }
        QVERIFY(captured < holds);
        EVENTUALLY(moneyIn(shop, "wallet"), std::to_string(100 - 2 * captured) + " 0");
        QCOMPARE(std::ssize(vouchersOf(shop, "expiry")), holds - captured);
        QCOMPARE(stateOf(shop, "H39"), "expired");
    }

    void aDamagedHoldKeepsNoOtherFromExpiring() {
        TestBook book;
        std::optional<TestServer> server(std::in_place, book);
        TestMerchant shop(book, *server);
        shop.openAccount("wallet", 100);
        const std::int64_t damaged = shop.mustPost(holdOf("A", "wallet", "balance", 1)).number("/seq");
        shop.mustPost(holdOf("B", "wallet", "balance", 2));
        shop.mustPost(holdOf("C", "wallet", "balance", 4));
        server.reset();
        reversePosting(book, damaged);
        book.sql().execute(
            store::Sql("UPDATE standings SET expires_at = seq, image = JSON_SET(CONVERT(image USING utf8mb4), "
                       "'$.expires_at', '2020-01-01T00:00:00.000Z') WHERE expires_at > 0"));
        server.emplace(book);
        Client client = server->client(shop.apiKey());
        EVENTUALLY(moneyIn(client, "wallet"), "100 1");
        EVENTUALLY(server->log().find("has fallen due, but cannot be read") != std::string::npos, true);
    }

    void aDamagedStateSpoilsNoOtherThatIsReadBesideIt() {
        TestMerchant shop = this->shop();
        const store::Sql turnRound("UPDATE standings SET image = REVERSE(image) WHERE seq = ?",
                                   shop.mustPost(holdOf("damaged", "wallet", "balance", 1)).number("/seq"));
        shop.mustPost(holdOf("whole", "wallet", "balance", 1));
        book_.sql().execute(turnRound);
        constexpr int clients = 8;
        constexpr int rounds = 50;
        std::atomic<int> right = 0;
        atOnce(clients, [&](int at) {
            Client client = server_.client(shop.apiKey());
            Answer answer;
            for (int round = 0; round < rounds; ++round) {
                answer = client.get(at == 0 ? "/v1/vouchers/damaged/status" : "/v1/vouchers/whole/status");
                right +=
                    (at == 0 ? answer.status == 500 : answer.status == 200 && answer.text("/state") == "held") ? 1 : 0;
            }
            return answer;
        });
        book_.sql().execute(turnRound);
        QCOMPARE(right.load(), clients * rounds);
    }

    void refundsRestocksAndReversalsShareOneCap() {
        TestMerchant shop = this->shop();
        shop.mustPost(withTea(transferOf("T", "wallet", "balance", 100), 3));
        shop.mustPost(withTea(refundOf("R1", "T", 40), 1));
        shop.mustPost(with(stockVoucher("S", "restock", {{"tea", 1}}), {{"ref", "T"}}));
        QCOMPARE(shop.postVoucher(withTea(refundOf("R2", "T", 10), 2)).code(), "exceeds_original");
        QCOMPARE(shop.postVoucher(refundOf("R2", "T", 61)).number("/remaining"), 60);
        QCOMPARE(shop.get("/v1/vouchers/T/status").number("/refunded"), 40);

        shop.mustPost(transferOf("U", "wallet", "balance", 10));
        shop.mustPost(refundOf("R3", "U", 1));
        QCOMPARE(shop.postVoucher(reversalOf("V", "U")).code(), "exceeds_original");
        shop.mustPost(transferOf("W", "wallet", "balance", 10));
        shop.mustPost(reversalOf("V", "W"));
        QCOMPARE(shop.postVoucher(refundOf("R4", "W", 1)).code(), "already_reversed");
        QCOMPARE(shop.postVoucher(reversalOf("X", "R3")).code(), "unknown_ref");
    }

    void cleanupTestCase() { book_.must({"verify"}); }
};

COUNTERFOIL_SUITE(HoldsTest)

} // namespace counterfoil::test

#include "holds_test.moc"
