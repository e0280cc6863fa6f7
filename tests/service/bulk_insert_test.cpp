#include "core/store/engine/script.h"
#include "core/store/ledger/head.h"
#include "tests/runner/suite.h"
#include "tests/support/dice.h"
#include "tests/support/outside_database.h"
#include "tests/support/test_book.h"

#include <algorithm>
#include <limits>

namespace counterfoil::test {

/// Rows that go by the bulk protocol where the database has it, and as text elsewhere.
class BulkInsertTest : public QObject {
    Q_OBJECT

    using Sql = store::Sql;
    using Cause = store::DatabaseError::Cause;
    using Row = std::tuple<std::string, std::optional<std::int64_t>, std::optional<std::string>, WideSum>;

    /// Enough not to be sent as text.
    static constexpr int many = 100;

    TestBook book_;

    std::int64_t stored() { return book_.sql().value<std::int64_t>(Sql("SELECT COUNT(*) FROM numbers")).value(); }

    static void addNumbers(store::Script& script, int first, std::optional<int> repeated = {}) {
        store::BulkInsert insert(script, Sql("numbers (n)"));
        for (int number = first; number < first + many; ++number) {
            insert.row(number - (number == repeated ? 1 : 0));
        }
        insert.finish();
    }

    static std::optional<Cause> failureOf(store::Script& script) {
        try {
            script.run();
            return std::nullopt;
        } catch (const store::DatabaseError& error) {
            return error.cause();
        }
    }

    static std::vector<Row> awkwardRows(int count) {
        constexpr std::array lengths{0, 1, 250, 251, 252, 254, 255, 256, 65535, 65536};
        constexpr std::array numbers{std::numeric_limits<std::int64_t>::min(), std::int64_t{-1}, std::int64_t{0},
                                     std::numeric_limits<std::int64_t>::max()};
        Dice dice(1, 0);
        std::vector<Row> rows;
        rows.reserve(count);
        for (int at = 0; at < count; ++at) {
            std::string bytes(lengths.at(at % lengths.size()), '\0');
            std::ranges::generate(bytes, [&] { return static_cast<char>(dice.between(0, 255)); });
            const std::int64_t number = numbers.at(at % numbers.size());
            rows.emplace_back(std::to_string(1000 + at) + "'\\?;\xbf\x27\xff ",
                              at % 3 == 0 ? std::nullopt : std::optional(number),
                              at % 7 == 0 ? std::nullopt : std::optional(bytes), WideSum{number} * 1001);
        }
        return rows;
    }

private slots:
    void initTestCase() {
        book_.sql().execute(Sql("CREATE TABLE numbers (n INT NOT NULL AUTO_INCREMENT PRIMARY KEY);"
                                "CREATE TABLE samples (name VARBINARY(20) PRIMARY KEY, number BIGINT, "
                                "bytes MEDIUMBLOB, wide DECIMAL(38, 0))"));
    }

    void init() { book_.sql().execute(Sql(store::SqlText::unnoted("DELETE FROM numbers; DELETE FROM samples"))); }

    void storesEveryValueAsItWas_data() {
        QTest::addColumn<int>("count");
        QTest::newRow("few, as text") << 12;
        QTest::newRow("many") << 30;
        QTest::newRow("several round trips") << 250;
    }

    void storesEveryValueAsItWas() {
        QFETCH(int, count);
        const std::vector<Row> rows = awkwardRows(count);
        store::Script script(book_.sql());
        store::BulkInsert insert(script, Sql("samples (name, number, bytes, wide)"));
        for (const Row& row : rows) {
            std::apply([&](const auto&... values) { insert.row(values...); }, row);
        }
        insert.finish();
        script.run();
        QVERIFY(rows == book_.sql().all(Sql("SELECT * FROM samples ORDER BY name"), [](store::Result& result) {
            Row row;
            std::apply([&](auto&... values) { result.read(values...); }, row);
            return row;
        }));
    }

