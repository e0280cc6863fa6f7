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
        return clerk_.approvedBy(approver_, "/channels/" + checkout_->name + "/settle",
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
        return clerk_.agreed(approver_, exception + "/credit",
                             {{"merchant", shop_->merchantCode()}, {"account", "balance"}});
    }

    json::object reconcile(const std::string& bill) {
        writeFile(book_.scratch("bill.csv"), bill + '\n');
        return book_.run({"reconcile", book_.scratch("bill.csv"), "--channel", checkout_->name, "--json"}).json();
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

        QCOMPARE(settle(90).text("/kind"), "settlement");
        QCOMPARE(settle(90).code(), "wrong_state");
        QCOMPARE(unsettled(), 910);
    }

    void aPayoutWaitsAgainOnceItsResultIsReversed() {
        const std::string payout = "/payouts/" + seqOf(shop_->mustPost(payoutOf("P", 600)));
        const std::int64_t bank = platformBalance(book_, "bank");
        QCOMPARE(reverse(clerk_.agreed(approver_, payout + "/confirm")), "reversed");
        QCOMPARE(stateOf(*shop_, "P"), "requested");
        QCOMPARE(platformBalance(book_, "bank"), bank);

        const Answer failed = clerk_.agreed(approver_, payout + "/fail", {{"memo", "no such account"}});
        shop_->mustPost(transferOf("T", "funding", "balance", 5000));
        const std::string other = "/payouts/" + seqOf(shop_->mustPost(payoutOf("P2", 500)));
        QCOMPARE(reverse(failed), "insufficient_funds");
        clerk_.agreed(approver_, other + "/fail", {{"memo", "asked twice"}});
        QCOMPARE(reverse(failed), "reversed");

        QCOMPARE(clerk_.agreed(approver_, payout + "/confirm").text("/order_no"), "payout_paid/P/2");
        QCOMPARE(clerk_.submit(payout + "/confirm").code(), "wrong_state");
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
        QCOMPARE(clerk_.agreed(approver_, exception + "/refund").number("/amount"), 70);
        QCOMPARE(platformBalance(book_, "suspense"), 0);
    }

    void butNotOnceTheMoneyHasLeft() {
        const Answer credited = credit(strayPayment(70));
        shop_->mustPost(transferOf("T", "funding", "balance", 5000));
        const Answer payout = shop_->mustPost(payoutOf("P", 1001));
        QCOMPARE(reverse(credited), "insufficient_funds");
        clerk_.agreed(approver_, "/payouts/" + seqOf(payout) + "/confirm");
    }

    void aDismissedExceptionOpensAgain() {
        const json::object refund = shop_->mustPost(refundOf("R", "O", 100)).json();
        checkout_->report("refund.failed", refund);
        const std::string number = stringOf(refund.at("out_refund_no"));
        const std::string dismiss = "/exceptions/" + exceptionSeq(book_, number) + "/dismiss";
        QCOMPARE(reverse(clerk_.agreed(approver_, dismiss, {{"memo", "the wrong row"}})), "reversed");
        QCOMPARE(exceptionsAbout(book_, number), "refund_failed open");

        const Answer overtaken = clerk_.agreed(approver_, dismiss, {{"memo", "told the merchant"}});
        QVERIFY(reversible(overtaken));
        checkout_->report("refund.succeeded", refund);
        QVERIFY(!reversible(overtaken));
        QCOMPARE(reverse(overtaken), "wrong_state");
    }

    void aRefundsResultIsReversedOnlyIfStaffEnteredIt() {
        book_.must({"merchant", "set", shop_->merchantCode(), "--fee-bps", "1000"});
        checkout_->pay(shop_->mustPost(orderOf("O2", 500)), "U" + shop_->merchantCode());
        const Answer refund = shop_->mustPost(refundOf("R", "O2", 500));
        const std::string path = "/refunds/" + seqOf(refund);
        const std::int64_t payable = platformBalance(book_, "refunds_payable");
        for (const char* result : {"/confirm", "/fail", "/confirm"}) {
            const Answer entered = clerk_.agreed(approver_, path + result, {{"reason", "by telephone"}});
            QVERIFY(reversible(entered));
            QCOMPARE(reverse(entered), "reversed");
            QCOMPARE(stateOf(*shop_, "R"), "pending");
            QCOMPARE(figuresOf(*shop_, "O2"), "paid 500 500");
            QCOMPARE(exceptionsAbout(book_, refund.text("/out_refund_no")), "result_reversed open");
            QCOMPARE(shop_->balanceOf("balance"), 1000);
            QCOMPARE(platformBalance(book_, "refunds_payable"), payable);
        }
        // The provider's own word is no replay of what was reversed, and counts once.
        for (int repeats = 0; repeats < 2; ++repeats) {
            checkout_->report("refund.failed", refund.json());
            QCOMPARE(shop_->balanceOf("balance"), 1450);
        }
        const Answer reported{.body = json::serialize(vouchersOf(*shop_, "refund_failed").back())};
        QVERIFY(!reversible(reported));
        QCOMPARE(reverse(reported), "unknown_ref");
        QCOMPARE(shop_->mustPost(refundOf("R2", "O2", 500)).number("/fee_returned"), 50);
    }

    void theStatementShowsAReversedResultWhereItShowedTheResult() {
        const std::string payout = "/payouts/" + seqOf(shop_->mustPost(payoutOf("P", 600)));
        const std::string refund = "/refunds/" + seqOf(shop_->mustPost(refundOf("R", "O", 300)));
        QCOMPARE(reverse(clerk_.agreed(approver_, payout + "/fail", {{"memo", "no such account"}})), "reversed");
        QCOMPARE(reverse(clerk_.agreed(approver_, refund + "/fail", {{"reason", "by telephone"}})), "reversed");
        for (int summarised = 0; summarised < 2; ++summarised) {
            std::map<std::string, std::int64_t> sums{{"payouts", 600}, {"refunds", 300}, {"other", 0}};
            for (const json::object& day : book_.report("merchant-statement", {"--merchant", shop_->merchantCode()})) {
                for (auto& [heading, sum] : sums) {
                    sum += day.at(heading).as_int64();
                }
            }
            for (const auto& [heading, sum] : sums) {
                QVERIFY2(sum == 0, heading.c_str());
            }
            book_.must({"summarise"});
        }
    }

    void aBillDoesNotMatchAResultThatWasReversed() {
        const Answer refund = shop_->mustPost(refundOf("R", "O", 500));
        const Answer entered =
            clerk_.agreed(approver_, "/refunds/" + seqOf(refund) + "/confirm", {{"reason", "by telephone"}});
        QCOMPARE(reverse(entered), "reversed");
        const json::object bill =
            reconcile("trade_no,out_refund_no,type,amount,time\nT" + shop_->merchantCode() + ',' +
                      refund.text("/out_refund_no") + ",refund,5.00," + entered.text("/posted_at"));
        QCOMPARE(bill.at("matched"), 0);
        QCOMPARE(bill.at("missing_in_book"), 1);
    }

    void reversedFeesAreNotTakenBackAgainWithTheirBill() {
        reconcile("trade_no,amount,time,fee\nT" + shop_->merchantCode() + ",10.00,2024-01-10T12:00:00Z,0.06");
        QCOMPARE(unsettled(), 994);
        const json::object fees = clerk_.rows("vouchers?kind=channel_fees&descending=true").at(0);
        QCOMPARE(reverse({.body = json::serialize(fees)}), "reversed");
        QCOMPARE(unsettled(), 1000);
        const json::value bill = book_.report("bills", {"--channel", checkout_->name}).at(0).at("id");
        book_.must({"bill", "withdraw", json::serialize(bill), "--note", "of another month"});
        QCOMPARE(unsettled(), 1000);
    }

    void theOperatorReversesWithNoSecondPerson() {
        const Arguments command{"reverse", seqOf(settle(900)), "--memo", "the wrong channel"};
        QCOMPARE(book_.must(command).out, book_.must(command).out);
        QCOMPARE(unsettled(), 1000);
        QVERIFY(book_.run({"reverse", "O", "--merchant", shop_->merchantCode(), "--memo", "no"})
                    .failedWith("not one that can be reversed"));
    }

    void cleanupTestCase() { book_.must({"verify"}); }
};

COUNTERFOIL_SUITE(StaffReversalsTest)

} // namespace counterfoil::test

#include "staff_reversals_test.moc"
