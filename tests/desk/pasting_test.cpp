#include "tests/desk/workplace.h"
#include "tests/runner/suite.h"

#include <QApplication>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QMenu>
#include <QMimeData>
#include <QScrollArea>

namespace counterfoil::test {

/// Cells that come from a spreadsheet never run together into another figure.
class PastingTest : public QObject {
    Q_OBJECT

    Workplace at_{{"clerk"}};
    TestMerchant shop_{at_.book, at_.server};

    static void paste(const QWidget& parent, const QString& name, const QString& text) {
        QApplication::clipboard()->setText(text);
        auto& line = find<QLineEdit>(parent, name);
        line.setFocus();
        QTest::keySequence(&line, QKeySequence::Paste);
    }

    static QDialog& newVoucher(Seat& desk) {
        desk->go({"drafts"});
        click(*desk, "New manual voucher");
        return dialog("New manual voucher");
    }

    static QString textsOf(const QWidget& form, const QStringList& names) {
        QStringList texts;
        for (const QString& name : names) {
            texts << find<QLineEdit>(form, name).text();
        }
        return texts.join('|');
    }

private slots:
    void makesALineOfEachCell_data() {
        QTest::addColumn<QString>("cells");
        QTest::newRow("Excel") << "100\r\n200\r\n";
        QTest::newRow("LibreOffice") << "100\n200\n";
        QTest::newRow("no last break") << "100\n200";
    }

    void makesALineOfEachCell() {
        QFETCH(QString, cells);
        Seat desk(at_.server.url(), "clerk");
        QDialog& form = newVoucher(desk);
        paste(form, "debit1", cells);
        QCOMPARE(textsOf(form, {"debit1", "debit2", "debit3"}), "100.00|200.00|");
        see(form, "Debits 300.00");
    }

    void replacesWhatWasThereHoweverTheCellsCome() {
        Seat desk(at_.server.url(), "clerk");
        QDialog& form = newVoucher(desk);
        auto& amount = find<QLineEdit>(form, "debit1");
        fill(form, "debit1", "5");
        paste(form, "debit1", "100\n");
        QCOMPARE(amount.text(), "100.00");

        amount.selectAll();
        QApplication::clipboard()->setText("100\n300\n");
        QContextMenuEvent rightClick(QContextMenuEvent::Mouse, {5, 5}, amount.mapToGlobal(QPoint(5, 5)));
        QApplication::sendEvent(&amount, &rightClick);
        auto& menu = find<QMenu>(amount, {});
        const auto actions = menu.actions();
        const auto pasting = std::ranges::find_if(actions, [](QAction* one) { return one->text().contains("Paste"); });
        // Under Qt 6.8, a simulated click closes the menu and picks nothing.
        menu.setActiveAction(*pasting);
        QTest::keyClick(&menu, Qt::Key_Return);
        QCOMPARE(textsOf(form, {"debit1", "debit2"}), "100.00|300.00");

        QMimeData dragged;
        dragged.setText("7\n8");
        QDragEnterEvent enter({5, 5}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QDropEvent drop(QPointF(5, 5), Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QApplication::sendEvent(&amount, &enter);
        QApplication::sendEvent(&amount, &drop);
        QCOMPARE(textsOf(form, {"debit1", "debit2"}), "7.00|8.00");
    }

    void takesAWholeVoucher() {
        Seat desk(at_.server.url(), "clerk");
        QDialog& form = newVoucher(desk);
        fill(form, "memo", "From the sheet");
        paste(form, "account1", "bank\t1,000\t\nfees\t\t100\nfees\t\t200\nsuspense\t\t700\n");
        see(form, "Balanced");
        submit(form);
        gui::TableView& entries = list(*desk, "entries", 4);
        QCOMPARE(cell(entries, 0, "debit") + ' ' + cell(entries, 3, "credit"), "1,000.00 700.00");
    }

    void keepsTheTotalsClearOfTheLines() {
        Seat desk(at_.server.url(), "clerk");
        QDialog& form = newVoucher(desk);
        paste(form, "debit1", QString("1\n").repeated(30));
        see(form, "Debits 30.00");
        const QWidget& grid = find(form, "lines");
        QVERIFY(find<QScrollArea>(grid, {}).geometry().bottom() < find(grid, "imbalance").y());
    }

    void refusesCellsThatDoNotFitTheGrid() {
        Seat desk(at_.server.url(), "clerk");
        QDialog& form = newVoucher(desk);
        for (const QString& cells : {QString("100\t200\n"), QString("1\n").repeated(201)}) {
            paste(form, "credit1", cells);
            see(form, "Nothing was pasted.");
            QCOMPARE(textsOf(form, {"credit1", "credit2"}), "|");
        }
    }

    void doesNotCallAVoucherBalancedWhileAnAmountCannotBeRead() {
        Seat desk(at_.server.url(), "clerk");
        QDialog& form = newVoucher(desk);
        paste(form, "debit1", "5\t\n\t5\n100 200\t\n");
        see(form, "Line 3 has an amount that cannot be read");
    }

    void joinsNothingInAFieldForOneFigure() {
        shop_.addItem("tea", 10);
        Seat desk(at_.server.url(), "clerk");
        desk->go({"stock"});
        click(*desk, "Adjust stock");
        QDialog& form = dialog("Adjust stock");
        fill(form, "memo", "Counted");
        for (const auto& [cells, complaint] : {std::pair("100\n200\n", "Several cells or lines"),
                                               {"100 200", "A space parts this"},
                                               {"100\t200", "Several cells or lines"},
                                               {"100\u00a0200", "A space parts this"}}) {
            fill(form, "change", "");
            paste(form, "change", cells);
            click(form, "Adjust stock");
            see(form, complaint);
        }
        fill(form, "change", "1");
        paste(form, "change", "25\r\n");
        submit(form);
        QCOMPARE(shop_.onHand("tea"), 35);
    }

    void neitherSearchesNorExportsWithoutAFilterThatCannotBeRead() {
        Seat desk(at_.server.url(), "clerk");
        paste(*desk, "find", "N-1\nN-2\n");
        press(Qt::Key_Return);
        QCOMPARE(desk->place().page, "overview");

        desk->go({"vouchers"});
        see(*desk, "Rows:");
        paste(*desk, "min_amount", "100\n200\n");
        click(*desk, "Export");
        see(*desk, "A filter cannot be read");
        QVERIFY(shown<QDialog>(*desk) == nullptr);
    }
};

COUNTERFOIL_SUITE(PastingTest)

} // namespace counterfoil::test

#include "pasting_test.moc"
