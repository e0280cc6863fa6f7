#include "tests/runner/suite.h"
#include "tests/support/test_server.h"
#include "tests/support/vouchers.h"

#include <QtEndian>

#include <fstream>
#include <random>

namespace counterfoil::test {

/// One bit is flipped in the files of a private database.
class DamageTest : public QObject {
    Q_OBJECT

    using Path = std::filesystem::path;

    static constexpr std::size_t pageBytes = 16 * 1024;
    static constexpr int rows = 1500;

    QTemporaryDir directory_;
    Path top_ = directory_.path().toStdString();
    Path whole_ = top_ / "whole";
    Path damaged_ = top_ / "damaged";
    std::string key_;
    std::mt19937 dice_{7};

    static Ran run(const Path& folder, Arguments arguments) {
        arguments.insert(arguments.end(), {"--data", folder});
        return runProgram(counterfoilProgram(), arguments);
    }

    static Path fileOf(const Path& folder, const std::string& table) {
        return folder / "database/counterfoil" / (table + ".ibd");
    }

    /// The offsets of the leaves of each of a table's indexes, in the order that they were made, and last those of the
    /// pages that hold long values, if it has any.
    std::vector<std::vector<std::size_t>> pagesOf(const std::string& table) const {
        constexpr quint16 indexPage = 17855;
        constexpr quint16 longValuePage = 10;
        const std::string bytes = readFile(fileOf(whole_, table));
        std::map<quint64, std::vector<std::size_t>> byIndex;
        for (std::size_t page = 0; page < bytes.size(); page += pageBytes) {
            const auto type = qFromBigEndian<quint16>(&bytes[page + 24]);
            if (type == indexPage && qFromBigEndian<quint16>(&bytes[page + 64]) == 0) {
                byIndex[qFromBigEndian<quint64>(&bytes[page + 66])].push_back(page);
            } else if (type == longValuePage) {
                byIndex[~quint64{0}].push_back(page);
            }
        }
        std::vector<std::vector<std::size_t>> pages;
        pages.reserve(byIndex.size());
        for (auto& [index, offsets] : byIndex) {
            pages.push_back(std::move(offsets));
        }
        return pages;
    }

    void copyWhole() const {
        std::filesystem::remove_all(damaged_);
        std::filesystem::copy(whole_, damaged_, std::filesystem::copy_options::recursive);
    }

    void flipBitIn(const std::string& table, std::size_t page) {
        copyWhole();
        flipBitInPlace(table, page);
    }

    void flipBitInPlace(const std::string& table, std::size_t page) {
        std::fstream file(fileOf(damaged_, table), std::ios::in | std::ios::out | std::ios::binary);
        const auto place = static_cast<std::streamoff>(page + 100 + dice_() % 16000);
        const auto flipped = static_cast<char>(file.seekg(place).get() ^ 1);
        file.seekp(place).put(flipped);
    }

private slots:
    void initTestCase() {
        std::string sales = "order_no,debit_account,credit_account,amount\n";
        for (int row = 0; row < rows; ++row) {
            sales += "S" + std::to_string(row) + ",till,balance,1.00\n";
        }
        writeFile(top_ / "sales.csv", sales);
        QVERIFY(run(whole_, {"init"}).ok());
        key_ = stringOf(run(whole_, {"merchant", "add", "shop"}).json().at("key"));
        QVERIFY(run(whole_, {"account", "add", "till", "--merchant", "shop", "--overdraft", "unlimited"}).ok());
        QVERIFY(run(whole_, {"import", "vouchers", top_ / "sales.csv", "--merchant", "shop"}).ok());
        QVERIFY(run(whole_, {"verify"}).ok());
    }

    void verifyFindsItInEachIndex_data() {
        QTest::addColumn<QString>("table");
        for (const char* table : {"vouchers", "entries", "staff_log", "import_parts"}) {
            QTest::newRow(table) << table;
        }
    }

    void verifyFindsItInEachIndex() {
        QFETCH(const QString, table);
        const auto indexes = pagesOf(table.toStdString());
        QVERIFY(!indexes.empty());
        for (const auto& pages : indexes) {
            flipBitIn(table.toStdString(), pages.at(dice_() % pages.size()));
            const Ran verified = run(damaged_, {"verify"});
            QVERIFY2(verified.failedWith("The table " + table.toStdString() + " is damaged on disk. Restore"),
                     verified.describe());
        }
    }

    void verifyFindsItUnderAPageThatTheDatabaseHoldsInMemory() {
        copyWhole();
        const auto inUse = home::Home::open(damaged_);
        QVERIFY(run(damaged_, {"verify"}).ok());
        flipBitInPlace("vouchers", pagesOf("vouchers").at(1).front());
        QVERIFY(run(damaged_, {"verify"}).failedWith("The table vouchers is damaged"));
    }

    void aServerThatMeetsItIsNoLongerReady_data() {
        QTest::addColumn<QString>("table");
        QTest::addColumn<int>("index");
        QTest::newRow("order numbers") << "vouchers" << 1;
        QTest::newRow("entries") << "entries" << 0;
    }

    void aServerThatMeetsItIsNoLongerReady() {
        QFETCH(const QString, table);
        QFETCH(const int, index);
        flipBitIn(table.toStdString(), pagesOf(table.toStdString()).at(index).back());
        const TestServer server(damaged_);
        Client shop = server.client(key_);
        std::optional<Answer> failed;
        for (int row = 0; row < rows && !failed; row += 25) {
            Answer answer =
                shop.post("/v1/vouchers", transferOf("S" + std::to_string(row) + "x", "till", "balance", 1));
            answer = answer.status == 201 ? shop.get("/v1/accounts/till/entries?limit=1000") : answer;
            failed = answer.status >= 300 ? std::optional(answer) : std::nullopt;
        }
        QVERIFY(failed);
        for (const Answer& answer : {*failed, server.client().get("/readyz")}) {
            QVERIFY2(answer.status == 503 && answer.body.find("must restore") != std::string::npos, answer.describe());
        }
    }

    void aNewBackupLosesNothingToADamagedIndex() {
        flipBitIn("vouchers", pagesOf("vouchers").at(1).back());
        QVERIFY(!run(damaged_, {"verify"}).ok());
        const Ran saved = run(damaged_, {"backup", top_ / "saved.backup"});
        QVERIFY2(saved.ok(), saved.describe());
        QCOMPARE(run(top_ / "restored", {"restore", top_ / "saved.backup", "--json"}).json().at("hash"),
                 run(whole_, {"verify", "--json"}).json().at("hash"));
    }
};

COUNTERFOIL_SUITE(DamageTest)

} // namespace counterfoil::test

#include "damage_test.moc"
