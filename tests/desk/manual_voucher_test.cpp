#include "gui/widgets/language/tr.h"
#include "tests/desk/workplace.h"
#include "tests/runner/suite.h"
#include "tests/support/receipts.h"

#include <QApplication>
#include <QClipboard>
#include <QDesktopServices>
#include <QFileDialog>
#include <QMimeData>
#include <QTableView>

namespace counterfoil::test {

/// A new user's first vouchers and files, in Chinese. With DESK_SCREENSHOTS set to a folder, it saves the steps.
class ManualVoucherTest : public QObject {
    Q_OBJECT

    Workplace at_{{"clerk", "approver"}};
    TestMerchant shop_{at_.book, at_.server};
    QUrl opened_;

    static void photograph(QWidget& widget, const QString& name) {
        if (const QString folder = qEnvironmentVariable("DESK_SCREENSHOTS"); !folder.isEmpty()) {
            QTest::qWait(300);
            QVERIFY(widget.grab().save(folder + "/zh-" + name + ".png"));
        }
    }

    QString fileOf(const std::string& name, std::string_view bytes) const {
        writeFile(at_.book.scratch(name), bytes);
        return QString::fromStdString(at_.book.scratch(name).string());
    }

    static QDialog& newVoucher(Seat& desk) {
        desk->go({"vouchers"});
        click(*desk, "填制手工凭证");
        return dialog("填制手工凭证");
    }

    static void pasteBlock(const QWidget& form, const QString& name, const QString& text) {
        QApplication::clipboard()->setText(text);
        auto& line = find<QLineEdit>(form, name);
        line.setFocus();
        QTest::keySequence(&line, QKeySequence::Paste);
        await([&] { return !textIn(form).contains("正在查找"); }, "the accounts");
    }

