#include "core/audit/pack.h"
#include "server/api/api.h"
#include "tests/files/files.h"
#include "tests/providers/payments.h"
#include "tests/runner/suite.h"
#include "tests/support/openapi.h"
#include "tests/support/staff.h"

#include <QRegularExpression>

namespace counterfoil::test {

/// What a merchant finds out for itself, and the keys that can do nothing else.
class SelfServiceTest : public QObject {
    Q_OBJECT

    TestBook book_;
    TestServer server_{book_};
    Checkout checkout_{book_, server_};
    TestMerchant shop_{book_, server_, {"--fee-bps", "100", "--may-split", "--name", "茶馆"}};
    TestMerchant seller_{book_, server_};
    Endpoint shopHook_;
    Endpoint sellerHook_;

    static std::string listed(TestMerchant& merchant, const std::string& list) {
        std::string numbers;
        for (const json::value& row : merchant.all(list, 2)) {
            numbers.append(numbers.empty() ? "" : " ").append(stringOf(row.at("order_no")));
        }
        return numbers;
    }

    /// Null until it has come.
    static json::value eventAt(const Endpoint& endpoint, const char* type) {
        for (const http::Request& request : endpoint.received()) {
            if (json::value event = json::parse(request.body); event.at("type") == type) {
                return event;
            }
        }
        return nullptr;
    }

    json::object issue(const std::string& merchant, const char* verb, const Arguments& more = {}) {
        Arguments command{"merchant", "key", verb, merchant};
        command.insert(command.end(), more.begin(), more.end());
        return book_.must(command).json();
    }

    /// 200 for a full key, 403 for a read-only one and 401 for a revoked one.
    int statusOfChangeWith(const json::value& key) {
        return server_.client(stringOf(key)).put("/v1/accounts/balance", R"({"currency":"CNY"})").status;
    }

private slots:
    void initTestCase() {
        book_.must({"webhook", "set", shop_.merchantCode(), shopHook_.url(), "--allow-private"});
        book_.must({"webhook", "set", seller_.merchantCode(), sellerHook_.url(), "--allow-private"});
        shop_.openAccount("wallet", 500);
        shop_.addItem("tea", 1);
        shop_.addItem("cups", 1);
        const json::array splits{json::object{{"merchant", seller_.merchantCode()}, {"amount", 4000}}};
        const json::object metadata{{"phone", "13800138000"}, {"coupon", nullptr}};
        checkout_.pay(shop_.mustPost(orderOf("O1", 10000, {{"splits", splits}, {"metadata", metadata}})), "T1");
        checkout_.pay(shop_.mustPost(orderOf("O2", 1000, {{"release_after", 3600}, {"memo", "Green tea"}})), "T2");
        shop_.mustPost(orderOf("O3", 700));
        checkout_.report("refund.succeeded", shop_.mustPost(refundOf("R1", "O1", 1000)).json(), {{"trade_no", "T1"}});
        shop_.mustPost(transferOf("T", "wallet", "funding", 50));
        shop_.mustPost(refundOf("R2", "T", 50));
        shop_.mustPost(payoutOf("P1", 100));
        shop_.mustPost(payoutOf("P2", 200));
        book_.must({"payout", "confirm", "P1", "--merchant", shop_.merchantCode()});
        seller_.mustPost(orderOf("S1", 5, {{"memo", "Green tea of another"}}));
    }

    void tellsAMerchantItsTerms() {
        book_.must({"merchant", "set", shop_.merchantCode(), "--payee-name", "Tea Ltd", "--payee-account",
                    "DE89370400440532013000", "--payee-bank", "COBADEFF", "--fee-bps", "38", "--channel",
                    checkout_.name});
        const Answer me = shop_.get("/v1/me");
        QCOMPARE(me.text("/merchant") + me.text("/name"), shop_.merchantCode() + "茶馆");
        QCOMPARE(me.number("/fee_bps"), 100);
        QCOMPARE(me.number("/channel_fees/0/fee_bps"), 38);
        QCOMPARE(me.text("/settle"), "manual");
        QCOMPARE(me.number("/held"), 990);
        QCOMPARE(me.number("/withdrawable"), 5900 - 590 - 300);
        QVERIFY(me.text("/payee/account").ends_with("3000") && me.body.find("370400440532") == std::string::npos);
        QVERIFY(!seller_.get("/v1/me").json().contains("payee"));
    }

