#include "server/http/wire.h"
#include "tests/runner/suite.h"

#include <random>

namespace counterfoil::test {

class HttpWireTest : public QObject {
    Q_OBJECT

    /// Offers the bytes in pieces of random size, as a socket would.
    http::Request readInPieces(std::string_view bytes, std::size_t largestPiece = 4096) {
        http::RequestReader reader(1000);
        std::string pending;
        while (!reader.isDone()) {
            const std::string_view piece = bytes.substr(0, 1 + random_() % largestPiece);
            bytes.remove_prefix(piece.size());
            const std::size_t used = reader.read(pending.append(piece));
            pending.erase(0, used);
            if (used == 0 && piece.empty()) {
                throw Failure(http::requestTimeout, "The reader still waits.");
            }
        }
        return reader.request();
    }

    http::Request readTarget(const std::string& target) { return readInPieces("GET " + target + " HTTP/1.1\r\n\r\n"); }

    int refusalOf(const std::string& bytes, std::size_t largestPiece = 4096) {
        try {
            readInPieces(bytes, largestPiece);
            return 0;
        } catch (const Failure& failure) {
            return failure.problem().code.status;
        }
    }

    std::mt19937 random_{1};

private slots:
    void decodesTheTargetOnce() {
        using Path = std::vector<std::string>;
        QCOMPARE(readTarget("/v1/a|b*c@d:e+f").path, (Path{"v1", "a|b*c@d:e+f"}));
        QCOMPARE(readTarget("/a%2Fb/%257C/%E8%8C%B6").path, (Path{"a/b", "%7C", "茶"}));
        QCOMPARE(readTarget("/a//b/").path, (Path{"a", "", "b", ""}));
        QCOMPARE(readTarget("/").path, Path{});
        QCOMPARE(readTarget("http://localhost:1/a?b=c").path, Path{"a"});
        QCOMPARE(readTarget("/?a=x+y%2B&&b&c=1=|").query, (Parameters{{"a", "x y+"}, {"b", ""}, {"c", "1=|"}}));
    }

    void refusesAnAmbiguousTarget() {
        for (const char* target : {"/a%", "/a%7", "/a%zz", "/?a=%", "/?a=1&a=1", "/?a=1&%61=2", "a", "/a b"}) {
            QVERIFY2(refusalOf("GET " + std::string(target) + " HTTP/1.1\r\n\r\n") == 400, target);
        }
    }

    void refusesAnAmbiguousLength() {
        for (const char* headers :
             {"Content-Length: 1\r\nContent-Length: 2", "Content-Length: -1", "Content-Length : 1",
              "Content-Length: 99999999999999999999", "Transfer-Encoding: gzip", "Transfer-Encoding: gzip, chunked",
              "Content-Length: 5\r\nTransfer-Encoding: chunked", "Transfer-Encoding: chunked\r\nContent-Length: 5"}) {
            QVERIFY2(refusalOf("POST / HTTP/1.1\r\n" + std::string(headers) + "\r\n\r\n0\r\n\r\n") == 400, headers);
        }
    }

    void readsTheSameHoweverTheBytesAreSplit() {
        for (const char* rest : {"Content-Length: 11\r\n\r\nhello world",
                                 "Transfer-Encoding: Chunked\r\n\r\n5\r\nhello\r\n6;a=b\r\n world\r\n0\r\n\r\n",
                                 "Transfer-Encoding: chunked\r\n\r\nB\r\nhello world\r\n0\r\nLate: 1\r\n\r\n"}) {
            for (std::size_t round = 0; round < 600; ++round) {
                const auto request =
                    readInPieces("\r\nPOST /a HTTP/1.1\r\nX-Key:  k \r\n" + std::string(rest), 1 + round % 60);
                QCOMPARE(request.body, "hello world");
                QCOMPARE(request.header("x-KEY"), "k");
                QCOMPARE(request.header("Late"), "");
                QCOMPARE(request.headers.size(), 2U);
            }
        }
    }

    void limitsHeadersHoweverTheyArrive() {
        const auto ofSize = [](std::size_t size) {
            std::string head = "GET / HTTP/1.1\r\n";
            while (head.size() < 900) {
                head += "A: b\r\n";
            }
            return head + "Z: " + std::string(size - head.size() - 7, 'z') + "\r\n\r\n";
        };
        const std::string chunked = "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n";
        for (const std::size_t piece : {1, 7, 100, 100'000}) {
            QCOMPARE(refusalOf(ofSize(1000), piece), 0);
            QCOMPARE(refusalOf(ofSize(1001), piece), 431);
            QCOMPARE(refusalOf(std::string(2000, '\n'), piece), 431);
            QCOMPARE(refusalOf(chunked + "1;" + std::string(2000, 'x'), piece), 431);
            QCOMPARE(refusalOf(chunked + "0\r\nA: " + std::string(2000, 'x'), piece), 431);
        }
    }

    void neverWritesAHeaderThatCouldPassForTwo() {
        QVERIFY(http::formatHead({.headers = {{"A", "茶\t1"}}}, true));
        QVERIFY(!http::formatHead({.headers = {{"A", "1\r\nB: 2"}}}, true));
        QVERIFY(!http::formatHead({.headers = {{"A: 1\nB", "2"}}}, true));
        QVERIFY(!http::formatHead({.contentType = "text/csv\nB: 2"}, true));
    }

    void tellsClientsWhatToDoAboutAProblem() {
        const http::Headers retry{{"Retry-After", "1"}};
        QCOMPARE(http::problemResponse(Code::Overloaded, "Busy.").headers, retry);
        QCOMPARE(http::problemResponse(Code::Unavailable, "Down.").headers, retry);
        QCOMPARE(http::problemResponse(Code::Unauthorized, "Who?").headers,
                 (http::Headers{{"WWW-Authenticate", "Bearer"}}));
        QCOMPARE(http::problemResponse(Code::NotFound, "Gone.").contentType, "application/problem+json");
    }
};

COUNTERFOIL_SUITE(HttpWireTest)

} // namespace counterfoil::test

#include "http_wire_test.moc"
