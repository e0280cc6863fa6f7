#include "gui/widgets/language/tr.h"
#include "tests/desk/workplace.h"
#include "tests/providers/payments.h"
#include "tests/runner/suite.h"

#include <QRegularExpression>

namespace counterfoil::test {

/// Makes the real server refuse and fail, and reads what a Chinese desk then shows.
class ChineseTest : public QObject {
    Q_OBJECT

    Workplace at_{{"clerk", "approver", "admin"}};
    TestMerchant shop_{at_.book, at_.server};
    Checkout checkout_{at_.book, at_.server};
    const QString code_ = QString::fromStdString(shop_.merchantCode());

    /// The labels on show, and every cell of the lists on show.
    static QString everythingIn(const QWidget& window) {
        QStringList texts{textIn(window)};
        for (gui::TableView* table : window.findChildren<gui::TableView*>()) {
            for (int row = 0; table->isVisible() && row < table->rows().rowCount(); ++row) {
                for (int column = 0; column < table->rows().columnCount(); ++column) {
                    texts << table->rows().index(row, column).data().toString();
                }
            }
        }
        return texts.join(" | ");
    }

    /// Waits for the texts, and then finds no two English words in a row, and no JSON.
    static void read(const QWidget& window, const QStringList& texts, Where where = Where::current()) {
        for (const QString& text : texts) {
            await([&] { return everythingIn(window).contains(text); }, text, where);
        }
        const auto english = QRegularExpression("[^|]*([A-Za-z]{2} [a-z]{2}|\\{\")[^|]*").match(everythingIn(window));
        QVERIFY2(!english.hasMatch(), qPrintable(english.captured()));
    }

    static QDialog& start(Seat& desk, const QString& verb) {
        click(*desk, verb);
        return dialog(verb);
    }

    QString fileOf(const std::string& name, std::string_view text) const {
        writeFile(at_.book.scratch(name), text);
        return at_.book.scratch(name).c_str();
    }

private slots:
    void initTestCase() { gui::useLanguage("zh_CN"); }

