#include "gui/widgets/look/desktop_scheme.h"
#include "tests/desk/workplace.h"
#include "tests/runner/suite.h"

#include <QApplication>
#include <QPlainTextEdit>
#include <QTabWidget>

namespace counterfoil::test {

/// The figures that the screens show of a small book.
class ReadingTest : public QObject {
    Q_OBJECT

    Workplace at_{{"viewer"}};
    TestMerchant shop_{at_.book, at_.server};

    static QString cellsOf(gui::TableView& table, int row, const std::vector<std::string>& columns) {
        QStringList cells;
        for (const std::string& column : columns) {
            cells << cell(table, row, column);
        }
        return cells.join('|');
    }

    static void turnToSecondTab(const QWidget& parent) {
        QTest::keyClick(&find<QTabBar>(find<QTabWidget>(parent, {}), {}), Qt::Key_Right);
    }

private slots:
    void initTestCase() {
        shop_.openAccount("wallet");
        for (int sent = 0; sent < 3; ++sent) {
            shop_.mustPost(transferOf("in", "funding", "wallet", 123'450));
        }
        shop_.mustPost(transferOf("out", "wallet", "balance", 3'450));
    }

    /// By the sums of the recent days, which midnight does not change.
    void sumsUpTheVolumeAndTheDuplicates() {
        Seat desk(at_.server.url(), "viewer");
        see(*desk, "| 1,269.00 CNY in 14 days");
        see(*desk, "| 2 in 14 days");
        see(*desk, "| 2,469.00 CNY in 14 days");
    }

    void showsAVouchersEntriesAndRequest() {
        Seat desk(at_.server.url(), "viewer");
        desk->go({"vouchers", {{"search", "out"}}});
        gui::TableView& entries = list(*desk, "entries", 2);
        QCOMPARE(cellsOf(entries, 0, {"account", "debit", "credit", "balance_after"}), "wallet|34.50||Cr 1,200.00");
        turnToSecondTab(find(*desk, "detail"));
        QVERIFY(find<QPlainTextEdit>(*desk, "request").toPlainText().contains("3450"));
    }

    void runsAnAccountsBalance() {
        Seat desk(at_.server.url(), "viewer");
        desk->go({"accounts", {{"merchant", shop_.merchantCode()}, {"search", "wallet"}}});
        gui::TableView& statement = list(*desk, "account-statement", 2);
        QCOMPARE(cellsOf(statement, 0, {"order_no", "debit", "credit", "balance"}), "out|34.50||Cr 1,200.00");
        QCOMPARE(cellsOf(statement, 1, {"order_no", "debit", "credit", "balance"}), "in||1,234.50|Cr 1,234.50");
    }

    void listsTheDeductionsThatWonAndLost() {
        shop_.addItem("tea", 5);
        const std::int64_t version = shop_.get("/v1/items/tea").number("/version");
        const json::object atVersion{
            {"items", json::array{json::object{{"sku", "tea"}, {"quantity", 1}, {"if_version", version}}}}};
        shop_.mustPost(with(stockVoucher("won", "deduct", {}), atVersion));
        QCOMPARE(shop_.postVoucher(with(stockVoucher("late", "deduct", {}), atVersion)).status, 422);
        QCOMPARE(shop_.postVoucher(stockVoucher("greedy", "deduct", {{"tea", 9}})).status, 422);

        Seat desk(at_.server.url(), "viewer");
        desk->go({"stock"});
        QCOMPARE(cellsOf(list(*desk, "stock-movements", 2), 0, {"order_no", "version_before", "version_after"}),
                 QString("won|%1|%2").arg(version).arg(version + 1));
        turnToSecondTab(find(*desk, "stock-page"));
        gui::TableView& lost = list(*desk, "attempts-of-item", 2);
        QCOMPARE(cellsOf(lost, 0, {"order_no", "code"}), "greedy|Not enough stock");
        QCOMPARE(cellsOf(lost, 1, {"order_no", "code"}), "late|Version moved");
    }

    /// The locked table holds back the answer about stock.
    void worksOnWhileAnAnswerIsAwaited() {
        Seat desk(at_.server.url(), "viewer");
        at_.book.sql().execute(store::Sql("LOCK TABLES items WRITE"));
        const auto unlock = qScopeGuard([&] { at_.book.sql().execute(store::Sql("UNLOCK TABLES")); });
        desk->go({"stock"});
        see(*desk, "Loading…");
        desk->go({"accounts", {{"merchant", shop_.merchantCode()}, {"search", "wallet"}}});
        QCOMPARE(cell(list(*desk, "accounts", 1), 0, "balance"), "Cr 1,200.00");
    }

    void turnsDarkWithTheDesktop() {
        const auto isDark = [] { return QApplication::palette().window().color().lightness() < 128; };
        gui::useScheme({});
        auto* desktop = qApp->findChild<gui::DesktopScheme*>();
        for (const bool dark : {true, false}) {
            emit desktop->changed(dark);
            QCOMPARE(isDark(), dark);
        }
        gui::useScheme("dark");
        QVERIFY(isDark());
        QVERIFY(qApp->findChild<gui::DesktopScheme*>() == nullptr);
    }
};

COUNTERFOIL_SUITE(ReadingTest)

} // namespace counterfoil::test

#include "reading_test.moc"
