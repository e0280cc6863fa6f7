#include "tests/providers/payments.h"
#include "tests/runner/suite.h"
#include "tests/support/staff.h"

namespace counterfoil::test {

/// That each form reaches its operation; the operations have suites of their own.
class StaffPaymentsTest : public QObject {
    Q_OBJECT

    std::optional<TestBook> book_;
    std::optional<TestServer> server_;
    std::optional<TestStaff> clerk_;
    std::optional<TestStaff> approver_;
    std::optional<TestStaff> admin_;
    std::optional<Checkout> checkout_;
    std::optional<TestMerchant> shop_;

    static std::string about(const std::string& list, const json::value& seq) {
        return '/' + list + '/' + json::serialize(seq);
    }
    std::int64_t waiting(const std::string& what) { return clerk_->get("/overview").number("/attention/" + what); }

    /// The path of the exception that money for no order raises.
    std::string strayPayment(const std::string& tradeNo) {
        checkout_->send({{"type", "payment.succeeded"},
                         {"out_trade_no", "NOBODY"},
                         {"trade_no", tradeNo},
                         {"amount", 70},
                         {"currency", "CNY"}});
        return about("exceptions", clerk_->rows("vouchers?search=" + tradeNo).at(0).at("seq"));
    }

private slots:
    void initTestCase() {
        book_.emplace();
        server_.emplace(*book_);
        clerk_.emplace(*book_, *server_, "clerk");
        approver_.emplace(*book_, *server_, "approver");
        admin_.emplace(*book_, *server_, "admin");
        checkout_.emplace(*book_, *server_);
    }

    void init() {
        shop_.emplace(*book_, *server_);
        QCOMPARE(checkout_->pay(shop_->mustPost(orderOf("sale", 1000)), "T" + shop_->merchantCode()).status, 200);
    }

    void cleanupTestCase() { QVERIFY(book_->run({"verify"}).ok()); }

    void findsAPaymentByItsTradeNumber() {
        const auto found = clerk_->rows("vouchers?search=T" + shop_->merchantCode());
        QCOMPARE(columnOf(found, "kind"), "payment");
        const Answer payment = clerk_->get(about("vouchers", found.front().at("seq")));
        QCOMPARE(payment.text("/ref/order_no"), "sale");
        QVERIFY(payment.text("/evidence").find("payment.succeeded") != std::string::npos);
        QCOMPARE(clerk_->submit("/drafts", json::object{{"reverse", payment.at("/seq")}, {"memo", "no"}}).code(),
                 "unknown_ref");
    }

    void endsPayouts() {
        const Answer paid = shop_->mustPost(payoutOf("P1", 100));
        const Answer bounced = shop_->mustPost(payoutOf("P2", 200));
        QCOMPARE(waiting("payouts"), 2);
        clerk_->agreed(*approver_, about("payouts", paid.at("/seq")) + "/confirm");
        clerk_->agreed(*approver_, about("payouts", bounced.at("/seq")) + "/fail", {{"memo", "the account is closed"}});
        QCOMPARE(stateOf(*shop_, "P1") + ' ' + stateOf(*shop_, "P2"), "paid_out failed");
        QCOMPARE(shop_->balanceOf("balance"), 900);
        QCOMPARE(waiting("payouts"), 0);
    }

    void endsRefundsAndDismissesWhatIsLeft() {
        const std::string good = about("refunds", shop_->mustPost(refundOf("R1", "sale", 100)).at("/seq"));
        const json::value bad = shop_->mustPost(refundOf("R2", "sale", 200)).at("/seq");
        clerk_->must(good + "/retry");
        clerk_->agreed(*approver_, good + "/confirm");
        clerk_->agreed(*approver_, about("refunds", bad) + "/fail", {{"reason", "the card is gone"}});
        QCOMPARE(stateOf(*shop_, "R1") + ' ' + stateOf(*shop_, "R2"), "succeeded failed");
        QCOMPARE(waiting("exceptions"), 1);
        clerk_->agreed(*approver_,
                       about("exceptions", clerk_->rows("exceptions?state=open").at(0).at("seq")) + "/dismiss",
                       {{"memo", "told the shop"}});
        QCOMPARE(waiting("exceptions"), 0);
    }

