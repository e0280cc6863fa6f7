#include "gui/widgets/language/tr.h"
#include "gui/widgets/lists/cells.h"
#include "tests/desk/demo_book.h"
#include "tests/desk/hands.h"
#include "tests/runner/suite.h"

#include <QLineEdit>
#include <QTest>

namespace counterfoil::test {

/// A new user of the demo, in Chinese. With DESK_SCREENSHOTS set to a folder, it saves a picture of each step.
class FindingTest : public QObject {
    Q_OBJECT

    DemoBook demo_;

    static void snap(QWidget& window, const QString& name) {
        if (const QString folder = qEnvironmentVariable("DESK_SCREENSHOTS"); !folder.isEmpty()) {
            QVERIFY(window.grab().save(QString("%1/finding-%2.png").arg(folder, name)));
        }
    }

    static void search(Seat& desk, const QString& text) {
        auto& box = find<QLineEdit>(*desk, "find");
        box.setText(text);
        QTest::keyClick(&box, Qt::Key_Return);
    }

private slots:
    void initTestCase() { gui::useLanguage("zh_CN"); }

    void findsAPaymentFromABuyersPhoneNumber() {
        Seat desk = demo_.seat("clerk");
        search(desk, "１３８ ００１３ ８０００");
        QCOMPARE(cell(list(*desk, "vouchers", 1), 0, "order_no"), demo_.note("paid_twice"));
        see(*desk, "没有与之完全相同的单号");
        see(find(*desk, "detail"), "买家共支付了 2 次");
        see(find(*desk, "detail"), "附加信息 | 周婷 · 13800138000");
        snap(*desk, "voucher");

        desk->go({"orders"});
        fill(*desk, "search", "0013-8000");
        gui::TableView& orders = list(*desk, "orders", 1);
        QCOMPARE(cell(orders, 0, "paid"), "136.00");
        QVERIFY(!cell(orders, 0, "paid_at").isEmpty());
        see(*desk, "金额：136.00");
        auto& timeline = find<gui::TableView>(*desk, "order-timeline");
        // For a moment it is still that of the row that was current before the search.
        const QString found = cell(orders, 0, "order_no");
        await([&] { return !timeline.rows().loading() && cell(timeline, 0, "order_no") == found; }, "the timeline");
        QCOMPARE(timeline.rows().record(1)->key("kind"), "payment");
        snap(*desk, "order");
    }

    void widensAndNarrowsASearch() {
        Seat desk = demo_.seat("clerk");
        search(desk, "2");
        click(*desk, "只按单号查找");
        QCOMPARE(cell(list(*desk, "vouchers", 1), 0, "seq"), "2");
        click(*desk, "同时搜索摘要");
        list(*desk, "vouchers", gui::TableModel::pageRows);
    }

    void stopsASearchAndGoesOn() {
        Seat desk = demo_.seat("clerk");
        desk->go({"vouchers"});
        gui::TableView& vouchers = list(*desk, "vouchers", gui::TableModel::pageRows);
        // No answer is taken before the next turn of the event loop, so the search is sure to be under way.
        desk->go({"vouchers", {{"text", "13800138000"}}});
        snap(*desk, "searching");
        buttonIn(*desk, "停止搜索")->click();
        see(*desk, "停止搜索前没有找到记录");
        QVERIFY(!vouchers.rows().loading());
        click(*desk, "继续搜索");
        list(*desk, "vouchers", 1);
    }

    void totalsTheWholeFilterWithoutScrolling() {
        Seat desk = demo_.seat("clerk");
        desk->go({"vouchers"});
        gui::TableView& vouchers = list(*desk, "vouchers", gui::TableModel::pageRows);
        // A seq counts the vouchers up to it.
        see(*desk, "共 " + gui::showNumber(vouchers.rows().record(0)->integer("seq")) + " 行");
        see(*desk, "合计     金额：");
        QCOMPARE(vouchers.rows().rowCount(), gui::TableModel::pageRows);
        snap(*desk, "totals");
    }

    void takesConflictsOffTheOverview() {
        Seat desk = demo_.seat("clerk");
        desk->go({"attempts", {{"state", "unseen"}}});
        auto& conflicts = find<gui::TableView>(*desk, "attempts");
        await([&] { return !conflicts.rows().loading() && conflicts.current(); }, "the conflicts");
        const int count = conflicts.rows().rowCount();
        click(*desk, "标记为已查看");
        submit(dialog("标记为已查看"));
        list(*desk, "attempts", count - 1);
        desk->go({"attempts", {{"state", "conflict"}}});
        QVERIFY(!cell(list(*desk, "attempts", count), 0, "seen_by").isEmpty());
        snap(*desk, "conflicts");
    }

    void cleanupTestCase() { gui::useLanguage("en"); }
};

COUNTERFOIL_SUITE(FindingTest)

} // namespace counterfoil::test

#include "finding_test.moc"
