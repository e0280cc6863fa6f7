#include "tests/providers/payments.h"
#include "tests/runner/suite.h"
#include "tests/support/staff.h"

namespace counterfoil::test {

/// The messages that staff get beside the English, and that merchants do not.
class StaffMessagesTest : public QObject {
    Q_OBJECT

    TestBook book_;
    TestServer server_{book_};
    Checkout checkout_{book_, server_};
    TestMerchant shop_{book_, server_};
    TestStaff approver_{book_, server_, "approver"};
    TestStaff admin_{book_, server_, "admin"};

    Answer newestOf(const std::string& kind) {
        return admin_.get("/vouchers/" + json::serialize(admin_.rows("vouchers?kind=" + kind).back().at("seq")));
    }

private slots:
    void aProblemHasItsMessageWhereverItArose() {
        QCOMPARE(admin_.get("/nowhere").text("/detail_message/id"), "There is nothing at this path.");
        QCOMPARE(signInAs(server_, "nobody").text("/detail_message/id"), "The name or the password is wrong.");
        QCOMPARE(admin_.submit("/drafts").text("/detail_message/id"), "Your role does not allow this.");

        const Answer inTheWriter = admin_.submit("/users/li/disable");
        QCOMPARE(inTheWriter.text("/detail"), R"(There is no user "li".)");
        QCOMPARE(inTheWriter.text("/detail_message/id"), "There is no user %1.");
        QCOMPARE(inTheWriter.text("/detail_message/args/0"), R"("li")");

        const Answer tooLarge = admin_.submit("/users", json::object{{"user", std::string(130 * 1024, 'x')}});
        QCOMPARE(tooLarge.text("/detail_message/id"), "The request's body is larger than %1 bytes.");
    }

    void aMerchantsRefusalHasItsMessageOnlyForStaff() {
        const Answer refused = shop_.post("/v1/vouchers", transferOf("poor", "balance", "funding", 5));
        QCOMPARE(refused.code(), "insufficient_funds");
        QVERIFY(!refused.at("").as_object().contains("detail_message"));

        const Answer attempt =
            admin_.get("/attempts/" + json::serialize(admin_.rows("attempts?order_no=poor").at(0).at("id")));
        QCOMPARE(attempt.text("/detail"), refused.text("/detail"));
        QVERIFY(attempt.text("/detail_message/id").find("%1") != std::string::npos);
    }

    void aSettingKeepsItsEnglishOnTheChain() {
        approver_.must("/freeze", {{"merchant", shop_.merchantCode()}, {"account", "funding"}, {"frozen", true}});
        const Answer frozen = newestOf("setting");
        QCOMPARE(frozen.text("/memo"), "frozen of " + shop_.merchantCode() + "/funding set to true");
        QCOMPARE(frozen.text("/memo_message/args/2/word"), "yes");

        const TestStaff forgetful(book_, server_, "viewer");
        admin_.agreed(approver_, "/users/viewer/password");
        QCOMPARE(newestOf("setting").text("/memo"), R"(password of viewer set to "reset")");
    }

    void theNoteOfWhoEnteredAVoucherIsAMessage() {
        QCOMPARE(checkout_.pay(shop_.mustPost(orderOf("sale", 1000)), "T").status, 200);
        QVERIFY(!newestOf("payment").at("").as_object().contains("evidence_message"));

        TestStaff(book_, server_, "clerk")
            .agreed(approver_, "/channels/" + checkout_.name + "/settle", {{"amount", 10}, {"reference", "B1"}});
        const Answer settlement = newestOf("settlement");
        QCOMPARE(settlement.text("/evidence"), "Entered by clerk, approved by approver.");
        QCOMPARE(settlement.text("/evidence_message/id"), "Entered by %1, approved by %2.");
    }

    void theLogIsSearchedInEnglish() {
        const Answer task = admin_.must("/exports", {{"report", "users"}, {"format", "csv"}, {"language", "zh_CN"}});
        const Answer page = admin_.get("/reports/staff-log?search=task%20" + std::to_string(task.number("/id")));
        QCOMPARE(page.text("/messages/0/2/id"), "task %1");

        const json::object unknown{{"report", "users"}, {"format", "csv"}, {"language", "fr"}};
        QCOMPARE(admin_.submit("/exports", unknown).code(), "invalid_request");
    }
};

COUNTERFOIL_SUITE(StaffMessagesTest)

} // namespace counterfoil::test

#include "staff_messages_test.moc"