    void clearsSuspense() {
        const std::string kept = strayPayment("STRAY1");
        const std::string returned = strayPayment("STRAY2");
        clerk_->agreed(*approver_, kept + "/credit",
                       {{"merchant", shop_->merchantCode()}, {"account", "balance"}, {"memo", "theirs"}});
        QCOMPARE(clerk_->agreed(*approver_, returned + "/refund").text("/kind"), "refund");
        QCOMPARE(shop_->balanceOf("balance"), 1070);
        QCOMPARE(platformBalance(*book_, "suspense"), 0);
    }

    void addsAndSettlesAChannel() {
        const std::string secret =
            admin_->agreed(*approver_, "/channels", {{"channel", "till"}, {"type", "generic"}}).text("/secret");
        QVERIFY(secret.starts_with("whsec_"));
        QVERIFY(admin_->agreed(*approver_, "/channels/till", {{"new_secret", true}}).text("/secret") != secret);
        const std::int64_t before = platformBalance(*book_, "bank");
        clerk_->agreed(*approver_, "/channels/" + checkout_->name + "/settle", {{"amount", 600}, {"reference", "B1"}});
        QCOMPARE(platformBalance(*book_, "bank"), before - 600);
    }

    /// Nothing is posted while the address is set, so nothing is sent to it.
    void setsAWebhookWhileTheOutboxIsPaused() {
        admin_->must("/outbox", {{"paused", true}});
        QVERIFY(clerk_->get("/overview").at("/outbox_paused") == true);
        const std::string path = "/merchants/" + shop_->merchantCode();
        QCOMPARE(admin_->submit(path + "/webhook", json::object{{"url", "http://shop.example/hook"}}).status, 400);
        QVERIFY(admin_->agreed(*approver_, path + "/webhook", {{"url", "https://shop.example/hook"}})
                    .text("/secret")
                    .starts_with("whsec_"));
        QCOMPARE(clerk_->must(path + "/redeliver").number("/count"), 0);
        QCOMPARE(clerk_->rows("webhooks").size(), 1U);
        admin_->must(path + "/webhook", {{"url", ""}});
        QVERIFY(clerk_->rows("webhooks").empty());
        admin_->agreed(*approver_, "/outbox", {{"paused", false}});
    }

    void freezesAMerchantOrAnAccount() {
        const json::object merchant{{"merchant", shop_->merchantCode()}, {"frozen", true}, {"reason", "a court order"}};
        const std::string filter = "?merchant=" + shop_->merchantCode();
        approver_->must("/freeze", merchant);
        QCOMPARE(shop_->postVoucher(payoutOf("P", 1)).code(), "merchant_frozen");
        QCOMPARE(columnOf(clerk_->rows("merchants" + filter), "state"), "frozen");
        clerk_->agreed(*approver_, "/freeze", with(merchant, {{"frozen", false}}));
        approver_->must("/freeze", with(merchant, {{"account", "balance"}}));
        QCOMPARE(shop_->postVoucher(payoutOf("P", 1)).code(), "account_frozen");
        QCOMPARE(columnOf(clerk_->rows("accounts" + filter), "state"), "frozen,active");
    }

    void importsAFileOnceASecondPersonHasSeenIt() {
        const std::string file = "order_no,from,to,amount\nI1,funding,balance,2.50\n";
        const std::string target = "/imports?type=vouchers&file_name=day.csv&merchant=" + shop_->merchantCode();
        const std::string token = newFormToken();
        const Answer started = clerk_->submit(target, file, token);
        QCOMPARE(started.text("/state"), "held");
        QCOMPARE(waiting("imports"), 1);
        const std::string path = about("imports", started.at("/id"));
        QCOMPARE(approver_->get(path + "/file").body, file);
        approver_->must(path + "/approve");
        EVENTUALLY(clerk_->get(path).text("/state"), "done");
        QCOMPARE(shop_->balanceOf("balance"), 1250);
        QCOMPARE(clerk_->submit(target, file, token).body, started.body);

        const Answer unwanted = clerk_->submit(target, file + "I2,funding,balance,1\n");
        QCOMPARE(clerk_->must(about("imports", unwanted.at("/id")) + "/cancel").text("/state"), "cancelled");
    }
};

COUNTERFOIL_SUITE(StaffPaymentsTest)

} // namespace counterfoil::test

#include "staff_payments_test.moc"