    void listsItsOwnOrdersRefundsAndPayouts() {
        QCOMPARE(listed(shop_, "/v1/orders"), "O1 O2 O3");
        QCOMPARE(listed(shop_, "/v1/orders?state=paid&descending=true"), "O2 O1");
        QCOMPARE(listed(shop_, "/v1/orders?state=created"), "O3");
        QCOMPARE(listed(shop_, "/v1/orders?to=2001-01-01"), "");
        QCOMPARE(listed(shop_, "/v1/refunds?from=2001-01-01"), "R1 R2");
        QCOMPARE(listed(shop_, "/v1/refunds?state=succeeded"), "R1");
        QCOMPARE(listed(shop_, "/v1/refunds?state=posted"), "R2");
        QCOMPARE(listed(shop_, "/v1/payouts?state=requested"), "P2");
        QCOMPARE(listed(seller_, "/v1/orders") + listed(seller_, "/v1/refunds") + listed(seller_, "/v1/payouts"), "S1");
        QCOMPARE(shop_.get("/v1/orders?state=nonsense").status, 400);
        QCOMPARE(shop_.get("/v1/orders?merchant=" + seller_.merchantCode()).status, 400);
        QCOMPARE(shop_.get("/v1/orders").at("/data/0"), shop_.get("/v1/orders/O1").at(""));
        QCOMPARE(shop_.get("/v1/orders/O1").text("/metadata/phone"), "13800138000");
        QCOMPARE(shop_.get("/v1/orders/O2").number("/held"), 990);
        QCOMPARE(shop_.get("/v1/vouchers/O2/status").number("/held"), 990);
    }

    void everyListRunsBackwards() {
        for (const auto& [operation, description] : documentedOperations()) {
            const std::string parameters =
                description.contains("parameters") ? json::serialize(description.at("parameters")) : "";
            if (operation.starts_with("GET /v1/") && parameters.find("/After") != std::string::npos) {
                QVERIFY2(parameters.find("/Descending") != std::string::npos, operation.c_str());
            }
        }
        shop_.mustPost(payoutOf("P2", 200));
        shop_.postVoucher(payoutOf("P2", 201));
        for (const std::string list : {"vouchers", "vouchers/P2/attempts", "accounts", "accounts/balance/entries",
                                       "items", "orders", "refunds", "payouts", "statement/lines"}) {
            json::array rows = shop_.all("/v1/" + list);
            QVERIFY2(rows.size() > 1, list.c_str());
            std::ranges::reverse(rows);
            QCOMPARE(shop_.all("/v1/" + list + "?descending=true", 1), rows);
        }
    }

    void searchesItsOwnReceiptsAlone() {
        QCOMPARE(listed(shop_, "/v1/vouchers?text=TEA%20green"), "O2");
        QCOMPARE(listed(shop_, "/v1/vouchers?text=138%200013"), "O1");
        QCOMPARE(listed(shop_, "/v1/vouchers?text=null"), "");
        QCOMPARE(listed(shop_, "/v1/vouchers?text=o&kind=order&descending=true"), "O3 O2 O1");
        // Not even the cursor may differ from that of words which nobody wrote.
        QCOMPARE(seller_.get("/v1/vouchers?text=13800138000&limit=1").body, R"({"data":[]})");
    }

    void givesAStatementInEachFormat() {
        std::int64_t fees = 0;
        const json::array days = shop_.get("/v1/statement").at("/data").as_array();
        for (const json::value& day : days) {
            fees += day.at("fees").as_int64();
        }
        QCOMPARE(fees, -100);
        QCOMPARE(days.back().at("closing").as_int64(), 6000);
        std::int64_t net = 0;
        for (const json::value& line : shop_.all("/v1/statement/lines")) {
            net += line.at("net").as_int64();
        }
        QCOMPARE(net, 6000);
        const std::string csv = shop_.get("/v1/statement?format=csv&from=2001-01-01&to=2999-01-01").body;
        QVERIFY2(csv.find(",fees,") != std::string::npos && csv.find(",60.00") != std::string::npos, csv.c_str());
        const auto fetched = [&](const std::string& query) {
            return saved(book_.scratch("statement"),
                         QByteArray::fromStdString(shop_.get("/v1/statement?" + query).body));
        };
        QVERIFY(pdfText(fetched("format=pdf")).contains("Less fees"));
        QVERIFY(std::ranges::any_of(unzipped(fetched("format=xlsx&language=zh_CN")),
                                    [](const auto& part) { return part.second.contains("手续费"); }));
        for (const std::string wrong : {"format=hledger", "language=fr", "from=2999-01-01", "to=soon", "merchant=x"}) {
            QCOMPARE(shop_.get("/v1/statement?" + wrong).status, 400);
        }
    }

    void aWebhookNamesItsOrder() {
        for (const char* type : {"payout.paid", "refund.succeeded"}) {
            EVENTUALLY(eventAt(shopHook_, type).is_null(), false);
        }
        QCOMPARE(stringOf(eventAt(shopHook_, "payout.paid").at("order_no")), "P1");
        const json::value refunded = eventAt(shopHook_, "refund.succeeded");
        QCOMPARE(stringOf(refunded.at("order_no")), "O1");
        QCOMPARE(refunded.at("metadata"), shop_.get("/v1/vouchers/O1").at("/metadata"));
        for (const char* type : {"share.posted", "share.returned"}) {
            EVENTUALLY(eventAt(sellerHook_, type).is_null(), false);
            const json::value event = eventAt(sellerHook_, type);
            QCOMPARE(stringOf(event.at("from_merchant")) + stringOf(event.at("order_no")), shop_.merchantCode() + "O1");
            QVERIFY(json::serialize(event).find("13800138000") == std::string::npos);
        }
    }

