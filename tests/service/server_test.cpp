#include "tests/runner/suite.h"
#include "tests/support/vouchers.h"

#include <csignal>
#include <future>

namespace counterfoil::test {

/// Keys, lists, limits and TLS, through the real program.
class ServerTest : public QObject {
    Q_OBJECT

    TestBook book_{{"--start", "2024-01-01"}};
    TestServer server_{book_};

    /// The statuses of a read and of a write.
    std::pair<int, int> tryKey(const std::string& key) const {
        Client client = server_.client(key);
        return {client.get("/v1/accounts").status, client.put("/v1/accounts/balance", R"({"currency":"CNY"})").status};
    }

    static bool makeCertificate(const std::string& certificate, const std::string& key) {
        return runProgram("openssl",
                          {"req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-subj",
                           "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate})
            .ok();
    }

    /// Sends SIGHUP, and waits until the log has the words.
    static bool hangsUpAndLogs(TestServer& server, const char* words) {
        server.process().signal(SIGHUP);
        return QTest::qWaitFor([&] { return server.log().find(words) != std::string::npos; }, patienceMs);
    }

private slots:
    void answersHealthChecksWithoutAKey() {
        QCOMPARE(server_.client().get("/healthz").status, 200);
        QCOMPARE(server_.client().get("/readyz").status, 200);
        QCOMPARE(server_.client().get("/v1/nothing").code(), "not_found");
        QCOMPARE(server_.client().send("DELETE", "/v1/vouchers", {}).header("Allow"), "POST, GET");
    }

    void rotatesAndRevokesKeysWhileServing() {
        const std::pair works(200, 200);
        const std::pair refused(401, 401);
        const std::string first = book_.addMerchant("keyed");
        QCOMPARE(tryKey(first), works);
        QCOMPARE(tryKey(""), refused);
        QCOMPARE(tryKey(first.substr(0, first.size() - 1) + "x"), refused);

        const json::object added = book_.must({"merchant", "key", "add", "keyed"}).json();
        const std::string second = stringOf(added.at("key"));
        QCOMPARE(tryKey(second), works);
        book_.must({"merchant", "key", "revoke", "keyed", json::serialize(added.at("key_id"))});
        QCOMPARE(tryKey(second), refused);
        QCOMPARE(server_.client(second).post("/v1/vouchers", "{}").status, 401);
        QCOMPARE(tryKey(first), works);

        const std::string third = stringOf(book_.must({"merchant", "key", "rotate", "keyed"}).json().at("key"));
        QCOMPARE(tryKey(first), refused);
        QCOMPARE(tryKey(third), works);

        const std::string kept =
            server_.log() + book_.must({"merchant", "key", "list", "keyed"}).out +
            book_.run({"report", "staff-log"}).out +
            book_.sql().value<std::string>(store::Sql("SELECT GROUP_CONCAT(digest, hint) FROM merchant_keys")).value();
        for (const std::string& key : {first, second, third}) {
            QVERIFY(kept.find(key.substr(12)) == std::string::npos);
        }
    }

    void opensAnAccountOnce() {
        TestMerchant shop(book_, server_);
        QCOMPARE(shop.put("/v1/accounts/yen", R"({"currency":"JPY"})").status, 201);
        QCOMPARE(shop.put("/v1/accounts/yen", R"({"currency":"JPY"})").status, 200);
        QCOMPARE(shop.put("/v1/accounts/yen", R"({"currency":"CNY"})").code(), "currency_mismatch");
        QCOMPARE(shop.put("/v1/accounts/a%20b", R"({"currency":"CNY"})").status, 400);
        QCOMPARE(shop.put("/v1/accounts/rich", R"({"currency":"CNY","overdraft":100})").status, 400);
        QCOMPARE(shop.get("/v1/accounts/yen").body,
                 R"({"name":"yen","currency":"JPY","balance":0,"held":0,"available":0})");
    }

    void pagesEveryListWithoutGapsOrRepeats() {
        TestMerchant shop(book_, server_);
        for (const char* name : {"a", "A", "a|b", "b", "c:1", "c:10"}) {
            shop.addItem(name, 1);
            shop.openAccount(name, 5);
        }
        shop.mustPost(with(transferOf("twice", "funding", "funding", 1), {{"date", "2024-03-01"}}));
        for (const auto& [path, rows] :
             std::map<std::string, std::size_t>{{"/v1/accounts", 8},
                                                {"/v1/items", 6},
                                                {"/v1/vouchers", 13},
                                                {"/v1/accounts/funding/entries", 8},
                                                {"/v1/accounts/funding/entries?to=2024-03-01", 2},
                                                {"/v1/vouchers?account=funding", 7},
                                                {"/v1/vouchers?from=2024-03-02&kind=transfer", 6}}) {
            const json::array whole = shop.all(path);
            QCOMPARE(whole.size(), rows);
            QCOMPARE(shop.all(path, 1), whole);
        }
        QVERIFY(!shop.get("/v1/items?limit=6").json().contains("next"));
        for (const char* query : {"limit=0", "limit=1001", "limit=x", "after=x", "afer=1", "from=1"}) {
            QCOMPARE(shop.get(std::string("/v1/vouchers?") + query).code(), "invalid_request");
        }
    }

    void neverLetsAFeedReaderMissAVoucher() {
        TestMerchant shop(book_, server_);
        const TestServer second(book_);
        auto writers = std::async(std::launch::async, [&] {
            atOnce(8, [&](int writer) {
                Client client = (writer % 2 == 0 ? server_ : second).client(shop.apiKey());
                for (int index = 0; index < 25; ++index) {
                    client.post("/v1/vouchers",
                                transferOf(std::to_string(writer * 100 + index), "funding", "balance", 1));
                }
                return Answer();
            });
        });
        std::int64_t after = 0;
        std::int64_t seen = 0;
        for (bool last = false; !last;) {
            last = writers.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
            const json::value page = shop.get("/v1/vouchers?limit=1000&after=" + std::to_string(after)).at("/data");
            for (const json::value& voucher : page.as_array()) {
                after = voucher.at("seq").as_int64();
                QCOMPARE(voucher.at("lines").at(1).at("balance_after").as_int64(), ++seen);
            }
        }
        QCOMPARE(seen, 200);
    }

    void refusesABodyPastItsLimit() {
        TestMerchant shop(book_, server_);
        const json::object large = with(transferOf("A", "funding", "balance", 1),
                                        {{"metadata", json::object{{"note", std::string(128 * 1024, 'n')}}}});
        QCOMPARE(shop.postVoucher(large).status, 413);
        QCOMPARE(shop.post("/v1/batches", batchOf({large})).number("/results/0/status"), 413);
        QCOMPARE(shop.post("/v1/batches", batchOf(std::vector(65, large))).status, 413);
    }

    void readsItsCertificateAgainOnSighup() {
        const std::string certificate = book_.scratch("renewed.pem");
        const std::string key = book_.scratch("renewed-key.pem");
        QVERIFY(makeCertificate(certificate, key));
        TestServer secure(book_, {"--tls-cert", certificate, "--tls-key", key, "--metrics", "127.0.0.1:0"});
        const std::string metrics = secure.process().readLine();
        const auto trusting = [&](const std::string& url) {
            Client client(url);
            client.trust(certificate);
            return client;
        };
        Client earlier = trusting(secure.url());
        QCOMPARE(earlier.get("/healthz").status, 200);

        QVERIFY(makeCertificate(certificate, key));
        QVERIFY_THROWS_EXCEPTION(NoAnswer, trusting(secure.url()).get("/healthz"));
        QVERIFY(hangsUpAndLogs(secure, "that was just read"));
        QCOMPARE(trusting(secure.url()).get("/healthz").status, 200);
        QCOMPARE(trusting(metrics.substr(metrics.find("https:"))).get("/metrics").status, 200);
        QCOMPARE(earlier.get("/healthz").status, 200);

        QVERIFY(makeCertificate(book_.scratch("other.pem"), key));
        QVERIFY(hangsUpAndLogs(secure, "fits the certificate. The old certificate is still served."));
        QCOMPARE(trusting(secure.url()).get("/healthz").status, 200);

        QVERIFY(hangsUpAndLogs(server_, "no TLS certificate"));
        QCOMPARE(server_.client().get("/healthz").status, 200);
    }

    void servesTlsAndRefusesPlainHttpOffLoopback() {
        const std::string certificate = book_.scratch("certificate.pem");
        const std::string key = book_.scratch("key.pem");
        QVERIFY(makeCertificate(certificate, key));
        const TestServer secure(book_, {"--tls-cert", certificate, "--tls-key", key});
        QVERIFY(secure.url().starts_with("https://"));
        Client client = secure.client(book_.addMerchant("secure"));
        client.trust(certificate);
        QCOMPARE(client.get("/v1/accounts/balance").status, 200);

        const Ran open = book_.run({"serve", "--listen", "0.0.0.0:0"});
        QVERIFY2(open.failedWith("TLS"), open.describe());
    }
};

COUNTERFOIL_SUITE(ServerTest)

} // namespace counterfoil::test

#include "server_test.moc"
