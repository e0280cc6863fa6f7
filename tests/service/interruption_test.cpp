#include "server/home/daemon.h"
#include "tests/runner/suite.h"
#include "tests/support/test_book.h"

#include <QElapsedTimer>

#include <sys/stat.h>

#include <csignal>
#include <fstream>
#include <random>
#include <set>
#include <thread>

namespace counterfoil::test {

/// Commands that are stopped at seeded moments of their work. What is asserted must hold wherever the signal falls.
class InterruptionTest : public QObject {
    Q_OBJECT

    using Path = std::filesystem::path;
    using Names = std::set<std::string>;
    using Milliseconds = std::chrono::milliseconds;

    static constexpr int rows = 1500;
    static constexpr std::array stopSignals{SIGINT, SIGKILL, SIGTERM, SIGKILL, SIGHUP, SIGKILL};

    QTemporaryDir directory_;
    Path top_ = directory_.path().toStdString();
    /// Holds the merchant `shop`; `full_` also the vouchers of `sales_`.
    Path bare_ = top_ / "bare";
    Path full_ = top_ / "full";
    Path sales_ = top_ / "sales.csv";
    Path backup_ = top_ / "full.backup";
    Path temporary_ = top_ / "tmp";
    std::mt19937 dice_{20270102};
    int folders_ = 0;

    Path fresh() { return top_ / std::to_string(++folders_); }

    Path copyOf(const Path& book) {
        Path folder = fresh();
        std::filesystem::copy(book, folder, std::filesystem::copy_options::recursive);
        return folder;
    }

    static Arguments on(const Path& folder, Arguments arguments) {
        arguments.insert(arguments.end(), {"--data", folder});
        return arguments;
    }

    RunOptions options() const { return {.environment = {{"TMPDIR", temporary_}}}; }
    Ran run(const Path& folder, const Arguments& arguments) const {
        return runProgram(counterfoilProgram(), on(folder, arguments), options());
    }

    static Names namesIn(const Path& folder) {
        Names names;
        for (const auto& entry : std::filesystem::directory_iterator(folder)) {
            names.insert(entry.path().filename());
        }
        return names;
    }

    static bool databaseRuns(const Path& folder) {
        return std::filesystem::exists(folder / "database") && home::Daemon(folder / "database", {}).pid();
    }

    Milliseconds timeOf(const Path& folder, const Arguments& arguments) const {
        QElapsedTimer timer;
        timer.start();
        const Ran ran = run(folder, arguments);
        if (!ran.ok()) {
            throw std::runtime_error(ran.describe().toStdString());
        }
        return Milliseconds(timer.elapsed());
    }

    /// One blow for each of `stopSignals`, each in its own stretch of the time, so that start and end get theirs.
    std::vector<std::pair<int, Milliseconds>> blowsWithin(Milliseconds time) {
        std::vector<std::pair<int, Milliseconds>> blows;
        const auto count = std::ssize(stopSignals);
        for (std::int64_t blow = 0; blow < count; ++blow) {
            const auto thousandths = blow * 1000 + static_cast<std::int64_t>(dice_() % 1000);
            blows.emplace_back(stopSignals.at(blow), time * thousandths / (count * 1000));
        }
        return blows;
    }

    /// Signals the command's process group, as a terminal does. It must end in success or by that signal.
    Ran strike(const Path& folder, const Arguments& arguments, int number, Milliseconds moment) const {
        Process command(counterfoilProgram(), on(folder, arguments), options());
        std::this_thread::sleep_for(moment);
        if (command.running()) {
            ::kill(-command.pid(), number);
        }
        Ran ran = command.wait();
        const bool spoke = ran.ok() || !ran.err.empty();
        if ((!ran.ok() && ran.exitCode != 128 + number) || (spoke && databaseRuns(folder))) {
            throw std::runtime_error("Signal " + std::to_string(number) + ": " + ran.describe().toStdString());
        }
        return ran;
    }

    static bool databaseEnds(const Path& folder) {
        return QTest::qWaitFor([&] { return !databaseRuns(folder); }, patienceMs);
    }

    std::string hashOf(const Path& folder) const {
        return stringOf(run(folder, {"verify", "--json"}).json().at("hash"));
    }

private slots:
    void initTestCase() {
        std::filesystem::create_directory(temporary_);
        std::string sales = "order_no,debit_account,credit_account,amount\n";
        for (int row = 0; row < rows; ++row) {
            sales += "S" + std::to_string(row) + ",till,balance,1.00\n";
        }
        writeFile(sales_, sales);
        timeOf(bare_, {"init"});
        timeOf(bare_, {"merchant", "add", "shop"});
        timeOf(bare_, {"account", "add", "till", "--merchant", "shop", "--overdraft", "unlimited"});
        std::filesystem::rename(copyOf(bare_), full_);
        timeOf(full_, {"import", "vouchers", sales_, "--merchant", "shop"});
        timeOf(full_, {"backup", backup_});
    }

