#include "core/office/payments/provider_events.h"
#include "tests/runner/suite.h"
#include "tests/support/vouchers.h"

namespace counterfoil::test {

/// Search, past balances, dry runs and freezes.
class IntegratorTest : public QObject {
    Q_OBJECT

    std::optional<TestBook> book_;
    std::optional<TestServer> server_;
    std::optional<TestMerchant> client_;

    Answer post(const json::object& voucher) { return client_->post("/v1/vouchers", voucher); }

    /// The order numbers on all pages, two to a page.
    std::string found(const std::string& query) {
        std::string numbers;
        const std::string first = "/v1/vouchers?limit=2&" + query;
        for (std::string after;;) {
            const json::object page = client_->get(first + after).json();
            for (const json::value& voucher : page.at("data").as_array()) {
                numbers += stringOf(voucher.at("order_no"));
            }
            if (!page.contains("next")) {
                return numbers;
            }
            after = "&after=" + stringOf(page.at("next"));
        }
    }

    /// C is backdated, so the order of dates is not that of posting.
    void postHistory() {
        QCOMPARE(post(with(transferOf("A", "funding", "wallet", 100), {{"date", "2024-01-10"}})).status, 201);
        QCOMPARE(post(with(transferOf("B", "wallet", "balance", 30), {{"date", "2024-02-10"}})).status, 201);
        QCOMPARE(post(with(transferOf("C", "funding", "wallet", 5), {{"date", "2024-01-31"}})).status, 201);
        QCOMPARE(post({{"order_no", "D"}, {"kind", "reversal"}, {"ref", "B"}, {"date", "2024-03-01"}}).status, 201);
    }

private slots:
    void initTestCase() {
        book_.emplace(Arguments{"--start", "2024-01-01"});
        server_.emplace(*book_);
    }

    void init() {
        client_.emplace(*book_, *server_);
        client_->openAccount("wallet");
    }

    void cleanupTestCase() { book_->must({"verify"}); }

    void givesABalanceAsOfADate() {
        postHistory();
        for (const auto& [date, balance] : {std::pair("2024-01-09", 0),
                                            {"2024-01-10", 100},
                                            {"2024-01-31", 105},
                                            {"2024-02-29", 75},
                                            {"2024-03-01", 105}}) {
            QCOMPARE(client_->get(std::string("/v1/accounts/wallet?as_of=") + date).number("/balance"), balance);
        }
        QCOMPARE(client_->get("/v1/accounts/wallet?as_of=2024-02-30").status, 400);
    }

    void searchesOnlyItsOwnVouchers() {
        postHistory();
        QCOMPARE(found("from=2024-01-11&to=2024-02-10"), "BC");
        QCOMPARE(found("kind=transfer"), "ABC");
        QCOMPARE(found("account=balance"), "BD");
        QCOMPARE(found("ref=B"), "D");
        QCOMPARE(found("account=wallet&kind=transfer&to=2024-01-31"), "AC");
        QCOMPARE(found("account=bank"), "");
        QCOMPARE(client_->get("/v1/vouchers?acount=wallet").status, 400);
    }

    void triesAVoucherWithoutATrace() {
        const json::object voucher = transferOf("A", "funding", "wallet", 100);
        const Answer tried = client_->post("/v1/vouchers?dry_run=true", voucher);
        QCOMPARE(tried.status, 200);
        QCOMPARE(tried.at("/dry_run"), true);
        QCOMPARE(tried.number("/lines/1/balance_after"), 100);
        QVERIFY(!tried.json().contains("seq") && !tried.json().contains("hash") &&
                !tried.json().contains("voucher_no"));
        QCOMPARE(client_->post("/v1/vouchers?dry_run=true", transferOf("A", "wallet", "balance", 1)).code(),
                 "insufficient_funds");
        QCOMPARE(client_->post("/v1/vouchers/A/void?dry_run=true").status, 200);
        QCOMPARE(client_->post("/v1/vouchers?dry_run=1", voucher).status, 400);
        QCOMPARE(client_->get("/v1/vouchers/A").code(), "not_found");

        QCOMPARE(client_->post("/v1/vouchers?dry_run=false", voucher).number("/lines/1/balance_after"), 100);
        QVERIFY(client_->post("/v1/vouchers?dry_run=true", voucher).replayed());
        QCOMPARE(client_->post("/v1/vouchers?dry_run=true", transferOf("A", "funding", "wallet", 1)).code(),
                 "order_no_conflict");
        QCOMPARE(client_->get("/v1/vouchers/A/attempts").body, R"({"data":[]})");
    }

