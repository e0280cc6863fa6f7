#include "core/values/money.h"
#include "tests/runner/suite.h"
#include "tests/support/vouchers.h"

namespace counterfoil::test {

/// Each refusal by name, in the promised order, and each leaving nothing behind.
class RefusalsTest : public QObject {
    Q_OBJECT

    TestBook book_{{"--start", "2024-01-01"}};
    TestServer server_{book_};
    TestMerchant shop_{book_, server_};

    json::array figures() { return {shop_.all("/v1/accounts"), shop_.all("/v1/items"), shop_.all("/v1/vouchers")}; }

    static void row(const char* name, const std::string& request, const char* expected) {
        QTest::newRow(name) << QByteArray::fromStdString(request) << QByteArray(expected);
    }

    static void row(const char* name, const json::object& request, const char* expected) {
        row(name, json::serialize(request), expected);
    }

    static json::object transferWith(std::string_view lines) {
        return with(transferOf("X", "", "", 1), {{"lines", json::parse(lines)}});
    }

private slots:
    void initTestCase() {
        shop_.openAccount("wallet", 100);
        shop_.openAccount("full");
        book_.addFundingAccount(shop_.merchantCode(), "deep");
        shop_.mustPost(transferOf("fill", "deep", "full", maxExact));
        shop_.put("/v1/accounts/dollars", R"({"currency":"USD"})");
        shop_.addItem("tea", 10);
        shop_.mustPost(stockVoucher("undone", "deduct", {{"tea", 1}}));
        shop_.mustPost(reversalOf("undo", "undone"));
        shop_.mustPost(stockVoucher("sold", "deduct", {{"tea", 3}}));
        shop_.mustPost(with(stockVoucher("returned", "restock", {{"tea", 1}}), {{"ref", "sold"}}));
        shop_.post("/v1/vouchers/voided/void");
    }

    void refuses_data() {
        QTest::addColumn<QByteArray>("request");
        QTest::addColumn<QByteArray>("code");
        const auto giveBack = [](const char* ref, int quantity) {
            return with(stockVoucher("X", "restock", {{"tea", quantity}}), {{"ref", ref}});
        };
        const json::object closed{{"date", "2023-12-31"}};
        const json::object noSuchItem{{"items", itemsOf({{"nothing", 1}})}};
        const json::object tooMuchTea{{"items", itemsOf({{"tea", 9}})}};
        const json::object staleTea{{"items", json::parse(R"([{"sku":"tea","quantity":9,"if_version":1}])")}};

        row("no such ref, in a closed period", with(reversalOf("X", "nothing"), closed), "unknown_ref");
        row("a ref to itself", reversalOf("X", "X"), "unknown_ref");
        row("a reversal of a reversal", reversalOf("X", "undo"), "unknown_ref");
        row("a reversal of a void", reversalOf("X", "voided"), "unknown_ref");
        row("a return for a voucher that took no stock", giveBack("fund-wallet", 1), "unknown_ref");
        row("a second reversal", reversalOf("X", "undone"), "already_reversed");
        row("a return after a reversal", giveBack("undone", 5), "already_reversed");
        row("a return of more than is left", with(giveBack("sold", 3), closed), "exceeds_original");
        row("a reversal after a return", reversalOf("X", "sold"), "exceeds_original");
        row("closed, and no such account", with(transferOf("X", "nothing", "balance", 1), closed), "period_closed");
        row("no such account or item", with(transferOf("X", "wallet", "nothing", 1), noSuchItem), "unknown_account");
        row("no such item, and dollars", with(transferOf("X", "wallet", "dollars", 1), noSuchItem), "unknown_item");
        row("dollars, and too dear", transferOf("X", "wallet", "dollars", 101), "currency_mismatch");
        row("a balance past the top", transferOf("X", "wallet", "full", 101), "amount_overflow");
        row("a balance past the bottom", transferOf("X", "deep", "balance", 1), "amount_overflow");
        row("stock past the top", stockVoucher("X", "restock", {{"tea", maxExact}}), "amount_overflow");
        row("a sum past the top, and unbalanced",
            transferWith(R"([{"account":"full","debit":9007199254740991},{"account":"wallet","debit":1}])"),
            "amount_overflow");
        row("unbalanced, and stale",
            with(transferWith(R"([{"account":"wallet","debit":2},{"account":"balance","credit":1}])"), staleTea),
            "unbalanced");
        row("stale, and too much", with(transferOf("X", "wallet", "balance", 101), staleTea), "version_conflict");
        row("too much, and too dear", with(transferOf("X", "wallet", "balance", 101), tooMuchTea),
            "insufficient_stock");
        row("too much over two lines", stockVoucher("X", "deduct", {{"tea", 5}, {"tea", 4}}), "insufficient_stock");
        row("enough stock but too little money",
            with(transferOf("X", "wallet", "balance", 101), {{"items", itemsOf({{"tea", 1}})}}), "insufficient_funds");
        row("too dear over two lines",
            transferWith(
                R"([{"account":"wallet","debit":60},{"account":"wallet","debit":60},{"account":"balance","credit":120}])"),
            "insufficient_funds");
    }

