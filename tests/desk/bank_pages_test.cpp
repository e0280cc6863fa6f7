#include "tests/desk/workplace.h"
#include "tests/runner/suite.h"

namespace counterfoil::test {

/// A statement, from its file to the reconciliation.
class BankPagesTest : public QObject {
    Q_OBJECT

    Workplace place_{{"clerk"}, {"--start", "2024-01-01"}};

    static QDialog& start(Seat& desk, const QString& verb) {
        click(*desk, verb);
        return dialog(verb);
    }

private slots:
    void initTestCase() { useFreshSettings(place_.book.scratch("settings")); }

    void makesAVoucherOfALineInTwoClicks() {
        writeFile(place_.book.scratch("bank.csv"),
                  "交易日期,借方发生额,贷方发生额,余额,对方户名,摘要\n20240105,25.00,,-25.00,工商银行,手续费\n");
        Seat desk(place_.server.url(), "clerk");
        desk->go({"bank-lines"});
        QDialog& form = start(desk, "Import a statement");
        fill(form, "file", place_.book.scratch("bank.csv").c_str());
        see(form, "Read as a bank statement");
        submit(form);
        see(*desk, "Lines that need a look: 1.");
        dialog("Import a statement").reject();
        QCOMPARE(cell(list(*desk, "bank-lines", 1), 0, "amount"), "-25.00");

        submit(start(desk, "Make a voucher"));
        see(*desk, "waiting for a second person's approval");
        place_.book.must({"proposal", "approve", "1"});
        QCOMPARE(place_.book.report("journal", {"--account", "bank_charges"}).at(0).at("date"), "2024-01-05");
        desk->go({"bank-lines", {{"state", "matched"}}});
        list(*desk, "bank-lines", 1);
        submit(start(desk, "Undo the match"));
        list(*desk, "bank-lines", 0);

        desk->go({"bank-reconciliation"});
        gui::TableView& sides = list(*desk, "bank-reconciliation", 10);
        QCOMPARE(cell(sides, 2, "item") + ' ' + cell(sides, 2, "amount"),
                 "Less: paid by the bank, not in the book 25.00");
        const QString voucher = cell(sides, 8, "reference");
        desk->go({"bank-lines", {{"state", "unmatched"}}});
        list(*desk, "bank-lines", 1);
        QDialog& matching = start(desk, "Match with vouchers");
        fill(matching, "vouchers", voucher);
        submit(matching);
        list(*desk, "bank-lines", 0);
    }
};

COUNTERFOIL_SUITE(BankPagesTest)

} // namespace counterfoil::test

#include "bank_pages_test.moc"
