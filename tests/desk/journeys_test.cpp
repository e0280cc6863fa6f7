#include "tests/desk/workplace.h"
#include "tests/providers/payments.h"
#include "tests/runner/suite.h"

#include <QApplication>
#include <QPlainTextEdit>
#include <QTabWidget>

namespace counterfoil::test {

/// What staff do with vouchers, stock and drafts, from the first key to the book.
class JourneysTest : public QObject {
    Q_OBJECT

    Workplace at_{{"clerk", "approver", "viewer"}};
    TestMerchant shop_{at_.book, at_.server};
    const QString code_ = QString::fromStdString(shop_.merchantCode());

    static void search(const QString& number) {
        press(Qt::CTRL | Qt::Key_K);
        type(number);
        press(Qt::Key_Return);
    }

    QDialog& adjustmentOf(Seat& desk, const std::string& sku, const QString& change) {
        desk->go({"stock", {{"search", sku}}});
        list(*desk, "stock", 1);
        click(*desk, "Adjust stock");
        QDialog& form = dialog("Adjust stock");
        fill(form, "change", change);
        fill(form, "memo", "Counted on the shelf");
        return form;
    }

private slots:
    void answersWasItChargedTwiceFromTheSearchBox() {
        shop_.openAccount("alice", 10'000);
        const json::object sale = transferOf("N-1001", "alice", "balance", 1200);
        for (int sent = 0; sent < 4; ++sent) {
            shop_.mustPost(sale);
        }
        shop_.mustPost(transferOf("N-10017", "alice", "balance", 100));
        Seat desk(at_.server.url(), "viewer");
        see(*desk, "36.00 CNY");

        search("Ｎ-1001");
        see(*desk, "Posted once. Repeats stopped: 3. They moved no money and no stock.");
        gui::TableView& entries = list(*desk, "entries", 2);
        QCOMPARE(cell(entries, 0, "account") + ' ' + cell(entries, 0, "debit"), "alice 12.00");
        QCOMPARE(cell(entries, 0, "balance_after"), "Cr 88.00");
        QVERIFY(buttonIn(*desk, "Reverse") == nullptr);

        click(*desk, "Its attempts");
        gui::TableView& attempts = list(*desk, "attempts", 1);
        QCOMPARE(cell(attempts, 0, "outcome") + ' ' + cell(attempts, 0, "count"), "Replay 3");
        QCOMPARE(cell(attempts, 0, "caller").contains("127.0.0.1"), true);

        press(Qt::ALT | Qt::Key_Left);
        QCOMPARE(list(*desk, "vouchers", 2).current()->text("order_no"), "N-1001");
    }

    void findsANumberThatWasOnlyEverRefused() {
        shop_.openAccount("penniless");
        QCOMPARE(shop_.postVoucher(transferOf("R-7", "penniless", "balance", 5)).status, 422);
        Seat desk(at_.server.url(), "viewer");
        search("R-7");
        see(*desk, "Nothing matches");
        click(*desk, "Look for this number among refused requests");
        see(*desk, "An account does not have enough money.");
    }

    void marksWhereAConflictDiffers() {
        shop_.openAccount("carol", 10'000);
        shop_.mustPost(with(transferOf("C-1", "carol", "balance", 700), {{"memo", "tea"}}));
        QCOMPARE(shop_.postVoucher(with(transferOf("C-1", "carol", "balance", 900), {{"memo", "tea"}})).status, 409);
        Seat desk(at_.server.url(), "viewer");
        desk->go({"attempts", {{"order_no", "C-1"}}});
        const auto marked = [&](const QString& side) {
            return find<QPlainTextEdit>(*desk, side).toPlainText().split('\n').filter("≠").join("").simplified();
        };
        QCOMPARE(marked("original"), "≠ debit: 700≠ credit: 700");
        QCOMPARE(marked("attempt"), "≠ debit: 900≠ credit: 900");
    }

    void correctsAWrongVoucherWithASecondPersonsApproval() {
        shop_.openAccount("bob", 50'000);
        shop_.mustPost(transferOf("W-1", "bob", "balance", 45'000));
        {
            Seat maker(at_.server.url(), "approver");
            search("W-1");
            click(*maker, "Reverse");
            QDialog& form = dialog("Reverse a voucher");
            fill(form, "memo", "450.00 was keyed for 45.00");
            submit(form);
            see(*maker, "You made this draft, so someone else must approve it.");
            QVERIFY(!buttonIn(*maker, "Approve and post")->isEnabled());
            QCOMPARE(shop_.balanceOf("bob"), 5000);
        }
        at_.addUser("second", "approver");
        Seat checker(at_.server.url(), "second");
        click(*checker, "Proposals to approve: 1");
        QCOMPARE(cell(list(*checker, "entries", 2), 0, "debit"), "450.00");
        click(*checker, "Approve");
        submit(dialog("Approve"));
        see(*checker, "Approved and carried out.");
        checker->go({"drafts", {{"state", "posted"}}});
        click(*checker, "Open the voucher");
        see(*checker, "Approved by | second");
        QCOMPARE(shop_.balanceOf("bob"), 50'000);

        click(*checker, "Original: Transfer  W-1");
        see(*checker, "It has since been reversed.");
    }

    void entersAndApprovesAManualVoucherByKeyboardAlone() {
        shop_.openAccount("dora");
        {
            Seat clerk(at_.server.url(), "clerk");
            press(Qt::CTRL | Qt::Key_4);
            press(Qt::CTRL | Qt::Key_N);
            QDialog& form = dialog("New manual voucher");
            const auto enter = [](const QString& text, Qt::Key then) {
                type(text);
                press(then);
            };
            enter(code_, Qt::Key_Tab);
            press(Qt::Key_Tab);
            press(Qt::Key_Tab);
            enter("Goodwill", Qt::Key_Tab);
            enter("For the late delivery", Qt::Key_Return);
            press(Qt::Key_Down);
            press(Qt::Key_Return);
            type("ban");
            await([] { return QApplication::activePopupWidget() != nullptr; }, "the suggested accounts");
            enter("k", Qt::Key_Return);
            enter("1,234.50", Qt::Key_Return);
            see(form, "Debits exceed credits by 1,234.50");
            press(Qt::Key_Return);
            press(Qt::Key_Return);
            press(Qt::Key_Return);
            enter("dora", Qt::Key_Return);
            press(Qt::Key_Return);
            enter("１２００。５", Qt::Key_Return);
            see(form, "Debits exceed credits by 34.00");
            QCOMPARE(find<QLineEdit>(form, "credit2").text(), "1,200.50");

            press(Qt::CTRL | Qt::Key_Return);
            see(form, "A voucher needs debits and credits that are equal.");
            fill(form, "account3", "balance");
            press(Qt::Key_Return);
            type("=");
            see(form, "Balanced");
            QCOMPARE(find<QLineEdit>(form, "credit3").text(), "34.00");
            press(Qt::CTRL | Qt::Key_Return);
            see(*clerk, "is waiting for a second person's approval.");
            QVERIFY(buttonIn(*clerk, "Approve and post") == nullptr);
        }
        Seat approver(at_.server.url(), "approver");
        press(Qt::CTRL | Qt::Key_4);
        see(*approver, "Waiting for an approver.");
        press(Qt::Key_F2);
        dialog("Approve");
        press(Qt::Key_Return);
        see(*approver, "Approved and carried out.");
        QCOMPARE(shop_.balanceOf("dora"), 120'050);
    }

    void rejectsADraftWithAReason() {
        const std::int64_t seq = shop_.mustPost(transferOf("J-1", "funding", "balance", 5)).number("/seq");
        TestStaff(at_.server, "clerk").must("/drafts", {{"reverse", seq}, {"memo", "A mistake?"}});
        Seat desk(at_.server.url(), "approver");
        desk->go({"drafts"});
        click(*desk, "Reject");
        QDialog& form = dialog("Reject");
        fill(form, "reason", "It was right");
        submit(form);
        see(*desk, "Rejected by approver: It was right");
    }

    void deliversAWebhookAgain() {
        const Endpoint endpoint;
        at_.book.must({"webhook", "set", shop_.merchantCode(), endpoint.url(), "--allow-private"});
        Checkout(at_.book, at_.server).pay(shop_.mustPost(orderOf("O-1", 100)), "T-1");
        await([&] { return !at_.book.report("deliveries", {"--state", "done"}).empty(); }, "the first delivery");
        Seat desk(at_.server.url(), "clerk");
        desk->go({"deliveries"});
        QCOMPARE(cell(list(*desk, "delivery-log", 1), 0, "state"), "Done");
        click(*desk, "Deliver again");
        submit(dialog("Deliver again"));
        await([&] { return endpoint.received().size() == 2; }, "the second delivery");
    }

    void postsOnceOnADoubleClick() {
        shop_.addItem("clicked", 10);
        Wire wire(at_.server.port());
        Seat desk(wire.url(), "clerk");
        auto& button = find<QPushButton>(adjustmentOf(desk, "clicked", "-3"), "submit");
        const int before = wire.formsCarried();
        QTest::mouseClick(&button, Qt::LeftButton);
        QVERIFY(!button.isEnabled());
        QTest::mouseDClick(&button, Qt::LeftButton);
        press(Qt::CTRL | Qt::Key_Return);
        see(*desk, "The stock is adjusted.");
        QCOMPARE(wire.formsCarried() - before, 1);
        QCOMPARE(shop_.onHand("clicked"), 7);
        await([&] { return cell(list(*desk, "stock", 1), 0, "on_hand") == "7"; }, "the new stock");
    }

    void postsOnceWhenTheAnswerIsLost() {
        shop_.addItem("lost", 10);
        Wire wire(at_.server.port());
        Seat desk(wire.url(), "clerk");
        QDialog& form = adjustmentOf(desk, "lost", "5");
        wire.state = Wire::State::LosingAnswers;
        click(form, "Adjust stock");
        see(form, "may or may not have been done");
        QCOMPARE(shop_.onHand("lost"), 15);
        QVERIFY(!find<QLineEdit>(form, "change").isEnabled());

        press(Qt::Key_Escape);
        see(form, "look at the list before you enter it again");
        click(form, "Stay");
        wire.state = Wire::State::Sound;
        submit(form);
        QCOMPARE(shop_.onHand("lost"), 15);
    }

    void showsWhatMovedAndKeepsWhatWasTyped() {
        shop_.addItem("raced", 10);
        Seat desk(at_.server.url(), "clerk");
        QDialog& form = adjustmentOf(desk, "raced", "-2");
        shop_.mustPost(stockVoucher("D-meanwhile", "deduct", {{"raced", 4}}));
        click(form, "Adjust stock");

        see(form, "On hand | 10  →  6");
        gui::TableView& moved = list(form, "moved", 1);
        QCOMPARE(cell(moved, 0, "order_no") + ' ' + cell(moved, 0, "on_hand_change"), "D-meanwhile -4");
        QCOMPARE(find<QLineEdit>(form, "change").text(), "-2");
        QCOMPARE(find<QLineEdit>(form, "memo").text(), "Counted on the shelf");
        QCOMPARE(shop_.onHand("raced"), 6);
        submit(form);
        QCOMPARE(shop_.onHand("raced"), 4);

        gui::TableView& movements = list(*desk, "stock-movements", 3);
        QCOMPARE(cell(movements, 0, "version_before") + ' ' + cell(movements, 0, "version_after"), "3 4");
        QCOMPARE(shop_.postVoucher(stockVoucher("D-greedy", "deduct", {{"raced", 99}})).status, 422);
        find<QTabWidget>(*desk, {}).setCurrentIndex(1);
        await(
            [&] {
                gui::TableView& lost = find<gui::TableView>(*desk, "attempts-of-item");
                return lost.rows().rowCount() > 0 && cell(lost, 0, "code") == "Not enough stock";
            },
            "the request that lost");
    }

    void showsMerchantsTextAsText() {
        const QString markup = "<b>bold</b> <img src=x> &amp;";
        shop_.openAccount("eve", 100);
        shop_.mustPost(with(transferOf("X-1", "eve", "balance", 1), {{"memo", markup.toStdString() + "\n\u202e21"}}));
        Seat desk(at_.server.url(), "clerk");
        search("X-1");
        gui::TableView& vouchers = list(*desk, "vouchers", 1);
        QCOMPARE(cell(vouchers, 0, "memo"), markup + " \ufffd21");
        see(*desk, markup);

        QStringList tips;
        for (int column = 0; column < vouchers.rows().columnCount(); ++column) {
            tips << vouchers.rows().index(0, column).data(Qt::ToolTipRole).toString();
        }
        for (const QLabel* label : desk->findChildren<QLabel*>()) {
            QCOMPARE(label->textFormat(), Qt::PlainText);
            tips << label->toolTip();
        }
        QCOMPARE(tips.filter("bold").size(), 2);
        for (const QString& tip : tips.filter("bold")) {
            QTextDocument rendered;
            rendered.setHtml(tip);
            QVERIFY2(rendered.toPlainText().startsWith(markup), qPrintable(tip));
        }
    }
};

COUNTERFOIL_SUITE(JourneysTest)

} // namespace counterfoil::test

#include "journeys_test.moc"