    void initLeavesAWholeBookOrNone() {
        for (const auto& [number, moment] : blowsWithin(timeOf(fresh(), {"init"}))) {
            const Path folder = fresh();
            const Ran ran = strike(folder, {"init"}, number, moment);
            QVERIFY2(!ran.failedWith("Cancelled") || !std::filesystem::exists(folder), ran.describe());
            const Ran accounts = run(folder, {"report", "accounts"});
            QVERIFY2(accounts.failedWith("counterfoil init") || accounts.out.find("suspense") != std::string::npos,
                     accounts.describe());
            // Some are repeated at once, while their database may still be starting or stopping.
            QVERIFY(dice_() % 2 == 0 || databaseEnds(folder));
            const Ran again = run(folder, {"init"});
            QVERIFY2(again.ok(), again.describe());
            QVERIFY(!databaseRuns(folder));
            QCOMPARE(namesIn(folder), namesIn(bare_));
        }
    }

    void restoreHasOneWayOut() {
        const Arguments restore{"restore", backup_, "--json"};
        const std::string hash = hashOf(full_);
        for (const auto& [number, moment] : blowsWithin(timeOf(fresh(), restore))) {
            const Path folder = fresh();
            const Ran ran = strike(folder, restore, number, moment);
            QVERIFY2(!ran.failedWith("Cancelled") || !std::filesystem::exists(folder), ran.describe());
            QVERIFY(databaseEnds(folder));
            if (!home::holdsBook(folder) && !home::isVacant(folder)) {
                for (const Arguments& other : {Arguments{"verify"}, {"init"}, {"serve"}, {"demo"}}) {
                    const Ran refused = run(folder, other);
                    QVERIFY2(refused.failedWith("run the same `counterfoil restore` again"), refused.describe());
                }
            }
            const Ran again = run(folder, restore);
            QVERIFY2(again.ok(), again.describe());
            QCOMPARE(stringOf(again.json().at("hash")), hash);
            QCOMPARE(run(folder, {"verify", "--json"}).json().at("seq"), again.json().at("seq").as_int64() + 1);
        }
    }

    void restoreKilledInItsLastMomentsCanBeRepeated() {
        const Path folder = fresh();
        const Ran first = run(folder, {"restore", backup_, "--json"});
        const std::string hash = hashOf(folder);
        QCOMPARE(run(folder, {"restore", backup_, "--json"}).json(), first.json());

        std::filesystem::rename(folder / "settings.json", home::unfinishedMark(folder, home::Maker::Restore));
        QVERIFY(run(folder, {"init"}).failedWith("run the same `counterfoil restore` again"));
        QCOMPARE(run(folder, {"restore", backup_, "--json"}).json(), first.json());
        QCOMPARE(hashOf(folder), hash);

        QVERIFY(run(folder, {"outbox", "resume"}).ok());
        QVERIFY(run(folder, {"restore", backup_}).failedWith("already holds a book"));
        QCOMPARE(hashOf(folder), hash);
    }

    void importPostsEachRowOnce() {
        const Arguments import{"import", "vouchers", sales_, "--merchant", "shop"};
        const Path folder = copyOf(bare_);
        for (const auto& [number, moment] : blowsWithin(timeOf(copyOf(bare_), import) / 2)) {
            strike(folder, import, number, moment);
            QVERIFY(databaseEnds(folder));
        }
        const Ran again = run(folder, import);
        QVERIFY2(again.ok(), again.describe());
        QCOMPARE(run(folder, {"verify", "--json"}).json().at("seq"), run(full_, {"verify", "--json"}).json().at("seq"));
    }

    void aFileAppearsWholeOrNotAtAll_data() {
        QTest::addColumn<QString>("words");
        QTest::newRow("backup") << "backup";
        QTest::newRow("report") << "report journal --format xlsx --out";
        QTest::newRow("pack") << "pack --out";
    }

    void aFileAppearsWholeOrNotAtAll() {
        QFETCH(const QString, words);
        const Path place = fresh();
        std::filesystem::create_directory(place);
        Arguments command;
        std::ranges::transform(words.split(' '), std::back_inserter(command), &QString::toStdString);
        command.push_back(place / "out");
        const Milliseconds time = timeOf(full_, command);
        const std::size_t size = std::filesystem::file_size(place / "out");
        for (const auto& [number, moment] : blowsWithin(time)) {
            std::filesystem::remove(place / "out");
            const Names temporaryBefore = namesIn(temporary_);
            const Ran ran = strike(full_, command, number, moment);
            QVERIFY(databaseEnds(full_));
            if (ran.ok() || !namesIn(place).empty()) {
                QCOMPARE(namesIn(place), Names{"out"});
                QVERIFY(std::filesystem::file_size(place / "out") > size * 99 / 100);
            }
            QVERIFY(!ran.failedWith("Cancelled") || std::ranges::includes(temporaryBefore, namesIn(temporary_)));
        }
        timeOf(full_, command);
    }

