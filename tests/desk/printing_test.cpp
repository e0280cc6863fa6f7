#include "tests/desk/workplace.h"
#include "tests/runner/suite.h"

#include <QPrintDialog>
#include <QPrinter>

namespace counterfoil::test {

class PrintingTest : public QObject {
    Q_OBJECT

    Workplace at_{{"auditor"}, {"--start", "2024-01-01"}};
    TestMerchant shop_{at_.book, at_.server};

    std::string textOf(const std::string& name) const {
        return runProgram("pdftotext", {at_.book.scratch(name), "-"}).out;
    }

    /// Answers the system's dialog with a printer that writes a file.
    void printInto(QWidget& desk, const std::string& name) const {
        auto& choice = find<QPrintDialog>(desk, {});
        choice.printer()->setOutputFileName(at_.book.scratch(name).c_str());
        choice.done(QDialog::Accepted);
        see(desk, "It has been sent to the printer.");
    }

private slots:
    void initTestCase() {
        useFreshSettings(at_.book.scratch("settings"));
        for (const char* number : {"A1", "A2", "A3"}) {
            shop_.mustPost(with(transferOf(number, "funding", "balance", 1200), {{"date", "2024-01-05"}}));
        }
    }

    void theLineForMerchantsOpens() {
        Seat desk(at_.server.url(), "auditor");
        desk->go({"reports", {{"report", "trial-balance"}}});
        gui::TableView& folded = list(*desk, "trial-balance-report", 3);
        QCOMPARE(cell(folded, 0, "title") + ' ' + cell(folded, 2, "debit"), "Other payables (subtotal) 36.00");
        QVERIFY(!textIn(*desk).contains("Totals"));
        openRow(folded, 1);
        gui::TableView& opened = list(*desk, "trial-balance-report", 2);
        QCOMPARE(cell(opened, 1, "closing_debit"), "36.00");
        openRow(opened, 1);
        list(*desk, "account-statement-report", 3);
    }

    void aSelectionGoesToThePrinter() {
        Seat desk(at_.server.url(), "auditor");
        desk->go({"vouchers", {{"kind", "transfer"}}});
        gui::TableView& vouchers = list(*desk, "vouchers", 3);
        clickRow(vouchers, 0);
        clickRow(vouchers, 2, Qt::ControlModifier);
        press(QKeySequence::Print);
        submit(dialog("Print: Accounting vouchers"));
        printInto(*desk, "selection.pdf");
        const QString text = QString::fromStdString(textOf("selection.pdf"));
        QVERIFY2(text.contains("J-0001-1") && text.contains("J-0001-3") && !text.contains("A2"), qPrintable(text));
        QCOMPARE(text.count('\f'), 1);
    }

    void aMonthsStatementsAreSavedInChinese() {
        Seat desk(at_.server.url(), "auditor");
        desk->go({"reports", {{"report", "merchant-statement"}, {"from", "2024-01-01"}, {"to", "2024-01-31"}}});
        click(*desk, "Print statements");
        QDialog& form = dialog("Print: Merchants' statements");
        choose(form, "format", "A PDF file");
        choose(form, "language", "中文");
        submit(form);
        saveTo(at_.book.scratch("statements.pdf"));
        QVERIFY(textOf("statements.pdf").find("2024-01-05") != std::string::npos);
        QVERIFY(textOf("statements.pdf").find("商户对账单") != std::string::npos);
    }

    void anAuditorDrawsASample() {
        Seat desk(at_.server.url(), "auditor");
        desk->go({"audit"});
        click(*desk, "Draw a sample");
        QDialog& form = dialog("Draw a sample");
        fill(form, "seed", "2024");
        fill(form, "sample_size", "2");
        submit(form);
        saveTo(at_.book.scratch("sample.xlsx"));
        see(*desk, "Vouchers in the sample: 2.");
    }
};

COUNTERFOIL_SUITE(PrintingTest)

} // namespace counterfoil::test

#include "printing_test.moc"
