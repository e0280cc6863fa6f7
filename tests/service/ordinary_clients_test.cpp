#include "tests/providers/payments.h"
#include "tests/runner/suite.h"

namespace counterfoil::test {

/// Requests as JSON libraries write them when they are told nothing.
class OrdinaryClientsTest : public QObject {
    Q_OBJECT

    TestBook book_;
    TestServer server_{book_};
    TestMerchant shop_{book_, server_};

    static json::object unset(const char* members) { return json::parse(members).as_object(); }

private slots:
    void initTestCase() {
        shop_.openAccount("wallet", 1000);
        shop_.addItem("tea", 100);
    }

    void anUnsetMemberIsAsIfLeftOut_data() {
        QTest::addColumn<QByteArray>("plain");
        QTest::addColumn<QByteArray>("members");
        const auto row = [](const char* name, const json::object& plain, const char* members) {
            QTest::newRow(name) << QByteArray::fromStdString(json::serialize(plain)) << QByteArray(members);
        };
        const json::object transfer = transferOf("", "wallet", "balance", 1);
        row("jackson-transfer", transfer,
            R"({"items":null,"date":null,"memo":null,"metadata":null,"lines":[
                {"account":"wallet","debit":1,"credit":null},{"account":"balance","debit":null,"credit":1}]})");
        row("go-transfer", transfer,
            R"({"items":[],"date":"","metadata":null,"lines":[
                {"account":"wallet","debit":1,"credit":0},{"account":"balance","debit":0,"credit":1}]})");
        row("pydantic-order", orderOf("", 5),
            R"({"funding":null,"splits":null,"release_after":null,"items":null,"account":null,"expires_in":null})");
        row("go-order", orderOf("", 5),
            R"({"funding":[],"splits":[],"release_after":0,"items":[],"account":"","expires_in":0})");
        row("go-restock", stockVoucher("", "restock", {{"tea", 1}}),
            R"({"ref":"","items":[{"sku":"tea","quantity":1,"if_version":0}]})");
    }

    void anUnsetMemberIsAsIfLeftOut() {
        QFETCH(QByteArray, plain);
        QFETCH(QByteArray, members);
        for (const bool plainFirst : {true, false}) {
            const json::object bare =
                with(unset(plain.constData()),
                     {{"order_no", QTest::currentDataTag() + std::string(plainFirst ? "1" : "2")}});
            const json::object padded = with(bare, unset(members.constData()));
            const Answer first = shop_.mustPost(plainFirst ? bare : padded);
            const Answer again = shop_.postVoucher(plainFirst ? padded : bare);
            QVERIFY2(again.replayed() && again.body == first.body, again.describe());
            QVERIFY(!first.json().contains("metadata"));
        }
    }

    void oneClassMayServeEveryKind() {
        const json::object all = unset(R"({"currency":"","lines":[],"items":null,"ref":"","amount":0,"account":null})");
        const json::object batch{{"vouchers", json::array{with(all, transferOf("one", "wallet", "balance", 1))}},
                                 {"atomic", nullptr}};
        QCOMPARE(shop_.post("/v1/batches", batch).number("/results/0/status"), 201);
        QCOMPARE(shop_.put("/v1/items/cups", R"({"name":"Cups","revision":0,"categories":null})").status, 201);
    }

    void whatCanBeMeantStaysContent() {
        const json::object noted =
            with(transferOf("noted", "wallet", "balance", 10), {{"metadata", unset(R"({"a":null})")}});
        QCOMPARE(shop_.mustPost(noted).at("/metadata"), noted.at("metadata"));
        QCOMPARE(shop_.postVoucher(with(noted, {{"metadata", json::object()}})).text("/differences/0"), "/metadata/a");

        const json::object refund = refundOf("back", "noted", 1);
        shop_.mustPost(with(refund, {{"splits", nullptr}}));
        QCOMPARE(shop_.postVoucher(with(refund, {{"splits", json::array()}})).text("/differences/0"), "/splits");

        shop_.mustPost(holdOf("held", "wallet", "balance", 10));
        const json::object capture = endingOf("taken", "capture", "held");
        QCOMPARE(shop_.postVoucher(with(capture, {{"amount", 0}})).text("/member"), "/amount");
        QCOMPARE(shop_.mustPost(with(capture, {{"amount", nullptr}})).number("/amount"), 10);
    }

    void aCallbackMayCarryOtherMembers() {
        const Checkout checkout(book_, server_);
        const Answer order = shop_.mustPost(orderOf("paid", 5));
        const Answer answer = checkout.report(
            "payment.succeeded", order.json(),
            unset(
                R"({"trade_no":"T","payer":{"id":null},"out_refund_no":"","fee":0,"reason":null,"time":"0001-01-01T00:00:00Z"})"));
        QVERIFY2(answer.status == 200, answer.describe());
        QCOMPARE(stateOf(shop_, "paid"), "paid");
    }

    void cleanupTestCase() { book_.must({"verify"}); }
};

COUNTERFOIL_SUITE(OrdinaryClientsTest)

} // namespace counterfoil::test

#include "ordinary_clients_test.moc"
