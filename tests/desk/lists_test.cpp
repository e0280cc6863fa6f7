#include "gui/widgets/lists/cells.h"
#include "tests/desk/workplace.h"
#include "tests/runner/suite.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QMenu>
#include <QScrollBar>
#include <QSettings>

namespace counterfoil::test {

/// What every list can do, shown on the vouchers.
class ListsTest : public QObject {
    Q_OBJECT

    static constexpr int pageRows = gui::TableModel::pageRows;
    static constexpr int cachedRows = gui::TableModel::cachedPages * pageRows;
    static constexpr int posted = cachedRows + 1000;

    Workplace at_{{"viewer"}, {"--zone", "Pacific/Kiritimati"}};
    TestMerchant shop_{at_.book, at_.server};

    static std::string numberOf(int place) { return "L" + std::to_string(10'000 + place); }
    static gui::TableView& transfers(Seat& desk) {
        desk->go({"vouchers", {{"kind", "transfer"}}});
        return list(*desk, "vouchers", pageRows);
    }

    static int sectionOf(gui::TableView& table, const std::string& column) {
        const auto& columns = table.rows().columns();
        return static_cast<int>(std::ranges::find(columns, column, &Column::name) - columns.begin());
    }

private slots:
    void initTestCase() {
        for (int place = 1; place <= posted;) {
            std::vector<json::object> batch;
            for (; batch.size() < 1000; ++place) {
                batch.push_back(
                    with(transferOf(numberOf(place), "funding", "balance", place == 77 ? 123'456'789 : place),
                         {{"memo", place == posted ? "=HYPERLINK(\"x\")\tnext" : "tea"}}));
            }
            QCOMPARE(shop_.post("/v1/batches", batchOf(batch)).status, 200);
        }
    }

    void scrollsThroughEveryRowWithFewInMemory() {
        Seat desk(at_.server.url(), "viewer");
        gui::TableView& table = transfers(desk);
        await(
            [&] {
                table.scrollToBottom();
                return table.rows().complete();
            },
            "the last row");
        QCOMPARE(table.rows().rowCount(), posted);
        QCOMPARE(cell(table, posted - 1, "order_no").toStdString(), numberOf(1));
        QCOMPARE(table.rows().rowsInMemory(), cachedRows);

        // A page that was dropped comes back with the same rows, though the book has grown.
        QVERIFY(table.rows().rowAt(pageRows + 5) == nullptr);
        shop_.addItem("newer", 1);
        table.scrollTo(table.rows().index(pageRows + 5, 0));
        await([&] { return table.rows().rowAt(pageRows + 5) != nullptr; }, "the dropped page");
        QCOMPARE(cell(table, pageRows + 5, "order_no").toStdString(), numberOf(posted - pageRows - 5));
        QCOMPARE(table.rows().rowsInMemory(), cachedRows);
    }

    void dropsTheAnswerToAnOlderQuery() {
        Seat desk(at_.server.url(), "viewer");
        gui::TableView& table = transfers(desk);
        int resets = 0;
        const QObject counting;
        connect(&table.rows(), &QAbstractItemModel::modelReset, &counting, [&] { ++resets; });
        for (int place = 1; place <= 20; ++place) {
            desk->go({"vouchers", {{"search", numberOf(place)}}});
        }
        QCOMPARE(cell(list(*desk, "vouchers", 1), 0, "order_no").toStdString(), numberOf(20));
        see(*desk, "Posted once.");
        QCOMPARE(resets, 1);
    }

    void sortsAndFilters() {
        Seat desk(at_.server.url(), "viewer");
        gui::TableView& table = transfers(desk);
        QHeaderView* header = table.horizontalHeader();
        const QPoint amount(header->sectionViewportPosition(sectionOf(table, "amount")) + 20, 8);
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, amount);
        QCOMPARE(cell(list(*desk, "vouchers", pageRows), 0, "amount"), "1,234,567.89");
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, amount);
        QCOMPARE(cell(list(*desk, "vouchers", pageRows), 0, "amount"), "0.01");

        fill(*desk, "min_amount", "１０");
        fill(*desk, "max_amount", "10.04");
        QCOMPARE(cell(list(*desk, "vouchers", 5), 4, "order_no").toStdString(), numberOf(1004));
        fill(*desk, "merchant", "nobody");
        see(*desk, "Nothing matches");
        click(*desk, "Clear filters");
        list(*desk, "vouchers", pageRows);
    }

    void showsTimesInTheBooksZone() {
        Seat desk(at_.server.url(), "viewer");
        const QString postedAt =
            QString::fromStdString(shop_.get("/v1/vouchers/" + numberOf(posted)).text("/posted_at"));
        const QDateTime there = QDateTime::fromString(postedAt, Qt::ISODateWithMs).toOffsetFromUtc(14 * 3600);
        QCOMPARE(cell(transfers(desk), 0, "posted_at"), there.toString("yyyy-MM-dd HH:mm:ss"));
    }

