#include "core/store/ledger/head.h"
#include "tests/runner/suite.h"
#include "tests/support/vouchers.h"

#include <QScopeGuard>

#include <netinet/in.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <future>

namespace counterfoil::test {

/// More than the real server, with its default limits, can take.
class OverloadTest : public QObject {
    Q_OBJECT

    TestBook book_;
    TestServer server_{book_};

private slots:
    void servesBesideTenThousandIdleConnections() {
        constexpr int idle = 10'000;
        constexpr int mostConnections = 4096;
        rlimit files{};
        getrlimit(RLIMIT_NOFILE, &files);
        files.rlim_cur = idle + 1000;
        if (setrlimit(RLIMIT_NOFILE, &files) != 0) {
            QSKIP("This user may not open 11,000 files.");
        }
        std::vector<pollfd> sockets;
        const auto closeAll = qScopeGuard([&] { std::ranges::for_each(sockets, ::close, &pollfd::fd); });
        const sockaddr_in address{AF_INET, htons(static_cast<std::uint16_t>(server_.port())), {htonl(INADDR_LOOPBACK)}};
        while (sockets.size() < idle) {
            const int socket =
                sockets.emplace_back(pollfd{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), POLLIN}).fd;
            QCOMPARE(::connect(socket, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
        }
        // A socket becomes readable when the server closes it or turns it away.
        QTRY_VERIFY_WITH_TIMEOUT(::poll(sockets.data(), sockets.size(), 0) >= idle - mostConnections, patienceMs);
        QTRY_COMPARE_WITH_TIMEOUT(server_.client().get("/healthz").status, 200, patienceMs);
        TestMerchant shop(book_, server_);
        QCOMPARE(shop.postVoucher(transferOf("A", "funding", "balance", 1)).status, 201);
    }

    void refusesAFloodPastTheQueueAndStillServesOthers() {
        TestMerchant flooder(book_, server_);
        TestMerchant neighbour(book_, server_);
        constexpr int batches = 20;
        constexpr int perBatch = 1000;
        const auto send = [&](int batch) {
            std::vector<json::object> vouchers;
            vouchers.reserve(perBatch);
            for (int at = 0; at < perBatch; ++at) {
                vouchers.push_back(transferOf(std::to_string(batch * perBatch + at), "funding", "balance", 1));
            }
            return server_.client(flooder.apiKey()).post("/v1/batches", batchOf(vouchers));
        };
        store::Connection holder(book_.home().address());
        store::beginWrite(holder);
        std::vector<std::future<Answer>> flood;
        flood.reserve(batches);
        for (int batch = 0; batch < batches; ++batch) {
            flood.push_back(std::async(std::launch::async, send, batch));
        }
        const auto answered = [](const auto& answer) {
            return answer.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
        };
        QTRY_VERIFY_WITH_TIMEOUT(std::ranges::any_of(flood, answered), patienceMs);
        store::rollBack(holder);
        QCOMPARE(neighbour.postVoucher(transferOf("A", "funding", "balance", 1)).status, 201);

        std::int64_t posted = 0;
        int refused = 0;
        for (auto& pending : flood) {
            const Answer answer = pending.get();
            posted += answer.status == 200 ? perBatch : 0;
            refused += answer.status == 429 && !answer.header("Retry-After").empty() ? 1 : 0;
        }
        QVERIFY(refused > 0);
        QCOMPARE(flooder.balanceOf("balance"), posted);
    }
};

COUNTERFOIL_SUITE(OverloadTest)

} // namespace counterfoil::test

#include "overload_test.moc"
