#include "tests/desk/workplace.h"
#include "tests/runner/suite.h"

#include <QAction>
#include <QApplication>

namespace counterfoil::test {

/// Neither what was typed nor the doubt about what was sent is lost unasked.
class LeavingTest : public QObject {
    Q_OBJECT

    Workplace at_{{"clerk"}};
    TestMerchant shop_{at_.book, at_.server};

    static QDialog& newVoucher(Seat& desk) {
        desk->go({"drafts"});
        click(*desk, "New manual voucher");
        return dialog("New manual voucher");
    }

    static void answer(const QString& button) {
        const QPointer<QDialog> question(&dialog("Leave without finishing?"));
        click(*question, button);
        await([&] { return question.isNull(); }, "the question to close");
    }

    static void trigger(Seat& desk, const QString& text) {
        const auto actions = desk->findChildren<QAction*>();
        (*std::ranges::find(actions, text, &QAction::text))->trigger();
    }

    void endSessionsOfClerk() { at_.book.must({"user", "password", "clerk"}, {.input = staffPassword}); }

    QDialog& adjustmentInDoubt(Seat& desk, Wire& wire, const std::string& sku) {
        shop_.addItem(sku, 10);
        desk->go({"stock", {{"search", sku}}});
        list(*desk, "stock", 1);
        click(*desk, "Adjust stock");
        QDialog& form = dialog("Adjust stock");
        fill(form, "change", "5");
        fill(form, "memo", "Found");
        wire.state = Wire::State::LosingAnswers;
        click(form, "Adjust stock");
        see(form, "may or may not have been done");
        return form;
    }

    static bool isInDoubt(const QDialog& form) {
        return textIn(form).contains("may or may not have been done") && buttonIn(form, "Send again") != nullptr &&
               !find<QLineEdit>(form, "change").isEnabled();
    }

private slots:
    void asksOnEscOnlyOnceSomethingIsTyped() {
        Seat desk(at_.server.url(), "clerk");
        QPointer<QDialog> form(&newVoucher(desk));
        press(Qt::Key_Escape);
        await([&] { return form.isNull(); }, "the untouched form to close");

        form = &newVoucher(desk);
        fill(*form, "debit1", "12");
        for (const Qt::Key key : {Qt::Key_Escape, Qt::Key_Return}) {
            QTest::keyClick(form, Qt::Key_Escape);
            const QPointer<QDialog> question(&dialog("Leave without finishing?"));
            see(*question, "What you typed in the form has not been saved");
            press(key);
            await([&] { return question.isNull(); }, "the question to close");
            QVERIFY(!form.isNull() && find<QLineEdit>(*form, "debit1").text().startsWith("12"));
        }
        form->close();
        answer("Leave");
        await([&] { return form.isNull(); }, "the form to close");
    }

    void asksBeforeTheWindowGoes() {
        Seat desk(at_.server.url(), "clerk");
        const QPointer<gui::Window> window(&*desk);
        QDialog& form = newVoucher(desk);
        fill(form, "memo", "Half done");
        for (const char* action : {"Quit", "Sign out", "简体中文"}) {
            trigger(desk, action);
            answer("Stay");
            QVERIFY2(!window.isNull() && window->isVisible() && form.isVisible(), action);
        }
        window->close();
        click(dialog("Leave without finishing?"), "Leave");
        QVERIFY(!window->isVisible());
    }

    void asksBeforeAnEndedSessionTakesTheFormWithIt() {
        Seat desk(at_.server.url(), "clerk");
        fill(newVoucher(desk), "memo", "Half done");
        endSessionsOfClerk();
        trigger(desk, "Refresh");
        QDialog& again = dialog("Your session has ended");
        press(Qt::Key_Escape);
        answer("Stay");
        click(again, "Cancel");
        answer("Leave");
        dialog("Sign in to Counterfoil");
    }

    void keepsAFormThroughAChangeOfRole() {
        at_.addUser("riser", "clerk");
        Seat desk(at_.server.url(), "riser");
        const QPointer<QDialog> form(&newVoucher(desk));
        fill(*form, "memo", "Half done");
        await([&] { return !desk->api().busy(); }, "the answers");
        at_.book.must({"user", "set", "riser", "--role", "approver"});
        trigger(desk, "Refresh");
        await([&] { return desk->session().role == "approver"; }, "the new role");
        QVERIFY(!form.isNull() && form->parent() == &*desk);

        click(*form, "Cancel");
        answer("Leave");
        trigger(desk, "Refresh");
        await([&] { return textIn(*desk).contains("riser (Approver)"); }, "a window for the new role");
    }

    void staysInDoubtWhenSendingAgainIsTurnedAway() {
        Wire wire(at_.server.port());
        Seat desk(wire.url(), "clerk");
        QDialog& form = adjustmentInDoubt(desk, wire, "doubted");
        const auto sendAgain = [&form] {
            click(form, "Send again");
            await([&] { return find<QPushButton>(form, "submit").isEnabled(); }, "the answer");
        };
        wire.state = Wire::State::Overloaded;
        sendAgain();
        QVERIFY(isInDoubt(form));

        endSessionsOfClerk();
        wire.state = Wire::State::Sound;
        sendAgain();
        QDialog& again = dialog("Your session has ended");
        fill(again, "password", staffPassword.c_str());
        submit(again);
        QVERIFY(isInDoubt(form));

        at_.book.must({"user", "set", "clerk", "--role", "viewer"});
        sendAgain();
        QVERIFY(isInDoubt(form));
        at_.book.must({"user", "set", "clerk", "--role", "clerk"});
        submit(form);
        QCOMPARE(shop_.onHand("doubted"), 15);
    }

    void showsWhatWasDoneToOneWhoLeavesInDoubt() {
        Wire wire(at_.server.port());
        Seat desk(wire.url(), "clerk");
        QDialog& form = adjustmentInDoubt(desk, wire, "left");
        wire.state = Wire::State::Sound;
        click(form, "Cancel");
        answer("Leave");
        QCOMPARE(cell(list(*desk, "stock", 1), 0, "on_hand"), "15");
    }
};

COUNTERFOIL_SUITE(LeavingTest)

} // namespace counterfoil::test

#include "leaving_test.moc"