    static void dropFiles(QWidget& target, const QStringList& paths) {
        QMimeData dragged;
        QList<QUrl> urls;
        std::ranges::transform(paths, std::back_inserter(urls), &QUrl::fromLocalFile);
        dragged.setUrls(urls);
        QDragEnterEvent enter({5, 5}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QDropEvent drop(QPointF(5, 5), Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QApplication::sendEvent(&target, &enter);
        QApplication::sendEvent(&target, &drop);
    }

    static QString linesIn(const QWidget& form, int count) {
        QStringList lines;
        for (int line = 1; line <= count; ++line) {
            QStringList cells;
            for (const char* column : {"summary", "account", "debit", "credit"}) {
                cells << find<QLineEdit>(form, column + QString::number(line)).text();
            }
            lines << cells.join('|');
        }
        return lines.join("; ");
    }

public slots:
    void noteOpened(const QUrl& url) { opened_ = url; }

private slots:
    void initTestCase() {
        gui::useLanguage("zh_CN");
        QDesktopServices::setUrlHandler("file", this, "noteOpened");
    }

    void cleanupTestCase() { QDesktopServices::unsetUrlHandler("file"); }

    void booksABankChargeWithItsReceipt() {
        const std::string receipt = receiptSaying("30.00");
        {
            Seat clerk(at_.server.url(), "clerk");
            QDialog& form = newVoucher(clerk);
            photograph(form, "charge-1-empty");
            fill(form, "summary1", "一月账户管理费");
            fill(form, "account1", "银行手续费");
            fill(form, "debit1", "30");
            fill(form, "summary2", "银行扣款");
            fill(form, "account2", "银行存款");
            fill(form, "credit2", "=");
            await([&] { return linesIn(form, 2) == "一月账户管理费|bank_charges|30.00|; 银行扣款|bank||30.00"; },
                  "the lines");

            click(form, "添加附件");
            await([&] { return shown<QFileDialog>(form) != nullptr; }, "a file dialog");
            auto& name = find<QLineEdit>(*shown<QFileDialog>(form), "fileNameEdit");
            name.setText(fileOf("银行回单.pdf", receipt));
            QTest::keyClick(&name, Qt::Key_Return);
            see(form, "银行回单.pdf");
            std::filesystem::remove(at_.book.scratch("银行回单.pdf"));
            photograph(form, "charge-2-filled");
            submit(form);
        }
        Seat approver(at_.server.url(), "approver");
        approver->go({"drafts"});
        see(*approver, "附件 1 张");
        photograph(*approver, "charge-3-waiting");
        click(find(*approver, "attached"), "查看");
        await([&] { return !opened_.isEmpty(); }, "the receipt to open");
        QVERIFY(opened_.fileName().endsWith("银行回单.pdf"));
        QCOMPARE(readFile(opened_.toLocalFile().toStdString()), receipt);
        press(Qt::Key_F2);
        await([&] { return shown<gui::Form>(*approver) != nullptr; }, "the approval");
        submit(*shown<gui::Form>(*approver));

        approver->go({"vouchers", {{"kind", "manual"}}});
        see(*approver, "附件 1 张");
        QCOMPARE(cell(list(*approver, "entries", 2), 1, "summary"), "银行扣款");
        photograph(*approver, "charge-4-posted");
        click(find(*approver, "attached"), "另存为");
        saveTo(at_.book.scratch("saved.pdf"));
        QCOMPARE(readFile(at_.book.scratch("saved.pdf")), receipt);
        const auto statement = at_.book.report("account-statement", {"--account", "bank_charges"});
        QCOMPARE(columnOf(statement, "summary") + ' ' + columnOf(statement, "debit"), "一月账户管理费 3000");
    }

    void takesDroppedFilesAndSaysWhichItCannot() {
        Seat clerk(at_.server.url(), "clerk");
        QDialog& form = newVoucher(clerk);
        dropFiles(find(form, "memo"), {fileOf("a.pdf", receiptSaying("a")), fileOf("b.pdf", "not a receipt at all"),
                                       fileOf("c.pdf", receiptSaying("a"))});
        see(form, "未添加 b.pdf。");
        see(form, "未添加 c.pdf。");
        see(form, "a.pdf");
        QCOMPARE(find<QLineEdit>(form, "memo").text(), "");
        dropFiles(form, QStringList(20, fileOf("d.pdf", receiptSaying("d"))));
        see(form, "最多 20 个附件");
        click(form, "移除");
        await([&] { return !textIn(form).contains("a.pdf"); }, "the file to go");
    }

    void pastesBlocksAsAccountantsKeepThem() {
        Seat clerk(at_.server.url(), "clerk");
        QDialog& form = newVoucher(clerk);
        for (const char* block : {
                 "手续费\t银行手续费\t1,030.00\t\r\n扣款\t1002\t-\t1,030.00\r\n",
                 "bank_charges\t1030\t0\t手续费\nMoney in the bank\t0\t1030\t扣款\n",
                 "\"手续费\n\"\t6603\t银行手续费\t1030\t\n扣款\t1002\t银行存款\t\t1030\n合计\t\t\t1030\t1030\n",
                 ("记账凭证\n贷方金额（元）\t借方金额（元）\t会计科目\t摘要\n"
                  "\t1030\t财务费用-银行手续费\t手续费\n1030\t\tbank\t扣款\n"),
                 "Description\tAccount\tDr/Cr\tAmount\n手续费\t6603 Bank charges\tDr\t1030\n扣款\tBANK\tCr\t1030\n",
             }) {
            pasteBlock(form, "summary1", "x\tfees\t\t1\nx\tfees\t1\t\n");
            pasteBlock(form, "account1", block);
            QCOMPARE(linesIn(form, 3), "手续费|bank_charges|1,030.00|; 扣款|bank||1,030.00; |||");
        }
    }

    void pointsOutWhatAPastedBlockLeavesInDoubt() {
        Seat clerk(at_.server.url(), "clerk");
        QDialog& form = newVoucher(clerk);
        pasteBlock(form, "summary1", "摘要\t科目\t借方(万元)\t贷方(万元)\n手续费\tbank\t1\t\n");
        see(form, "未粘贴");
        pasteBlock(form, "summary1",
                   "摘要\t科目\t借方\t贷方\t部门\n甲\t6603\t5\t\t财务\n乙\t银行存\t\t5\t\n合计\t\t6\t5\t\n");
        QCOMPARE(linesIn(form, 2), "甲||5.00|; 乙|||5.00");
        for (const char* remark : {"“6603”可能是", "银行手续费 (bank_charges)", "“银行存”", "部门", "合计为 6"}) {
            see(form, remark);
        }
        photograph(form, "paste-doubts");

        fill(form, "merchant", QString::fromStdString(shop_.merchantCode()));
        pasteBlock(form, "summary1", "返还\tfees\t5\t\n返还\tbalance\t\t5\n");
        photograph(form, "paste-merchant");
        submit(form);
        gui::TableView& entries = list(*clerk, "entries", 2);
        QCOMPARE(cell(entries, 0, "merchant"), "平台");
    }

    void sharesATemplateWithTheDepartment() {
        {
            Seat clerk(at_.server.url(), "clerk");
            QDialog& form = newVoucher(clerk);
            pasteBlock(form, "summary1", "手续费\tbank_charges\t30\t\n扣款\tbank\t\t30\n");
            click(form, "存为模板");
            QDialog& saving = dialog("存为模板");
            fill(saving, "name", "银行手续费");
            submit(saving);
            see(form, "模板已保存");
        }
        Seat approver(at_.server.url(), "approver");
        QDialog& form = newVoucher(approver);
        fill(form, "debit1", "7");
        choose(form, "templates", "银行手续费");
        click(dialog("使用模板？"), "使用模板");
        QCOMPARE(linesIn(form, 2), "手续费|bank_charges||; 扣款|bank||");
    }

    void previewsAFileAndRemembersItsEncoding() {
        const QString file = fileOf("stock.csv", "sku,quantity,name\nt1,5,\xB2\xE8\n");
        for (const bool again : {false, true}) {
            Seat clerk(at_.server.url(), "clerk");
            clerk->go({"imports"});
            click(*clerk, "导入文件");
            QDialog& form = dialog("导入文件");
            auto& type = find<QComboBox>(form, "type");
            choose(form, "type", type.itemText(type.findData("stock")));
            fill(form, "file", file);
            if (!again) {
                see(form, "不是 UTF-8");
                choose(form, "encoding", "GBK");
            }
            await(
                [&] {
                    const auto* table = shown<QTableView>(form, "previewed");
                    return table != nullptr && table->model()->index(0, 2).data() == "茶";
                },
                "the preview");
            photograph(form, "import-preview");
            if (again) {
                click(form, "下载模板");
                saveTo(at_.book.scratch("blank.xlsx"));
                fill(form, "file", QString::fromStdString(at_.book.scratch("blank.xlsx").string()));
                see(form, "工作表“数据”");
            }
        }
    }
};

COUNTERFOIL_SUITE(ManualVoucherTest)

} // namespace counterfoil::test

#include "manual_voucher_test.moc"