    void copiesRowsThatASpreadsheetWillNotRun() {
        Seat desk(at_.server.url(), "viewer");
        clickRow(transfers(desk), 0);
        press(Qt::SHIFT | Qt::Key_Down);
        press(QKeySequence::Copy);
        const QStringList lines = QApplication::clipboard()->text().split('\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 3);
        QVERIFY2(lines[0].startsWith("Seq\tDate\tMerchant\tOrder no."), qPrintable(lines[0]));
        QVERIFY2(lines[1].endsWith("\t60.00\tPosted\t0\t'=HYPERLINK(\"x\") next"), qPrintable(lines[1]));
    }

    void offersSortingToTheKeyboard() {
        Seat desk(at_.server.url(), "viewer");
        transfers(desk);
        press(Qt::SHIFT | Qt::Key_F10);
        auto& menu = find<QMenu>(*desk, {});
        const auto actions = menu.findChildren<QAction*>();
        (*std::ranges::find(actions, "Amount", &QAction::text))->trigger();
        menu.close();
        QCOMPARE(cell(list(*desk, "vouchers", pageRows), 0, "amount"), "1,234,567.89");
    }

    void remembersColumnWidths() {
        {
            Seat desk(at_.server.url(), "viewer");
            gui::TableView& table = transfers(desk);
            table.setColumnWidth(sectionOf(table, "order_no"), 222);
        }
        Seat desk(at_.server.url(), "viewer");
        gui::TableView& table = transfers(desk);
        QCOMPARE(table.columnWidth(sectionOf(table, "order_no")), 222);
    }

    void showsNoPartOfANumberThatTheEdgeCuts() {
        Seat desk(at_.server.url(), "viewer");
        gui::TableView& table = transfers(desk);
        const int amount = sectionOf(table, "amount");
        table.setColumnWidth(sectionOf(table, "state"), 3000);
        const auto forget = qScopeGuard([] { QSettings().remove("columns"); });
        await([&] { return table.horizontalScrollBar()->maximum() > 1000; }, "the scroll bar");
        const auto pictureOf = [&](int row) {
            const QRect place = table.visualRect(table.rows().index(row, amount));
            return table.viewport()->grab(place & table.viewport()->rect()).toImage();
        };
        QVERIFY(pictureOf(1) != pictureOf(3));
        const int threeDigits = table.fontMetrics().horizontalAdvance(QString("999") + gui::numberMargin + ' ');
        table.horizontalScrollBar()->setValue(table.horizontalHeader()->sectionPosition(amount) +
                                              table.columnWidth(amount) - threeDigits);
        QVERIFY(pictureOf(1) == pictureOf(3));
    }

    void exportsAsFiltered() {
        Seat desk(at_.server.url(), "viewer");
        desk->go({"vouchers", {{"min_amount", "1001"}, {"max_amount", "1500"}}});
        list(*desk, "vouchers", pageRows);
        press(Qt::CTRL | Qt::Key_E);
        QDialog& form = dialog("Export: Vouchers");
        choose(form, "format", "CSV");
        submit(form);
        saveTo(at_.book.scratch("some.csv"));
        see(*desk, "Rows exported: 500. Saved as");
        const QStringList lines =
            QString::fromStdString(readFile(at_.book.scratch("some.csv"))).split("\r\n", Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 501);
        QVERIFY2(lines[1].contains(numberOf(1500).c_str()), qPrintable(lines[1]));
    }

    /// The locked table keeps the export from ending before it is cancelled.
    void cancelsAnExport() {
        shop_.addItem("exported");
        Seat desk(at_.server.url(), "viewer");
        desk->go({"stock", {{"search", "exported"}}});
        list(*desk, "stock", 1);
        at_.book.sql().execute(store::Sql("LOCK TABLES items WRITE"));
        const auto unlock = qScopeGuard([&] { at_.book.sql().execute(store::Sql("UNLOCK TABLES")); });
        press(Qt::CTRL | Qt::Key_E);
        submit(dialog("Export: Stock"));
        click(dialog("Export: Stock"), "Cancel");
        see(*desk, "Stopped.");
        QVERIFY(buttonIn(*desk, "Save as") == nullptr);
    }

    void saysWhenItIsEmptyOrCutOffAndRecovers() {
        Wire wire(at_.server.port());
        Seat desk(wire.url(), "viewer");
        desk->go({"payouts"});
        see(*desk, "No merchant has asked for a payout yet.");

        wire.state = Wire::State::Dead;
        desk->go({"vouchers"});
        see(*desk, "Loading…");
        see(*desk, "The server cannot be reached. Check the network");
        see(*desk, "The desk keeps trying");
        QVERIFY(buttonIn(*desk, "Try again") != nullptr);

        wire.state = Wire::State::Sound;
        list(*desk, "vouchers", pageRows);
        QVERIFY(shown<QLabel>(*desk, "offline") == nullptr);
    }
};

COUNTERFOIL_SUITE(ListsTest)

} // namespace counterfoil::test

#include "lists_test.moc"
