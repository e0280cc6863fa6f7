#include "tests/providers/payments.h"
#include "tests/runner/suite.h"
#include "tests/support/staff.h"

namespace counterfoil::test {

/// Staff undo what they posted about payments, and the book is as if they had not.
class StaffReversalsTest : public QObject {
    Q_OBJECT

    TestBook book_{{"--start", "2024-01-01"}};
    TestServer server_{book_};
    TestStaff clerk_{book_, server_, "clerk"};
    TestStaff approver_{book_, server_, "approver"};
    std::optional<Checkout> checkout_;
    std::optional<TestMerchant> shop_;

    static std::string seqOf(const Answer& voucher) { return std::to_string(voucher.number("/seq")); }
    bool reversible(const Answer& voucher) {
        return clerk_.get("/vouchers/" + seqOf(voucher)).at("/reversible") == true;
    }

    /// "reversed", or the refusal's code.
    std::string reverse(const Answer& voucher) {
        const Answer draft =
            clerk_.submit("/drafts", json::object{{"reverse", voucher.number("/seq")}, {"memo", "a mistake"}});
        if (!draft.code().empty()) {
            return draft.code();
        }
        approver_.must("/drafts/" + std::to_string(draft.number("/id")) + "/approve");
        return clerk_.get("/vouchers/" + seqOf(voucher)).text("/standing/state");
    }

    Answer settle(std::int64_t amount, const json::object& more = {}) {
        return approver_.submit("/channels/" + checkout_->name + "/settle",
                                with({{"amount", amount}, {"reference", "B1"}}, more));
    }
    std::int64_t unsettled() { return -platformBalance(book_, "clearing:" + checkout_->name); }

    /// A payment for no order. Returns the path of its exception.
    std::string strayPayment(std::int64_t amount) {
        const std::string number = "stray-" + shop_->merchantCode();
        checkout_->report("payment.succeeded", shop_->get("/v1/vouchers/O").json(),
                          {{"trade_no", number}, {"out_trade_no", number}, {"amount", amount}});
        return "/exceptions/" + exceptionSeq(book_, number);
    }
    std::string stateOfStray() { return exceptionsAbout(book_, "stray-" + shop_->merchantCode()); }
    Answer credit(const std::string& exception) {
        return approver_.must(exception + "/credit", {{"merchant", shop_->merchantCode()}, {"account", "balance"}});
    }

private slots:
    void init() {
        checkout_.emplace(book_, server_);
        shop_.emplace(book_, server_);
        const json::object order = shop_->mustPost(orderOf("O", 1000, {{"date", "2024-01-10"}})).json();
        checkout_->report("payment.succeeded", order,
                          {{"trade_no", "T" + shop_->merchantCode()}, {"time", "2024-01-10T12:00:00Z"}});
    }

    void noMoreIsSettledThanIsUnsettled() {
        const Answer tenfold = settle(10'000);
        QCOMPARE(tenfold.code(), "insufficient_funds");
        QCOMPARE(tenfold.number("/available"), 1000);
        QCOMPARE(settle(1000, {{"date", "2024-01-09"}}).text("/date"), "2024-01-09");
        QCOMPARE(unsettled(), 1000);
        QCOMPARE(settle(1000, {{"date", "2024-01-11"}}).text("/kind"), "settlement");
        QCOMPARE(settle(1, {{"date", "2024-01-10"}, {"reference", "B2"}}).code(), "insufficient_funds");
        QCOMPARE(unsettled(), 0);
    }

    void aSettlementIsReversedAndRecordedAgain() {
        const Answer wrong = settle(900);
        QVERIFY(reversible(wrong));
        QCOMPARE(reverse(wrong), "reversed");
        QCOMPARE(unsettled(), 1000);
        QVERIFY(!reversible(wrong));
        QCOMPARE(reverse(wrong), "already_reversed");

        const Answer right = settle(90);
        QCOMPARE(settle(90).number("/seq"), right.number("/seq"));
        QCOMPARE(unsettled(), 910);
    }

    void aPayoutWaitsAgainOnceItsResultIsReversed() {
        const std::string payout = "/payouts/" + seqOf(shop_->mustPost(payoutOf("P", 600)));
        const std::int64_t bank = platformBalance(book_, "bank");
        QCOMPARE(reverse(approver_.must(payout + "/confirm")), "reversed");
        QCOMPARE(stateOf(*shop_, "P"), "requested");
        QCOMPARE(platformBalance(book_, "bank"), bank);

        const Answer failed = approver_.must(payout + "/fail", {{"memo", "no such account"}});
        shop_->mustPost(transferOf("T", "funding", "balance", 5000));
        const std::string other = "/payouts/" + seqOf(shop_->mustPost(payoutOf("P2", 500)));
        QCOMPARE(reverse(failed), "insufficient_funds");
        approver_.must(other + "/fail", {{"memo", "asked twice"}});
        QCOMPARE(reverse(failed), "reversed");

        QCOMPARE(approver_.must(payout + "/confirm").text("/order_no"), "payout_paid/P/2");
        QCOMPARE(approver_.must(payout + "/confirm").text("/order_no"), "payout_paid/P/2");
        QCOMPARE(stateOf(*shop_, "P"), "paid_out");
        QCOMPARE(shop_->balanceOf("balance"), 5400);
        QCOMPARE(platformBalance(book_, "bank"), bank + 600);
        QCOMPARE(platformBalance(book_, "payouts_payable"), 0);
    }

    void aCreditGoesBackToSuspenseEvenFromAFrozenMerchant() {
        const std::string exception = strayPayment(70);
        const Answer credited = credit(exception);
        book_.must({"merchant", "freeze", shop_->merchantCode()});
        QCOMPARE(reverse(credited), "reversed");
        QCOMPARE(stateOfStray(), "unknown_order open");
        QCOMPARE(shop_->balanceOf("balance"), 1000);
        QCOMPARE(approver_.must(exception + "/refund").number("/amount"), 70);
        QCOMPARE(platformBalance(book_, "suspense"), 0);
    }

    void butNotOnceTheMoneyHasLeft() {
        const Answer credited = credit(strayPayment(70));
        shop_->mustPost(transferOf("T", "funding", "balance", 5000));
        const Answer payout = shop_->mustPost(payoutOf("P", 1001));
        QCOMPARE(reverse(credited), "insufficient_funds");
        approver_.must("/payouts/" + seqOf(payout) + "/confirm");
    }

    void aDismissedExceptionOpensAgain() {
        const json::object refund = shop_->mustPost(refundOf("R", "O", 100)).json();
        checkout_->report("refund.failed", refund);
        const std::string number = stringOf(refund.at("out_refund_no"));
        const std::string dismiss = "/exceptions/" + exceptionSeq(book_, number) + "/dismiss";
        QCOMPARE(reverse(clerk_.must(dismiss, {{"memo", "the wrong row"}})), "reversed");
        QCOMPARE(exceptionsAbout(book_, number), "refund_failed open");

        const Answer overtaken = clerk_.must(dismiss, {{"memo", "told the merchant"}});
        QVERIFY(reversible(overtaken));
        checkout_->report("refund.succeeded", refund);
        QVERIFY(!reversible(overtaken));
        QCOMPARE(reverse(overtaken), "wrong_state");
    }

    void cleanupTestCase() { book_.must({"verify"}); }
};

COUNTERFOIL_SUITE(StaffReversalsTest)

} // namespace counterfoil::test

#include "staff_reversals_test.moc"
