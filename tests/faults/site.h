#pragma once

#include "tests/faults/bank.h"
#include "tests/faults/galera.h"
#include "tests/faults/qr_providers.h"
#include "tests/faults/server.h"
#include "tests/faults/shop.h"
#include "tests/faults/small_disk.h"
#include "tests/support/database_relay.h"

namespace counterfoil::faults {

/// What the faults strike: a book with two merchants that share their sales, three channels and staff, and its servers.
/// On one machine, the first server owns the private database and the second reaches it through a relay.
/// On a cluster, each server is given all the nodes.
struct Site {
    enum class Ground { TemporaryFolder, SmallDisk, Galera };

    /// Long ago, so that there are months to close and days that no payment is dated on.
    static constexpr std::chrono::year_month_day firstDay{std::chrono::year(2000), std::chrono::January,
                                                          std::chrono::day(1)};
    static constexpr int pastYears = 20;
    /// Of each merchant. Nothing is posted to it, so its terms can change at will.
    static constexpr const char* spareAccount = "spare";
    /// Of each merchant. Some orders pay into it, and it is frozen now and then.
    static constexpr const char* reserveAccount = "reserve";
    /// Of each merchant. It funds orders, as the overdraft does too.
    static constexpr const char* giftAccount = "gift";

    Site(Ground ground, const std::string& providerUrl);

    Server& relayedServer() { return servers.back(); }
    void givePayee(const std::string& merchant) const;
    /// What `verify` says of each copy of the book that it fails. On a cluster, the copies must also be the same.
    std::vector<std::string> verify() const;

    Switchboard board;
    std::deque<Shop> shops;
    std::string channelSecret;
    QrProviders qrProviders;
    Bank bank;
    // Each of these stands on those before it.
    /// A cluster's nodes keep the true time.
    FakeClock databaseClock;
    std::optional<SmallDisk> disk;
    std::optional<Galera> galera;
    std::optional<test::TestBook> book;
    std::optional<test::DatabaseRelay> relay;
    std::optional<test::TestBook> relayedBook;
    std::deque<Server> servers;
};

} // namespace counterfoil::faults