    void triesABatchInOrder() {
        const json::object batch{
            {"vouchers", json::array{transferOf("A", "funding", "wallet", 10), transferOf("B", "wallet", "balance", 10),
                                     transferOf("C", "wallet", "balance", 1)}}};
        const Answer tried = client_->post("/v1/batches?dry_run=true", batch);
        QCOMPARE(tried.number("/results/1/status"), 200);
        QCOMPARE(tried.at("/results/1/voucher/dry_run"), true);
        QCOMPARE(tried.text("/results/2/problem/code"), "insufficient_funds");
        QCOMPARE(found(""), "");
    }

    void freezesAnAccountBothWays() {
        const json::object earlier = transferOf("A", "funding", "wallet", 100);
        post(earlier);
        QCOMPARE(post(with(transferOf("H", "wallet", "balance", 5), {{"kind", "hold"}})).status, 201);
        book_->must({"account", "freeze", "wallet", "--merchant", client_->merchantCode(), "--reason", "a dispute"});
        QCOMPARE(client_->get("/v1/accounts/wallet").at("/frozen"), true);
        QCOMPARE(post(transferOf("B", "wallet", "balance", 1)).code(), "account_frozen");
        QCOMPARE(post(transferOf("B", "funding", "wallet", 1)).code(), "account_frozen");
        QCOMPARE(post({{"order_no", "B"}, {"kind", "capture"}, {"ref", "H"}}).code(), "account_frozen");
        QCOMPARE(post({{"order_no", "R"}, {"kind", "release"}, {"ref", "H"}}).status, 201);
        QCOMPARE(post(transferOf("C", "funding", "balance", 1)).status, 201);
        QVERIFY(post(earlier).replayed());
        book_->must({"account", "unfreeze", "wallet", "--merchant", client_->merchantCode()});
        QCOMPARE(post(transferOf("B", "wallet", "balance", 1)).status, 201);
    }

    void booksAPaymentThroughAFreeze() {
        book_->must({"channel", "add", "till", "--type", "generic"});
        json::object order{
            {"order_no", "O1"}, {"kind", "order"}, {"currency", "CNY"}, {"amount", 70}, {"account", "wallet"}};
        const OutTradeNo number(post(order).text("/out_trade_no"));
        book_->must({"account", "freeze", "wallet", "--merchant", client_->merchantCode()});
        QCOMPARE(post(with(order, {{"order_no", "O2"}})).code(), "account_frozen");
        book_->must({"merchant", "freeze", client_->merchantCode()});

        posting::Book book(book_->home().address());
        office::bookEvent(book, ChannelName("till"),
                          {.outTradeNo = number, .tradeNo = TradeNo("T1"), .amount = Money(70)}, "test");
        QCOMPARE(client_->get("/v1/orders/O1").text("/state"), "paid");
        QCOMPARE(client_->balanceOf("wallet"), 70);
    }

    void freezesAMerchant() {
        book_->must({"merchant", "freeze", client_->merchantCode()});
        book_->must({"merchant", "set", client_->merchantCode(), "--fee-bps", "10"});
        QCOMPARE(post(transferOf("A", "funding", "wallet", 1)).code(), "merchant_frozen");
        QCOMPARE(client_->post("/v1/vouchers/B/void").status, 200);
        QCOMPARE(stringOf(book_->report("staff-log").end()[-2].at("action")), "frozen");
        book_->must({"merchant", "unfreeze", client_->merchantCode()});
        QCOMPARE(post(transferOf("A", "funding", "wallet", 1)).status, 201);
    }
};

COUNTERFOIL_SUITE(IntegratorTest)

} // namespace counterfoil::test

#include "integrator_test.moc"
