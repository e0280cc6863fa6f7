#include "core/store/staff/task_files.h"
#include "tests/files/files.h"
#include "tests/providers/payments.h"
#include "tests/runner/suite.h"
#include "tests/support/staff.h"

namespace counterfoil::test {

/// The long work that the desk starts.
class TasksTest : public QObject {
    Q_OBJECT

    TestBook book_;
    TestServer server_{book_};
    TestMerchant shop_{book_, server_};
    TestStaff approver_{book_, server_, "approver"};
    TestStaff viewer_{book_, server_, "viewer"};
    Answer receipt_;

    static std::string pathOf(const Answer& started) { return "/tasks/" + std::to_string(started.number("/id")); }

    static std::string fileOf(TestStaff& user, const Answer& task) {
        std::string bytes;
        for (int part = 0; part < task.number("/result/parts"); ++part) {
            bytes += user.get(pathOf(task) + "/file/" + std::to_string(part)).body;
        }
        return bytes;
    }

    static json::object exportOf(const std::string& report, const std::string& format) {
        return {{"report", report}, {"format", format}};
    }

private slots:
    void initTestCase() {
        for (int batch = 0; batch < 2; ++batch) {
            std::vector<json::object> vouchers;
            vouchers.reserve(600);
            for (int at = 0; at < 600; ++at) {
                vouchers.push_back(with(transferOf("N" + std::to_string(batch * 1000 + at), "funding", "balance", 1),
                                        {{"memo", std::string(400, 'm')}}));
            }
            shop_.post("/v1/batches", batchOf(vouchers));
        }
        receipt_ = shop_.mustPost(transferOf("last", "funding", "balance", 1200));
    }

    void anExportComesInPartsAndOnlyToItsOwner() {
        const Answer task = viewer_.ended(viewer_.must("/exports", exportOf("journal", "csv")));
        QCOMPARE(task.number("/result/parts"), 2);
        QCOMPARE(task.text("/result/hash"), receipt_.text("/hash"));
        QVERIFY(fileOf(viewer_, task) == book_.run({"report", "journal"}).out);
        for (const char* rest : {"", "/file/0"}) {
            QCOMPARE(approver_.get(pathOf(task) + rest).status, 404);
        }
    }

    void aPdfTakesTheReadersWords() {
        const json::object words{{"title", "日记账"},
                                 {"filter", {{"order_no", "last"}}},
                                 {"labels", {{"debit", "借方"}, {"transfer", "转账"}, {"last", "never"}}}};
        const Answer task = viewer_.ended(viewer_.must("/exports", with(exportOf("journal", "pdf"), words)));
        const QString text = pdfText(saved(book_.scratch("pdf"), QByteArray::fromStdString(fileOf(viewer_, task))));
        QVERIFY2(text.contains("日记账") && text.contains("借方") && text.count("转账") == 2 && !text.contains("never"),
                 qPrintable(text));

        const Answer slip = viewer_.get("/vouchers/" + std::to_string(receipt_.number("/seq")) + "/print");
        QVERIFY(pdfText(saved(book_.scratch("pdf"), QByteArray::fromStdString(slip.body))).contains("壹拾贰元整"));
    }

    void namesALabelThatNoSheetCanHave() {
        const json::object labels{{"labels", json::object{{"export/sheet", "in/out"}}}};
        const Answer task = viewer_.ended(viewer_.must("/exports", with(exportOf("stock", "xlsx"), labels)));
        QVERIFY2(task.text("/error").find("name cannot contain") != std::string::npos, task.body.c_str());
    }

    void refusesWhatTheUserMayNotHaveOrCannotBeDone() {
        QCOMPARE(viewer_.submit("/exports", exportOf("staff-log", "csv")).status, 403);
        QCOMPARE(viewer_.submit("/exports", exportOf("journal", "doc")).status, 400);
        QCOMPARE(viewer_.submit("/exports", with(exportOf("journal", "csv"), {{"form", 1}})).status, 400);
        const Answer task = viewer_.ended(viewer_.must("/exports", exportOf("stock", "hledger")));
        QCOMPARE(task.text("/error"), "Only the journal can be written for hledger.");
    }