    void storesThemThoughTheDatabaseCanPrepareNoMore() {
        OutsideDatabase database({"--max-prepared-stmt-count=0"});
        store::Connection& db = database.root();
        db.execute(Sql("CREATE DATABASE book; USE book; CREATE TABLE numbers (n INT PRIMARY KEY)"));
        store::Script script(db);
        addNumbers(script, 1);
        script.run();
        QCOMPARE(db.value<int>(Sql("SELECT COUNT(*) FROM numbers")), many);
    }

    void commitsNothingAfterAFailureAnywhere() {
        store::Connection db(book_.home().address());
        for (const int repeated : {2, many, many + 2, 2 * many, 2 * many + 50}) {
            store::Script script(db);
            store::begin(script);
            addNumbers(script, 1, repeated);
            addNumbers(script, many + 1, repeated);
            script.add(Sql("DO 0"));
            addNumbers(script, 2 * many + 1, repeated);
            store::commit(script);
            QCOMPARE(failureOf(script), Cause::DuplicateKey);
            store::rollBack(db);
            QCOMPARE(stored(), 0);
        }
    }

    /// As after a deadlock, which ends the transaction, so that whatever still ran would commit by itself.
    void storesNothingAfterAFailureOutsideATransaction() {
        store::Script script(book_.sql());
        script.add(Sql(store::SqlText::unnoted("DELETE FROM numbers")), 1);
        addNumbers(script, 1);
        addNumbers(script, many + 1);
        script.add(Sql("INSERT INTO numbers VALUES (1000)"));
        addNumbers(script, 2 * many + 1);
        QCOMPARE(failureOf(script), Cause::Contention);
        QCOMPARE(stored(), 0);

        addNumbers(script, 1);
        script.run();
        QCOMPARE(stored(), many);
    }

    void isOneRoundTripAndTellsOfEachStatement() {
        std::vector<store::RoundTrip> trips;
        store::Script script(trips);
        addNumbers(script, 1);
        addNumbers(script, many + 1);
        script.add(Sql(store::SqlText::unnoted("DELETE FROM numbers WHERE n = 1")), 1);
        script.run();
        QCOMPARE(trips.size(), 1U);
        int ended = 0;
        book_.sql().execute(trips.front(), [&] { ++ended; });
        QCOMPARE(ended, script.statements());
        QCOMPARE(stored(), 2 * many - 1);
    }

    void doesNotStallOnMoreAnswersThanTheSocketHolds() {
        store::Script script(book_.sql());
        for (int statement = 0; statement < 2000; ++statement) {
            script.add(Sql("DO 0"));
        }
        store::BulkInsert insert(script, Sql("samples (name, bytes)"));
        for (int row = 0; row < many; ++row) {
            insert.row(std::to_string(row), std::string(9000, 'x'));
        }
        insert.finish();
        script.run();
        QCOMPARE(book_.sql().value<int>(Sql("SELECT COUNT(*) FROM samples")), many);
    }

    void goesOnAfterATableThatIsMissing() {
        store::Script script(book_.sql());
        store::BulkInsert insert(script, Sql("nowhere (n)"));
        for (int number = 0; number < many; ++number) {
            insert.row(number);
        }
        insert.finish();
        QCOMPARE(failureOf(script), Cause::Other);
        QCOMPARE(stored(), 0);
    }

    void findsItsConnectionLost() {
        store::Connection db(book_.home().address());
        store::Script script(db);
        addNumbers(script, 1);
        script.run();
        book_.sql().execute(Sql("KILL ?", db.value<std::int64_t>(Sql("SELECT CONNECTION_ID()"))));
        for (int attempt = 0; attempt < 2; ++attempt) {
            addNumbers(script, many + 1);
            QCOMPARE(failureOf(script), Cause::Disconnected);
        }
        QCOMPARE(stored(), many);
    }
};

COUNTERFOIL_SUITE(BulkInsertTest)

} // namespace counterfoil::test

#include "bulk_insert_test.moc"