    void refuses() {
        QFETCH(QByteArray, request);
        QFETCH(QByteArray, code);
        const json::array before = figures();
        const Answer answer = shop_.postVoucher(request.toStdString());
        QVERIFY2(answer.status == 422 && answer.code() == code.toStdString(), answer.describe());
        QCOMPARE(figures(), before);
    }

    void namesTheMalformedMember_data() {
        QTest::addColumn<QByteArray>("request");
        QTest::addColumn<QByteArray>("member");
        const json::object good = transferOf("X", "wallet", "balance", 1);
        const std::string opened = json::serialize(good).substr(1);
        for (const char* amount : {"100.5", "100.0", "1e2", "\"100\"", "-1", "0", "9007199254740992",
                                   "9007199254740993", "18446744073709551615", "1.0000000000000001", "true"}) {
            row(amount,
                std::string(
                    R"({"order_no":"X","kind":"transfer","currency":"CNY","lines":[{"account":"wallet","debit":)") +
                    amount + R"(},{"account":"balance","credit":100}]})",
                "/lines/0/debit");
        }
        row("repeated", R"({"order_no":"Y",)" + opened, "/order_no");
        row("repeated in metadata", R"({"metadata":{"a/b":1,"a\u002fb":2},)" + opened, "/metadata/a~1b");
        row("unknown", with(good, {{"amout", 1}}), "/amout");
        row("another kind's", with(good, {{"ref", "sold"}}), "/ref");
        row("unknown and null", with(good, {{"amout", nullptr}}), "/amout");
        row("required and null", with(good, {{"currency", nullptr}}), "/currency");
        row("no side", transferWith(R"([{"account":"wallet","debit":null},{"account":"balance","credit":1}])"),
            "/lines/0");
        row("two zeros",
            transferWith(R"([{"account":"wallet","debit":0,"credit":0},{"account":"balance","credit":1}])"),
            "/lines/0/credit");
        row("a long memo", with(good, {{"memo", std::string(4097, 'm')}}), "/memo");
        row("kind", with(good, {{"kind", "setting"}}), "/kind");
        row("currency", with(good, {{"currency", "cny"}}), "/currency");
        row("metadata", with(good, {{"metadata", "text"}}), "/metadata");
        row("no such day", with(good, {{"date", "2025-02-29"}}), "/date");
        row("the future", with(good, {{"date", "2999-01-01"}}), "/date");
        row("before its ref", with(reversalOf("X", "fund-wallet"), {{"date", "2024-01-02"}}), "/date");
        row("one line", transferWith(R"([{"account":"wallet","debit":1}])"), "/lines");
        row("too many lines", with(good, {{"lines", json::array(1001, good.at("lines").at(0))}}), "/lines");
        row("both sides", transferWith(R"([{"account":"wallet","debit":1,"credit":1},{"account":"balance"}])"),
            "/lines/0");
        row("no items", stockVoucher("X", "deduct", {}), "/items");
        row("deep", R"({"metadata":{"a":)" + std::string(500, '[') + std::string(500, ']') + "}," + opened,
            "/metadata/a/0/0/0/0/0/0/0/0/0/0/0/0/0/0");
        row("deeper than any parser goes", std::string(50'000, '['), "");
        row("not UTF-8", "{\"memo\":\"\xff\"," + opened, "");
        row("cut short", opened, "");
        row("empty", "", "");
        row("an array", "[]", "");
    }

    void namesTheMalformedMember() {
        QFETCH(QByteArray, request);
        QFETCH(QByteArray, member);
        const Answer answer = shop_.postVoucher(request.toStdString());
        QVERIFY2(answer.status == 400 && answer.code() == "invalid_request", answer.describe());
        QCOMPARE(answer.text("/member"), member.toStdString());
        QCOMPARE(shop_.get("/v1/vouchers/X").status, 404);
    }

    void appliesALimitToTheNetChange() {
        const json::object wash =
            with(transferWith(R"([{"account":"wallet","debit":500},{"account":"wallet","credit":450},
                                                        {"account":"balance","credit":50}])"),
                 {{"order_no", "net"}});
        QCOMPARE(shop_.mustPost(wash).number("/lines/1/balance_after"), 50);
    }

    void followsAnOverdraftThatChangesWhileServing() {
        shop_.openAccount("tab");
        const auto setOverdraft = [&](const char* amount) {
            book_.must({"account", "set", "tab", "--merchant", shop_.merchantCode(), "--overdraft", amount});
        };
        QCOMPARE(shop_.postVoucher(transferOf("T1", "tab", "balance", 30)).code(), "insufficient_funds");
        setOverdraft("30");
        shop_.mustPost(transferOf("T1", "tab", "balance", 30));
        QCOMPARE(shop_.postVoucher(transferOf("T2", "tab", "balance", 1)).code(), "insufficient_funds");
        setOverdraft("0");
        QCOMPARE(shop_.mustPost(transferOf("T3", "balance", "tab", 10)).number("/lines/1/balance_after"), -20);
    }

    void cleanupTestCase() { book_.must({"verify"}); }
};

COUNTERFOIL_SUITE(RefusalsTest)

} // namespace counterfoil::test

#include "refusals_test.moc"
