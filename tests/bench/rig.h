#pragma once

#include "tests/bench/load.h"
#include "tests/bench/workload.h"
#include "tests/support/test_server.h"

#include <QTemporaryDir>

#include <atomic>
#include <optional>

namespace counterfoil::bench {

inline constexpr int usualConnections = 128;
inline constexpr int batchSize = 500;
inline constexpr int batchConnections = 4;

/// A merchant with funded wallets and one item.
struct Shop {
    std::string key;

    std::string request(std::string_view method, std::string_view target, std::string_view body = {}) const;
    /// An event from the generic channel `checkout`, which has that secret.
    std::string callback(const std::string& secret, const json::object& event) const;
};

/// What a subcommand took.
struct Cost {
    Seconds elapsed{};
    std::int64_t peakBytes = 0;
    /// Its result, as JSON.
    std::string output;
};

/// A new book with default settings, served by the real program, that remembers what has been sent to it.
class Rig {
public:
    explicit Rig(const std::filesystem::path& parentFolder, const test::Arguments& init = {"init"},
                 std::filesystem::path program = test::counterfoilProgram());

    const std::string& url() const { return server_->url(); }
    const test::TestServer& server() const { return *server_; }
    const std::filesystem::path& dataFolder() const { return data_; }
    const Shop& shop() const { return shop_; }
    Shop addShop(const std::string& code);

    Traffic singles(const Shop& shop, Shape shape = Shape::Spread);
    Traffic batches();
    /// Uploads a CSV of that many transfers, and returns the time from the upload's start to the import's end.
    Seconds importTransfers(int count);
    /// Repeats, in random order, of the first `distinct` transfers, which must have been the shop's and spread.
    Traffic replays(std::int64_t distinct) const;
    /// Requests that must be answered with that status.
    static Traffic expecting(int status, std::function<std::string()> next);
    /// Full batches, of which no voucher may be refused.
    static Traffic postingAll(std::function<std::string()> nextBatch);

    /// May be called from two threads at once.
    Tally run(const Load& load, const Traffic& traffic) const;
    /// Adds the processor time that the work took.
    Tally metered(const std::function<Tally()>& work) const;
    /// The date of the opening balances, as 2026-01-31.
    const std::string& firstDay() const { return firstDay_; }
    std::int64_t transfersSent() const { return sent_; }

    /// Runs `counterfoil ARGUMENTS`, which must succeed.
    Cost command(test::Arguments arguments, const std::string& input = {}) const;
    /// A path for a file that goes when the book does.
    std::string scratch(const char* name) const { return folder_.filePath(name).toStdString(); }
    Cost exportReport(const std::string& name) const;
    /// Stops the server and its database, and returns how long both take to start again.
    Seconds restart(const test::Arguments& arguments = {});
    std::int64_t tableBytes() const;
    std::int64_t serverPeakBytes() const { return peakMemory(serverProcess_); }

    /// Checks that the book holds as many transfers, of as much money, as were sent. Returns the cost of `verify`.
    Cost audit() const;

private:
    void serve(const test::Arguments& arguments = {});
    test::Arguments onThisBook(test::Arguments arguments) const;
    Transfer countedTransfer(Shape shape);
    std::string nextTransfer(Shape shape);

    std::filesystem::path program_;
    QTemporaryDir folder_;
    std::filesystem::path data_;
    std::string firstDay_;
    std::optional<test::TestServer> server_;
    pid_t serverProcess_ = 0;
    Shop shop_;
    std::atomic<std::int64_t> sent_ = 0;
    std::atomic<std::int64_t> amountSent_ = 0;
};

} // namespace counterfoil::bench
