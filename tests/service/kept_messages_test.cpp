#include "tests/providers/payments.h"
#include "tests/runner/suite.h"
#include "tests/support/staff.h"

namespace counterfoil::test {

/// The Messages that are kept beside the chain's English.
class KeptMessagesTest : public QObject {
    Q_OBJECT

    TestBook book_;
    TestServer server_{book_};
    Checkout checkout_{book_, server_};
    TestStaff viewer_{book_, server_, "viewer"};

    /// Whether a page of the report has a message with this id.
    bool hasMessage(const std::string& report, const std::string& id) {
        const Answer page = viewer_.get("/reports/" + report);
        return page.body.find(json::serialize(json::value("id")) + ':' + json::serialize(json::value(id))) !=
               std::string::npos;
    }

private slots:
    void anExceptionKeepsItsMessageOnlyWhileThatSaysTheSame() {
        TestMerchant shop(book_, server_);
        const Answer order = shop.mustPost(orderOf("O", 100));
        shop.mustPost(json::object{{"order_no", "X"}, {"kind", "close"}, {"ref", "O"}});
        // Its refund follows at once, and stores the exception a second time from the bytes of the first.
        QCOMPARE(checkout_.pay(order, "T").status, 200);
        const std::string english = "The order had been closed.";
        QVERIFY(hasMessage("exceptions", english));

        book_.sql().execute(store::Sql("UPDATE voucher_messages SET message = ? WHERE part = 'exception'",
                                       Message::of("The order's account cannot hold any more.").stored()));
        QVERIFY(!hasMessage("exceptions", english));
        QCOMPARE(columnOf(viewer_.rows("exceptions"), "detail"), english);
        book_.must({"verify"});
    }

    void onlyThePlatformsMemosHaveMessages() {
        TestMerchant shop(book_, server_, {"--fee-bps", "60"});
        QVERIFY(hasMessage("vouchers?kind=setting", "%1 of %2 set to %3"));

        json::object order = orderOf("M", 100);
        order["memo"] = viewer_.rows("vouchers?kind=setting").back().at("memo");
        shop.mustPost(order);
        QVERIFY(!hasMessage("vouchers?kind=order", "%1 of %2 set to %3"));
    }
};

COUNTERFOIL_SUITE(KeptMessagesTest)

} // namespace counterfoil::test

#include "kept_messages_test.moc"