    /// The locked table keeps the first task running, and the others waiting behind it.
    void cancelsRunningAndWaitingTasksAndLimitsThem() {
        book_.sql().execute(store::Sql("LOCK TABLES items WRITE"));
        std::vector<Answer> tasks;
        tasks.reserve(10);
        for (int count = 0; count < 10; ++count) {
            tasks.push_back(viewer_.must("/exports", exportOf("stock", "csv")));
        }
        QCOMPARE(viewer_.submit("/exports", exportOf("stock", "csv")).status, 429);
        EVENTUALLY(viewer_.get(pathOf(tasks[0])).text("/state"), "running");
        for (int at = 8; at >= 0; --at) {
            QCOMPARE(viewer_.must(pathOf(tasks[at]) + "/cancel").text("/state"), "cancelled");
        }
        book_.sql().execute(store::Sql("UNLOCK TABLES"));
        QCOMPARE(viewer_.ended(tasks[9]).text("/state"), "done");
        QCOMPARE(viewer_.get(pathOf(tasks[0]) + "/file/0").status, 404);
    }

    void makesAndVerifiesAPack() {
        const std::string checkpoint = std::to_string(receipt_.number("/seq")) + ':' + receipt_.text("/hash");
        const std::string wrong = "3:" + receipt_.text("/hash");
        const Answer pack = approver_.ended(approver_.must("/packs"));
        const std::string bytes = fileOf(approver_, pack);
        const std::string target =
            "/verify-pack?key=" + pack.text("/result/fingerprint") + "&checkpoints=" + checkpoint;
        QCOMPARE(approver_.ended(approver_.submit(target, bytes)).at("/result/ok"), true);
        QCOMPARE(approver_.ended(approver_.submit(target + ',' + wrong, bytes)).number("/result/seq"), 3);
        QCOMPARE(
            approver_.ended(approver_.must("/verify", {{"checkpoints", json::array{checkpoint}}})).at("/result/ok"),
            true);
        QCOMPARE(approver_.ended(approver_.must("/verify", {{"checkpoints", json::array{wrong}}})).at("/result/ok"),
                 false);
    }

    void aBillsDifferenceIsBookedByAnotherPerson() {
        const Checkout checkout(book_, server_);
        const Answer order = shop_.mustPost(orderOf("missed", 820));
        const std::string bill = "trade_no,out_trade_no,amount,time\nT1," + order.text("/out_trade_no") + ",8.20," +
                                 order.text("/posted_at");
        const Answer task = approver_.ended(approver_.submit("/bills?file_name=a.csv&channel=" + checkout.name, bill));
        QCOMPARE(task.number("/result/missing_in_book"), 1);

        const std::string path = "/differences/" + columnOf(approver_.rows("differences?state=open"), "id");
        QCOMPARE(approver_.submit(path + "/accept").status, 400);
        const std::string approval = proposalPath(approver_.must(path + "/book")) + "/approve";
        QCOMPARE(approver_.submit(approval).status, 403);
        QCOMPARE(figuresOf(shop_, "missed"), "created 0 0");
        QCOMPARE(TestStaff(book_, server_, "approver", "second").must(approval).text("/result/state"), "booked");
        QCOMPARE(figuresOf(shop_, "missed"), "paid 820 0");
    }

    void aBillsFeesAreApprovedByAnotherPerson() {
        const Checkout checkout(book_, server_);
        checkout.report("payment.succeeded", shop_.mustPost(orderOf("charged", 1000)).json(), {{"trade_no", "T2"}});
        TestStaff clerk(book_, server_, "clerk");
        const auto bring = [&](TestStaff& user, const std::string& fee) {
            user.ended(user.submit("/bills?channel=" + checkout.name, "trade_no,amount,fee\nT2,10," + fee));
            return "/bills/" + json::serialize(user.rows("bills").back().at("id")) + "/approve";
        };
        const std::string honest = bring(clerk, "0.06");
        const std::string madeUp = bring(approver_, "9.00");
        QCOMPARE(columnOf(clerk.rows("bills?state=pending"), "fees_waiting"), "6,900");
        QCOMPARE(clerk.submit(honest).status, 403);
        QCOMPARE(approver_.submit(madeUp).status, 403);
        QCOMPARE(platformBalance(book_, "channel_costs"), 0);

        QCOMPARE(approver_.must(honest).number("/fees_accrued"), 6);
        QCOMPARE(approver_.must(honest).number("/fees_accrued"), 0);
        bring(clerk, "0.06");
        QCOMPARE(platformBalance(book_, "channel_costs"), -6);
        QCOMPARE(clerk.get("/overview").number("/attention/bills"), 1);
    }

    void endedTasksAreDeletedAfterADay() {
        QCOMPARE(store::pruneTasks(book_.sql(), now()), 0);
        while (store::pruneTasks(book_.sql(), now() + store::taskRetention + std::chrono::hours(1)) > 0) {
        }
        QCOMPARE(book_.sql().value<std::int64_t>(store::Sql("SELECT COUNT(*) FROM task_files")), 0);
    }
};

COUNTERFOIL_SUITE(TasksTest)

} // namespace counterfoil::test

#include "tasks_test.moc"