    void aReadOnlyKeyChangesNothingOnAnyRoute() {
        Client reader = server_.client(stringOf(issue(shop_.merchantCode(), "add", {"--read-only"}).at("key")));
        QCOMPARE(reader.get("/v1/me").at("/read_only"), json::value(true));
        posting::Book book(book_.home().address());
        const api::Api api(book, {});
        int changing = 0;
        for (const std::string& route : api.router().signatures()) {
            const QStringList words =
                QString::fromStdString(route).replace(QRegularExpression("{\\w+}"), "O3").split(' ');
            if (words[1].startsWith("/v1/") && !words[1].startsWith("/v1/callbacks/")) {
                const bool changes = words[0] != "GET";
                const Answer answer =
                    reader.send(words[0].toStdString(), words[1].toStdString(), changes ? Body("{}") : Body());
                QVERIFY2((answer.code() == "forbidden") == changes, route.c_str());
                changing += changes ? 1 : 0;
            }
        }
        QVERIFY(changing >= 9);
        QCOMPARE(reader.post("/v1/batches", std::string(200'000, ' ')).status, 403);
    }

    void aRotationNeverRaisesAKeysAccess() {
        const json::value first(book_.addMerchant("turning"));
        const json::object old = issue("turning", "add", {"--read-only"});
        QCOMPARE(statusOfChangeWith(old.at("key")), 403);
        const json::object reader = issue("turning", "rotate", {"--read-only"});
        QCOMPARE(statusOfChangeWith(old.at("key")), 401);
        QCOMPARE(statusOfChangeWith(reader.at("key")), 403);
        QCOMPARE(statusOfChangeWith(first), 200);

        const json::object full = issue("turning", "rotate");
        QVERIFY(full.at("read_only") == false && full.contains("warning"));
        QCOMPARE(statusOfChangeWith(reader.at("key")), 401);

        TestStaff admin(book_, server_, "admin");
        TestStaff approver(book_, server_, "approver");
        QCOMPARE(
            statusOfChangeWith(admin.agreed(approver, "/merchants/turning/keys", {{"read_only", true}}).at("/secret")),
            403);
        book_.must({"merchant", "key", "revoke", "turning", json::serialize(full.at("key_id"))});
        QCOMPARE(statusOfChangeWith(issue("turning", "rotate").at("key")), 403);
        QCOMPARE(columnOf(admin.rows("keys?merchant=turning"), "access"),
                 "full,read_only,read_only,full,read_only,read_only");
    }

    void bothVerifiersTakeASignedCheckpoint() {
        const std::string pack = book_.scratch("pack.zip");
        const Answer signedEnd = shop_.get("/v1/checkpoint");
        const std::string fingerprint = stringOf(book_.must({"pack", "--out", pack}).json().at("fingerprint"));
        QCOMPARE(audit::fingerprintOf(QByteArray::fromHex(signedEnd.text("/key").c_str()).toStdString()), fingerprint);
        const std::string file =
            saved(book_.scratch("checkpoint.json"), "\xEF\xBB\xBF" + QByteArray::fromStdString(signedEnd.body));
        const auto verdictsOn = [&](const std::string& checkpoint) {
            return std::array{
                book_.run({"verify", pack, "--checkpoint", checkpoint}),
                runProgram("python3", {sourceDir() / "resources/verify.py", pack, "--checkpoint", checkpoint})};
        };
        for (const Ran& ran : verdictsOn(file)) {
            QVERIFY2(ran.ok(), ran.describe());
        }
        book_.must({"verify", "--checkpoint", file});

        const Answer receipt = shop_.mustPost(orderOf("later", 1));
        const Answer later = shop_.get("/v1/checkpoint");
        QCOMPARE(later.text("/hash"), receipt.text("/hash"));
        const std::string redated = json::serialize(with(signedEnd.json(), {{"at", "2020-01-01T00:00:00.000Z"}}));
        for (const auto& [checkpoint, complaint] :
             {std::pair(later.body, "checkpoint at seq"),
              {redated, "does not match its signature"},
              {json::serialize(with(signedEnd.json(), {{"book", "x"}})), "another book"}}) {
            for (const Ran& ran : verdictsOn(checkpoint)) {
                QVERIFY2(ran.exitCode == 1 && ran.failedWith(complaint), ran.describe());
            }
        }
        QVERIFY(book_.run({"verify", "--checkpoint", redated}).failedWith("does not match its signature"));
    }
};

COUNTERFOIL_SUITE(SelfServiceTest)

} // namespace counterfoil::test

#include "self_service_test.moc"
