#include "tests/runner/suite.h"
#include "tests/support/raw_client.h"
#include "tests/support/staff.h"
#include "tests/support/vouchers.h"

#include <deque>

namespace counterfoil::test {

/// Who may send a body, and how much of the server's memory it gets.
class AdmissionTest : public QObject {
    Q_OBJECT

    static constexpr qsizetype mebibyte = 1024 * 1024;

    TestBook book_;
    TestServer server_{book_, {"--memory", "512"}};

    static QByteArray headOf(const QByteArray& route, const std::string& secret, qsizetype length,
                             const QByteArray& more = {}) {
        return route + " HTTP/1.1\r\nAuthorization: Bearer " + secret.c_str() +
               "\r\nContent-Length: " + QByteArray::number(length) + "\r\n" + more + "\r\n";
    }

    /// The answer to the headers alone: 100 if the body is wanted.
    int answerToHead(const QByteArray& route, const std::string& secret, qsizetype length) {
        return RawClient(server_.url()).ask(headOf(route, secret, length, "Expect: 100-continue\r\n")).status;
    }

    static json::object batchOfAbout(qsizetype bytes, const std::string& prefix) {
        std::vector<json::object> vouchers;
        vouchers.reserve(100);
        for (int at = 0; at < 100; ++at) {
            vouchers.push_back(with(transferOf(prefix + std::to_string(at), "funding", "balance", 1),
                                    {{"metadata", json::object{{"note", std::string(bytes / 100, 'n')}}}}));
        }
        return batchOf(vouchers);
    }

private slots:
    void checksAKeyBeforeItReadsABody() {
        const std::string key = book_.addMerchant("keyed");
        const std::string unknown = key.substr(0, key.size() - 1) + (key.ends_with('0') ? '1' : '0');
        for (const char* route : {"POST /v1/imports", "POST /v1/batches", "POST /v1/vouchers", "PUT /v1/items/tea",
                                  "POST /v1/orders/A/pay", "GET /v1/accounts"}) {
            QCOMPARE(RawClient(server_.url()).ask(headOf(route, "", 100)).status, 401);
            QCOMPARE(answerToHead(route, unknown, 100), 401);
            QCOMPARE(answerToHead(route, key, 100), 100);
        }
        QCOMPARE(answerToHead("POST /v1/imports", key, 64 * mebibyte), 100);
        QCOMPARE(answerToHead("POST /v1/batches", key, 8 * mebibyte), 100);
        book_.must({"merchant", "key", "rotate", "keyed"});
        QCOMPARE(answerToHead("POST /v1/imports", key, 64 * mebibyte), 401);
        QCOMPARE(answerToHead("POST /v1/vouchers", key, 100), 401);
    }

    void checksASessionAndItsRoleBeforeItReadsABody() {
        const TestStaff viewer(book_, server_, "viewer");
        const TestStaff approver(book_, server_, "approver");
        const auto routes = {"POST /staff/v1/imports", "POST /staff/v1/bills", "POST /staff/v1/verify-pack"};
        for (const char* route : routes) {
            QCOMPARE(answerToHead(route, "", 64 * mebibyte), 401);
            QCOMPARE(answerToHead(route, viewer.sessionToken(), 64 * mebibyte), 403);
            QCOMPARE(answerToHead(route, approver.sessionToken(), 64 * mebibyte), 100);
        }
        book_.must({"user", "disable", approver.name()});
        for (const char* route : routes) {
            QCOMPARE(answerToHead(route, approver.sessionToken(), 64 * mebibyte), 401);
        }
    }

    void postsBatchesBesideUploadsThatAreHeldOpen() {
        const TestMerchant uploader(book_, server_);
        TestMerchant neighbour(book_, server_);
        const QByteArray most(63 * mebibyte, 'x');
        std::deque<RawClient> uploads;
        for (int count = 0; count < 8; ++count) {
            RawClient& upload = uploads.emplace_back(server_.url());
            QCOMPARE(upload.ask(headOf("POST /v1/imports", "", 64 * mebibyte) + most.left(mebibyte)).status, 401);
        }
        QVERIFY(uploads.emplace_back(server_.url())
                    .send(headOf("POST /v1/imports", uploader.apiKey(), 64 * mebibyte) + most));
        QTRY_COMPARE_WITH_TIMEOUT(answerToHead("POST /v1/imports", uploader.apiKey(), 32 * mebibyte), 429, patienceMs);
        QCOMPARE(neighbour.post("/v1/batches", batchOfAbout(4 * mebibyte, "A")).number("/results/99/status"), 201);
    }

    /// Under 512 MiB a merchant's share is two such batches, and under 1 GiB four.
    void takesAsManyBatchesAtOnceAsItsMemoryAllows_data() {
        QTest::addColumn<QString>("memory");
        QTest::addColumn<int>("taken");
        QTest::newRow("small") << "512" << 2;
        QTest::newRow("larger") << "1024" << 4;
    }

    void takesAsManyBatchesAtOnceAsItsMemoryAllows() {
        QFETCH(const QString, memory);
        QFETCH(const int, taken);
        const TestServer server(book_, {"--memory", memory.toStdString()});
        const TestMerchant shop(book_, server);
        std::deque<RawClient> senders;
        std::vector<QByteArray> bodies;
        for (int count = 0; count < taken; ++count) {
            const QByteArray& body =
                bodies.emplace_back(json::serialize(batchOfAbout(4'000'000, std::to_string(count) + '-')).c_str());
            QVERIFY(senders.emplace_back(server.url())
                        .send(headOf("POST /v1/batches", shop.apiKey(), body.size()) + body.chopped(1)));
        }
        const QByteArray oneMore = headOf("POST /v1/batches", shop.apiKey(), 4'000'000, "Expect: 100-continue\r\n");
        QTRY_COMPARE_WITH_TIMEOUT(RawClient(server.url()).ask(oneMore).status, 429, patienceMs);
        for (int at = 0; at < taken; ++at) {
            QCOMPARE(senders[at].ask(bodies[at].right(1)).status, 200);
        }
        QCOMPARE(RawClient(server.url()).ask(oneMore).status, 100);
    }

    void refusesACompressedBodyOnEveryRoute() {
        TestMerchant shop(book_, server_);
        const json::object voucher = transferOf("A", "funding", "balance", 1);
        for (const char* path :
             {"/v1/vouchers", "/v1/batches", "/v1/imports", "/v1/callbacks/web", "/staff/v1/sign-in"}) {
            for (const char* encoding : {"gzip", "br", "identity, deflate"}) {
                const Answer answer = shop.post(path, "\x1f\x8b\x08", {{"Content-Encoding", encoding}});
                QCOMPARE(answer.status, 415);
                QCOMPARE(answer.code(), "unsupported_encoding");
            }
        }
        for (const char* plain : {"identity", "UTF-8"}) {
            QCOMPARE(shop.post("/v1/vouchers", voucher, {{"Content-Encoding", plain}}).status, 201);
        }
    }
};

COUNTERFOIL_SUITE(AdmissionTest)

} // namespace counterfoil::test

#include "admission_test.moc"
