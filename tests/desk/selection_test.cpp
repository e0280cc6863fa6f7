#include "tests/desk/workplace.h"
#include "tests/providers/payments.h"
#include "tests/runner/suite.h"

namespace counterfoil::test {

/// An action is done to every selected row, once, or is not offered.
class SelectionTest : public QObject {
    Q_OBJECT

    Workplace at_{{"approver", "admin"}};
    Checkout checkout_{at_.book, at_.server};

    /// Of 1.00, 2.00 and so on. The list shows the last first.
    gui::TableView& payoutsOf(Seat& desk, TestMerchant& shop, int count) {
        checkout_.pay(shop.mustPost(orderOf("sale", 100'000)), "T-" + shop.merchantCode());
        for (std::int64_t number = 1; number <= count; ++number) {
            shop.mustPost(payoutOf("P" + std::to_string(number), 100 * number));
        }
        desk->go({"payouts", {{"merchant", shop.merchantCode()}}});
        return list(*desk, "payouts", count);
    }

    static QDialog& confirmAll(Seat& desk, gui::TableView& payouts) {
        clickRow(payouts, 0);
        clickRow(payouts, payouts.rows().rowCount() - 1, Qt::ShiftModifier);
        click(*desk, "Confirm as paid");
        return dialog("Confirm as paid");
    }

    void approveWhatWaits() const {
        for (const json::object& proposal : at_.book.report("proposals", {"--state", "pending"})) {
            at_.book.must({"proposal", "approve", json::serialize(proposal.at("id"))});
        }
    }

    static QString columnIn(gui::TableView& table, const std::string& column) {
        QStringList cells;
        for (int row = 0; row < table.rows().rowCount(); ++row) {
            cells << cell(table, row, column);
        }
        return cells.join('|');
    }

private slots:
    void confirmsTenPayouts() {
        TestMerchant shop(at_.book, at_.server);
        Seat desk(at_.server.url(), "approver");
        QDialog& form = confirmAll(desk, payoutsOf(desk, shop, 10));
        see(form, "Rows selected | 10 | Their total | 55.00 CNY");
        fill(form, "memo", "Run 7");
        click(form, "Confirm as paid");
        see(form, "Done: 10 of 10.");
        QCOMPARE(columnIn(list(form, "batch", 10), "result"), QStringList(10, "Done").join('|'));
        QVERIFY(buttonIn(form, "Confirm as paid") == nullptr);
        QCOMPARE(stateOf(shop, "P1"), "requested");
        approveWhatWaits();
        for (int number = 1; number <= 10; ++number) {
            QCOMPARE(stateOf(shop, "P" + std::to_string(number)), "paid_out");
        }
        click(form, "Close");
        desk->go({"payouts", {{"merchant", shop.merchantCode()}, {"state", "paid_out"}}});
        await([&] { return columnIn(list(*desk, "payouts", 10), "state") == QStringList(10, "Paid out").join('|'); },
              "the results");
    }

    void showsWhichRowWasRefusedAndGoesOn() {
        TestMerchant shop(at_.book, at_.server);
        Seat desk(at_.server.url(), "approver");
        gui::TableView& payouts = payoutsOf(desk, shop, 3);
        QDialog& form = confirmAll(desk, payouts);
        at_.book.must({"payout", "fail", payouts.rows().record(1)->key("seq")});
        click(form, "Confirm as paid");
        see(form, "Done: 2 of 3. Refused: 1.");
        QCOMPARE(columnIn(list(form, "batch", 3), "result"), "Done|Refused|Done");
        QVERIFY(!cell(list(form, "batch", 3), 1, "reason").isEmpty());
        approveWhatWaits();
        QCOMPARE(stateOf(shop, "P1") + ' ' + stateOf(shop, "P2"), "paid_out failed");
    }

    void doesEachRowOnceWhenAnAnswerIsLost() {
        TestMerchant shop(at_.book, at_.server);
        Wire wire(at_.server.port());
        Seat desk(wire.url(), "approver");
        QDialog& form = confirmAll(desk, payoutsOf(desk, shop, 3));
        wire.losesFromForm = wire.formsCarried() + 2;
        click(form, "Confirm as paid");
        see(form, "Done: 1 of 3. Send again for the rest");
        QCOMPARE(columnIn(list(form, "batch", 3), "result"), "Done|In doubt|Not sent");
        QVERIFY(!find<QLineEdit>(form, "memo").isEnabled());

        wire.state = Wire::State::Overloaded;
        click(form, "Send again");
        see(form, "Done: 1 of 3.");
        QCOMPARE(columnIn(list(form, "batch", 3), "result"), "Done|In doubt|Not sent");
        click(form, "Cancel");
        see(form, "Some rows may be done and others not.");
        click(form, "Stay");

        wire.state = Wire::State::Sound;
        click(form, "Send again");
        see(form, "Done: 3 of 3.");
        approveWhatWaits();
        QCOMPARE(vouchersOf(shop, "payout_paid").size(), 3U);
    }

    void actsOnWhatIsSelectedAndNotOnTheRowLastClicked() {
        TestMerchant shop(at_.book, at_.server);
        Seat desk(at_.server.url(), "approver");
        gui::TableView& payouts = payoutsOf(desk, shop, 2);
        clickRow(payouts, 1, Qt::ControlModifier);
        see(*desk, "Selected: 2");
        clickRow(payouts, 1, Qt::ControlModifier);
        click(*desk, "Confirm as paid");
        submit(dialog("Confirm as paid"));
        approveWhatWaits();
        QCOMPARE(stateOf(shop, "P1") + ' ' + stateOf(shop, "P2"), "requested paid_out");
        press(QKeySequence::Refresh);
        await([&] { return cell(payouts, 0, "state") == "Paid out"; }, "the result");

        clickRow(list(*desk, "payouts", 2), 0);
        clickRow(payouts, 1, Qt::ShiftModifier);
        QVERIFY(!buttonIn(*desk, "Confirm as paid")->isEnabled());
        QCOMPARE(buttonIn(*desk, "Confirm as paid")->toolTip(), "This does not apply to every selected row.");
    }

    void movesToTheNextRowThatWaits() {
        TestMerchant shop(at_.book, at_.server);
        Seat desk(at_.server.url(), "approver");
        gui::TableView& payouts = payoutsOf(desk, shop, 5);
        const auto isOn = [&](const std::string& number) {
            await(
                [&] {
                    return !payouts.rows().loading() && payouts.current() &&
                           payouts.current()->key("order_no") == number;
                },
                number.c_str());
            return payouts.selectedCount() == 1;
        };
        clickRow(payouts, 1);
        click(*desk, "Mark as failed");
        click(dialog("Mark as failed"), "Cancel");
        QVERIFY(isOn("P4"));
        const auto fail = [&] {
            click(*desk, "Mark as failed");
            QDialog& form = dialog("Mark as failed");
            fill(form, "memo", "Bounced");
            submit(form);
        };
        fail();
        QVERIFY(isOn("P3"));

        // The last one has only rows above it.
        approveWhatWaits();
        desk->go({"payouts", {{"merchant", shop.merchantCode()}, {"state", "requested"}}});
        clickRow(list(*desk, "payouts", 4), 3);
        fail();
        QVERIFY(isOn("P2"));
        approveWhatWaits();
    }

    void showsTheKeyOfEachMerchant() {
        at_.book.addMerchant("pair-a");
        at_.book.addMerchant("pair-b");
        Seat desk(at_.server.url(), "admin");
        desk->go({"merchants", {{"search", "pair-"}}});
        QTest::keySequence(&list(*desk, "merchants", 2), QKeySequence::SelectAll);
        click(*desk, "Issue a key");
        QDialog& proposing = dialog("Issue a key");
        click(proposing, "Issue a key");
        see(proposing, "Done: 2 of 2.");
        click(proposing, "Close");
        approveWhatWaits();
        desk->go({"proposals", {{"state", "secret_waiting"}}});
        QTest::keySequence(&list(*desk, "proposals", 2), QKeySequence::SelectAll);
        click(*desk, "Show the secret");
        QDialog& form = dialog("Show the secret");
        click(form, "Show the secret");
        see(form, "Done: 2 of 2. Copy the rows now");
        for (const int row : {0, 1}) {
            const std::string key = list(form, "batch", 2).rows().record(row)->key("secret");
            QCOMPARE(at_.server.client(key).get("/v1/accounts/balance").status, 200);
        }
    }

    void offersForOneRowOnlyWhatCannotBeDoneToSeveral() {
        Seat desk(at_.server.url(), "admin");
        desk->go({"users"});
        gui::TableView& users = list(*desk, "users", 2);
        QVERIFY(buttonIn(*desk, "Change the role")->isEnabled());
        QTest::keySequence(&users, QKeySequence::SelectAll);
        QVERIFY(buttonIn(*desk, "Change the role")->isEnabled());
        QVERIFY(!buttonIn(*desk, "Set the name")->isEnabled());
        QVERIFY(buttonIn(*desk, "Disable")->isEnabled());
    }

    void approvesImportsBesideTheirForecasts() {
        TestMerchant shop(at_.book, at_.server);
        TestStaff clerk(at_.book, at_.server, "clerk");
        for (const char* rows : {"I1,funding,balance,1.10\n", "I2,funding,balance,2.20\nI3,funding,nowhere,3.30\n"}) {
            const std::string file = std::string("order_no,debit_account,credit_account,amount\n") + rows;
            const Answer held = clerk.submit("/imports?merchant=" + shop.merchantCode(), file);
            EVENTUALLY(clerk.get("/imports/" + std::to_string(held.number("/id"))).json().contains("forecast"), true);
        }
        Seat desk(at_.server.url(), "approver");
        desk->go({"imports", {{"state", "held"}}});
        QTest::keySequence(&list(*desk, "imports", 2), QKeySequence::SelectAll);
        click(*desk, "Approve and post");
        QDialog& form = dialog("Approve and post");
        const QString forecasts = columnIn(list(form, "batch", 2), "details").simplified();
        for (const char* foreseen : {"posted: 1 · 2.20 CNY Rows to be refused: 1 · 3.30 CNY", "posted: 1 · 1.10 CNY"}) {
            QVERIFY2(forecasts.contains(foreseen), qPrintable(forecasts));
        }
        QCOMPARE(shop.balanceOf("balance"), 0);
        click(form, "Approve and post");
        see(form, "Done: 2 of 2.");
        EVENTUALLY(shop.balanceOf("balance"), 330);
    }
};

COUNTERFOIL_SUITE(SelectionTest)

} // namespace counterfoil::test

#include "selection_test.moc"
