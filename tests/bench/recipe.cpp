#include "tests/bench/recipe.h"

#include "core/store/engine/connection.h"

#include <QScopeGuard>

#include <algorithm>
#include <future>
#include <latch>

namespace counterfoil::bench {
namespace {

using store::Sql;

constexpr store::SqlText recipeSchema = R"(
CREATE TABLE accounts (id INT NOT NULL PRIMARY KEY, balance BIGINT NOT NULL);
CREATE TABLE stock (id INT NOT NULL PRIMARY KEY, on_hand BIGINT UNSIGNED NOT NULL);
CREATE TABLE vouchers (
    id BIGINT NOT NULL PRIMARY KEY, merchant INT NOT NULL, order_no VARBINARY(64) NOT NULL, day INT NOT NULL,
    request BLOB NOT NULL, UNIQUE KEY (merchant, order_no), KEY (merchant, id), KEY (day));
CREATE TABLE entries (
    voucher BIGINT NOT NULL, line SMALLINT NOT NULL, account INT NOT NULL, amount BIGINT NOT NULL,
    PRIMARY KEY (voucher, line), KEY (account)))";

/// Two round trips, with the decision between them. That beats both a trip for each step and prepared statements.
void postByRecipe(store::Connection& db, std::int64_t id, const Transfer& transfer) {
    const auto& [orderNo, debit, credit, amount, takesItem] = transfer;
    store::Result locked = db.query(Sql("BEGIN; INSERT INTO vouchers VALUES (?, 1, ?, 20000, ?);"
                                        "SELECT id, balance FROM accounts WHERE id IN (?, ?) FOR UPDATE",
                                        id, orderNo, requestOf(transfer), debit, credit));
    while (locked.next()) {
        if (locked.take<int>() == debit && locked.take<Money>() < amount) {
            throw std::runtime_error("A wallet of the recipe's ran dry.");
        }
    }
    Sql rest("INSERT INTO entries VALUES (?, 0, ?, ?), (?, 1, ?, ?);", id, debit, -amount, id, credit, amount);
    rest.add("UPDATE accounts SET balance = balance + IF(id = ?, ?, ?) WHERE id IN (?, ?);", debit, -amount, amount,
             debit, credit);
    if (takesItem) {
        rest.add("UPDATE stock SET on_hand = on_hand - 1 WHERE id = 1;");
    }
    db.execute(rest.add("COMMIT"));
}

} // namespace

Recipe::Recipe(const std::filesystem::path& parentFolder, Shape shape)
    : folder_(QString::fromStdString(parentFolder / "recipe-XXXXXX")),
      home_(home::Home::create(folder_.filePath("data").toStdString(), std::nullopt)), shape_(shape) {
    home_.prepareForLoad();
    std::vector<std::tuple<int, Money>> wallets;
    wallets.reserve(walletCount);
    for (int wallet = 0; wallet < walletCount; ++wallet) {
        wallets.emplace_back(wallet, openingBalance);
    }
    store::Connection db(home_.address());
    db.execute(Sql(recipeSchema));
    db.execute(Sql("INSERT INTO accounts VALUES ?; INSERT INTO stock VALUES (1, ?)", wallets, openingStock));
}

Tally Recipe::run(int connections, Seconds duration) {
    Tally tally = metered(home_.folder(), 0, [&] { return postFor(connections, duration); });
    store::Connection db(home_.address());
    if (db.value<std::int64_t>(Sql("SELECT COUNT(*) FROM vouchers")) != posted_ ||
        db.value<std::int64_t>(Sql("SELECT SUM(balance) FROM accounts")) != openingBalance.minor() * walletCount) {
        throw std::runtime_error("The recipe's database does not hold what was counted.");
    }
    return tally;
}

Tally Recipe::postFor(int connections, Seconds duration) {
    const std::int64_t before = posted_;
    std::latch connected(connections + 1);
    const auto post = [&] {
        auto arrival = qScopeGuard([&] { connected.count_down(); });
        store::Connection db(home_.address());
        arrival.dismiss();
        connected.arrive_and_wait();
        for (const auto end = Clock::now() + duration; Clock::now() < end;) {
            const std::int64_t id = ++posted_;
            postByRecipe(db, id, transferAt(shape_, id));
        }
    };
    std::vector<std::future<void>> threads;
    while (std::ssize(threads) < connections) {
        threads.push_back(std::async(std::launch::async, post));
    }
    connected.arrive_and_wait();
    const Seconds elapsed = timed([&] { std::ranges::for_each(threads, &std::future<void>::get); });
    return {.vouchers = posted_ - before, .elapsed = elapsed};
}

} // namespace counterfoil::bench