    void theNextCommandRemovesAKilledOnesWorkFiles() {
        const Path pipe = fresh();
        QCOMPARE(::mkfifo(pipe.c_str(), S_IRWXU), 0);
        const Path own = fresh();
        std::filesystem::create_directory(own);
        const RunOptions options{.environment = {{"TMPDIR", own}}};
        const Arguments pack = on(full_, {"pack", "--out", fresh()});
        // It writes more than a pipe holds, and so waits with its work files in place.
        Process stalled(counterfoilProgram(), on(full_, {"pack", "--out", pipe}), options);
        std::ifstream reader(pipe);
        reader.peek();
        const Names held = namesIn(own);
        QVERIFY(!held.empty());
        QVERIFY(runProgram(counterfoilProgram(), pack, options).ok());
        QCOMPARE(namesIn(own), held);

        stalled.signal(SIGKILL);
        stalled.wait();
        QVERIFY(runProgram(counterfoilProgram(), pack, options).ok());
        QCOMPARE(namesIn(own), Names{});
    }

    void aClosedPipeEndsAReportInGoodOrder() {
        const Ran ran =
            runProgram("bash", {"-c", R"("$0" report journal --data "$1" | head -c 1; exit ${PIPESTATUS[0]})",
                                counterfoilProgram(), full_});
        QVERIFY2(ran.failedWith("Cannot write"), ran.describe());
        QVERIFY(!databaseRuns(full_));
    }

    void aCommandThatIsStuckIsEndedAllTheSame() {
#ifdef COUNTERFOIL_THREAD_SANITIZER
        QSKIP("The sanitizer holds a signal back until the call that is stuck returns.");
#endif
        const Path pipe = fresh();
        QCOMPARE(::mkfifo(pipe.c_str(), S_IRWXU), 0);
        Process stuck(counterfoilProgram(), on(full_, {"backup", pipe}));
        // Nobody opens the pipe's other end.
        QTRY_VERIFY_WITH_TIMEOUT(databaseRuns(full_), patienceMs);
        QVERIFY(run(full_, {"verify"}).ok());
        stuck.signal(SIGTERM);
        QCOMPARE(stuck.wait().exitCode, 128 + SIGTERM);
        QVERIFY(databaseEnds(full_));
    }

    void nohupIsRespected() {
        const Path pipe = fresh();
        QCOMPARE(::mkfifo(pipe.c_str(), S_IRWXU), 0);
        Process report("nohup", on(full_, {counterfoilProgram(), "report", "journal", "--out", pipe}));
        std::ifstream lines(pipe);
        report.signal(SIGHUP);
        QVERIFY(std::count(std::istreambuf_iterator<char>(lines), {}, '\n') > rows);
        QVERIFY(report.wait().ok());
    }

    void demoStartsAfreshAndFollowsTheVariable() {
        const Path folder = fresh();
        const Arguments demo{"demo", "--no-desk", "--listen", "127.0.0.1:0"};
        for (const auto& [number, moment] : blowsWithin(timeOf(fresh(), {"init"}) * 2)) {
            const Ran ran = strike(folder, demo, number, moment);
            QVERIFY2(home::holdsBook(folder) || home::isVacant(folder) ||
                         run(folder, {"init"}).failedWith("run the same `counterfoil demo` again"),
                     ran.describe());
        }
        Process served(counterfoilProgram(), demo, {.environment = {{"COUNTERFOIL_DATA", folder}}});
        while (!served.readLine().starts_with("listening on")) {
            QVERIFY(served.running());
        }
        served.signal(SIGHUP);
        QVERIFY(served.wait().ok());
        QVERIFY(!databaseRuns(folder));
        QVERIFY(run(folder, {"verify"}).ok());
    }

    void demoLeavesARealBookAlone() {
        const Path folder = copyOf(full_);
        const RunOptions named{.environment = {{"COUNTERFOIL_DATA", folder}}};
        QVERIFY(runProgram(counterfoilProgram(), {"demo"}, named).failedWith("other than a demo"));
        std::filesystem::remove(folder / "settings.json");
        std::filesystem::permissions(folder, std::filesystem::perms::owner_all);
        QVERIFY(runProgram(counterfoilProgram(), {"demo"}, named).failedWith("other than a demo"));
        QVERIFY(run(folder, {"init"}).ok());
        QCOMPARE(hashOf(folder), hashOf(full_));

        const RunOptions unnamed{.environment = {{"XDG_DATA_HOME", fresh()}}};
        QVERIFY(runProgram(counterfoilProgram(), {"demo"}, unnamed).failedWith("--data or COUNTERFOIL_DATA"));
        QVERIFY(runProgram(counterfoilProgram(), {"demo", "--help"}).out.find(".local") == std::string::npos);
    }
};

COUNTERFOIL_SUITE(InterruptionTest)

} // namespace counterfoil::test

#include "interruption_test.moc"