    void saysWhyAMerchantWasRefused() {
        shop_.openAccount("wallet", 1'250);
        shop_.addItem("tea", 2);
        shop_.mustPost(transferOf("twice", "funding", "wallet", 100));
        for (const json::object& voucher :
             {transferOf("twice", "funding", "wallet", 200), transferOf("nobody", "nobody", "wallet", 1),
              stockVoucher("many", "deduct", {{"tea", 3}}), reversalOf("undo", "never"),
              transferOf("poor", "balance", "funding", 9'999)}) {
            QVERIFY(shop_.postVoucher(voucher).status >= 409);
        }
        Seat desk(at_.server.url(), "clerk");
        desk->go({"attempts"});
        read(*desk, {"账户余额不足。\n账户 " + code_ + "/商户余额 (balance) 的可用余额为 0.00 CNY。",
                     "账户 \"nobody\" 不存在。", "商品 \"tea\" 的可用数量为 2。", "没有订单号为 \"never\" 的凭证。",
                     "订单号 \"twice\" 已按其他内容记账"});
    }

    void saysWhyAFormWasRefused() {
        Seat desk(at_.server.url(), "admin");
        desk->go({"merchants"});
        QDialog& form = start(desk, "新增商户");
        fill(form, "merchant", "茶馆");
        click(form, "添加商户");
        read(form, {"\"/merchant\" 必须是 1–64 个字母"});
        fill(form, "merchant", code_);
        click(form, "添加商户");
        read(form, {"商户 \"" + code_ + "\" 已存在。"});
    }

    void namesAnImportsBadRows() {
        Seat desk(at_.server.url(), "clerk");
        desk->go({"imports"});
        QDialog& form = start(desk, "导入文件");
        choose(form, "type", "入库：在现有库存上增加");
        fill(form, "merchant", code_);
        fill(form, "file", fileOf("unknown.csv", "甲,乙\n1,2\n"));
        click(form, "导入");
        read(form, {"找不到可识别的表头：库存文件（UTF-8）须有 sku, quantity。"});
        fill(form, "file", fileOf("count.csv", "sku,数量\njasmine,many\noolong,1.5\n"));
        submit(form);
        read(*desk, {"\"数量\" 列的 \"many\" 不是数字。", "\"数量\" 列的 \"1.5\" 不是整数。"});
    }

    void saysWhatIsWrongWithABill() {
        Seat desk(at_.server.url(), "clerk");
        const auto reconcile = [&](const std::string& row, const QString& outcome) {
            desk->go({"differences"});
            QDialog& form = start(desk, "导入渠道账单");
            choose(form, "channel", gui::qtext(checkout_.name));
            fill(form, "file",
                 fileOf("bill.csv", "time,type,trade_no,out_trade_no,out_refund_no,amount,fee\n" +
                                        formatDate(desk->session().today) + " 00:00:00," + row));
            submit(form);
            read(*desk, {outcome});
            click(dialog("导入渠道账单"), "关闭");
        };
        reconcile("gift,T-1,O-1,,1.00,0\n", "第 2 行：\"type\" 列的 \"gift\" 不是");
        reconcile("refund,T-1,O-1,R-1,1.00,0\n", "账面上该渠道没有此交易号的收款。");
    }

    void explainsAnExceptionAndAFailedDelivery() {
        Endpoint endpoint;
        endpoint.answerWith(500);
        at_.book.must({"webhook", "set", shop_.merchantCode(), endpoint.url(), "--allow-private"});
        const Answer order = shop_.mustPost(orderOf("O-2", 100));
        checkout_.pay(order, "T-2");
        checkout_.pay(order, "T-3");
        await([&] { return columnOf(at_.book.report("deliveries"), "detail").find("500.") != std::string::npos; },
              "a try");
        Seat desk(at_.server.url(), "approver");
        desk->go({"exceptions"});
        see(*desk, "该订单此前已由 “收款 ");
        read(*desk, {"挂账 (suspense)"});
        desk->go({"orders"});
        read(*desk, {"该订单此前已由"});
        desk->go({"deliveries"});
        read(*desk, {"对方返回 500。"});
        // Another suite may be given the endpoint's port.
        at_.book.must({"webhook", "remove", shop_.merchantCode()});
    }

    void showsAMerchantsMemoAsItWasWritten() {
        shop_.mustPost(with(orderOf("O-3", 100), {{"memo", "The file is empty."}}));
        Seat desk(at_.server.url(), "clerk");
        desk->go({"orders", {{"search", "O-3"}}});
        QCOMPARE(cell(list(*desk, "orders", 1), 0, "memo"), "The file is empty.");
        QCOMPARE(cell(list(*desk, "order-timeline", 1), 0, "detail"), "The file is empty.");
    }

    void showsAPaymentsMemoAndARefundsReasonAsTheyWereWritten() {
        const Answer order = shop_.mustPost(orderOf("O-4", 100));
        checkout_.report("payment.succeeded", order.json(), {{"trade_no", "T-4"}, {"reason", "The order is for tea."}});
        const Answer refund = shop_.mustPost(refundOf("R-4", "O-4", 100));
        TestStaff approver(at_.server, "approver");
        TestStaff(at_.server, "clerk")
            .agreed(approver, "/refunds/" + std::to_string(refund.number("/seq")) + "/fail",
                    {{"reason", "There is no account for this buyer."}});
        Seat desk(at_.server.url(), "clerk");
        desk->go({"refunds", {{"search", "R-4"}}});
        QCOMPARE(cell(list(*desk, "refunds", 1), 0, "detail"), "There is no account for this buyer.");
        desk->go({"orders", {{"search", "O-4"}}});
        gui::TableView& timeline = list(*desk, "order-timeline", 4);
        QCOMPARE(cell(timeline, 1, "detail"), "The order is for tea.");
        QCOMPARE(cell(timeline, 2, "detail"), "买家未收到退款，款项已退回商户。There is no account for this buyer.");
    }

    void wordsAnExport() {
        Seat desk(at_.server.url(), "clerk");
        desk->go({"reports", {{"report", "journal"}, {"kind", "transfer"}}});
        click(*desk, "导出");
        QDialog& form = dialog("导出：序时账");
        choose(form, "format", "PDF");
        submit(form);
        saveTo(at_.book.scratch("journal.pdf"));
        const QString text = gui::qtext(runProgram("pdftotext", {at_.book.scratch("journal.pdf"), "-"}).out);
        QVERIFY2(!text.contains(QRegularExpression("Page|Total|rows|times|hash|kind|transfer")), qPrintable(text));
        QVERIFY2(text.contains("截至序号") && text.contains("时区"), qPrintable(text));
    }

    void saysWhatVerifyFoundAndWhatStaffDid() {
        Seat desk(at_.server.url(), "admin");
        desk->go({"audit"});
        QDialog& form = start(desk, "校验账簿");
        fill(form, "checkpoints", "1:" + QString(64, 'a'));
        submit(form);
        read(*desk, {"与检查点的哈希不符：它或更早的凭证已被改写。"});
        click(dialog("校验账簿"), "关闭");

        desk->go({"staff-log"});
        read(*desk, {"（运维）", "角色：制单员", "任务 ", "检查点：1:aaaa"});
        desk->go({"vouchers", {{"kind", "setting"}}});
        read(*desk, {"将 clerk 的角色设为：制单员"});
    }
};

COUNTERFOIL_SUITE(ChineseTest)

} // namespace counterfoil::test

#include "chinese_test.moc"
