#include "core/store/ledger/attempts.h"
#include "tests/providers/payments.h"
#include "tests/runner/suite.h"
#include "tests/support/staff.h"

namespace counterfoil::test {

/// Lists say who dealt with a matter, why, and where its money went.
class ResolutionsTest : public QObject {
    Q_OBJECT

    TestBook book_{{"--zone", zoneInDaylight()}};
    TestServer server_{book_};
    TestMerchant shop_{book_, server_};
    Checkout checkout_{book_, server_};
    TestStaff clerk_{book_, server_, "clerk"};
    TestStaff approver_{book_, server_, "approver"};

    /// Of the one row that the number finds.
    std::string storyOf(const std::string& list, const std::string& number, const char* why = "reason") {
        const auto rows = clerk_.rows(list + "?search=" + number);
        std::string story;
        for (const char* column : {"proposed_by", "resolved_by", why, "money_went"}) {
            story.append(columnOf(rows, column)).append("|");
        }
        return story;
    }

    std::string strayPayment(const std::string& tradeNo) {
        checkout_.send({{"type", "payment.succeeded"},
                        {"out_trade_no", "NOBODY"},
                        {"trade_no", tradeNo},
                        {"amount", 70},
                        {"currency", "CNY"}});
        return exceptionSeq(book_, tradeNo);
    }

    std::string seqOfPosted(const json::object& voucher) {
        return std::to_string(shop_.mustPost(voucher).number("/seq"));
    }
    std::int64_t conflictsOnOverview() { return clerk_.get("/overview").number("/attention/conflicts"); }
    void sendAgain(std::int64_t amount) { shop_.postVoucher(transferOf("reused", "funding", "balance", amount)); }

private slots:
    void initTestCase() {
        book_.must({"merchant", "set", shop_.merchantCode(), "--name", "Tea House"});
        book_.must({"account", "set", "bank", "--title", "Main bank"});
        book_.must({"account", "set", "balance", "--merchant", shop_.merchantCode(), "--title", "Takings"});
        checkout_.pay(shop_.mustPost(orderOf("sale", 10'000)), "T1");
    }

    void payouts() {
        const std::string paid = seqOfPosted(payoutOf("P1", 100));
        QCOMPARE(storyOf("payouts", "P1"), "||||");
        book_.must({"payout", "confirm", paid, "--memo", "Run 7"});
        QCOMPARE(storyOf("payouts", "P1"), "|(operator)|Run 7|To the merchant, from Main bank|");
        book_.must({"payout", "fail", seqOfPosted(payoutOf("P2", 100)), "--memo", "Closed"});
        QCOMPARE(storyOf("payouts", "P2"), "|(operator)|Closed|Credited to Takings of Tea House|");
    }

    void refundsAndTheirExceptions() {
        checkout_.report("refund.succeeded", shop_.mustPost(refundOf("R1", "sale", 100)).json());
        QCOMPARE(storyOf("refunds", "R1"), "|||Back to the buyer|");

        const Answer failed = shop_.mustPost(refundOf("R2", "sale", 100));
        checkout_.report("refund.failed", failed.json(), {{"reason", "Card closed"}});
        QCOMPARE(storyOf("exceptions", "R2"), "||||");
        book_.must({"exception", "dismiss", exceptionSeq(book_, "R2"), "--memo", "Told the shop"});
        QCOMPARE(storyOf("exceptions", "R2"), "|(operator)|Told the shop|No money moved|");
        QCOMPARE(storyOf("refunds", "R2"), "||Card closed|Credited to Takings of Tea House|");
    }

    void moneyInSuspense() {
        book_.must({"exception", "refund", strayPayment("S1"), "--memo", "Not ours"});
        QCOMPARE(storyOf("exceptions", "S1"), "|(operator)|Not ours|Back to the buyer|");
        book_.must({"exception", "credit", strayPayment("S2"), "--to-merchant", shop_.merchantCode(), "--to-account",
                    "balance", "--memo", "Theirs"});
        QCOMPARE(storyOf("exceptions", "S2"), "|(operator)|Theirs|Credited to Takings of Tea House|");
        QCOMPARE(columnOf(clerk_.rows("exceptions?text=" + checkout_.name + "/s2"), "trade_no"), "S2");
    }

    void namesBothPeople() {
        clerk_.agreed(approver_, "/payouts/" + seqOfPosted(payoutOf("P3", 100)) + "/confirm", {{"memo", "Run 8"}});
        QCOMPARE(storyOf("payouts", "P3"), "clerk|approver|Run 8|To the merchant, from Main bank|");
        const std::string refund = seqOfPosted(refundOf("R3", "sale", 100));
        clerk_.agreed(approver_, "/refunds/" + refund + "/confirm", {{"reason", "On their statement"}});
        QCOMPARE(storyOf("refunds", "R3"), "clerk|approver|On their statement|Back to the buyer|");
    }

    void differences() {
        const Answer lost = shop_.mustPost(orderOf("lost", 820));
        const std::string time = lost.text("/posted_at");
        const std::string bill = "trade_no,out_trade_no,amount,time\nL1," + lost.text("/out_trade_no") + ",8.20," +
                                 time + "\nL2,,1.00," + time;
        clerk_.ended(clerk_.submit("/bills?file_name=a.csv&channel=" + checkout_.name, bill));
        QCOMPARE(storyOf("differences", "L1", "state"), "||open||");
        const auto pathOf = [&](const std::string& number) {
            return "/differences/" + columnOf(clerk_.rows("differences?search=" + number), "id");
        };
        clerk_.agreed(approver_, pathOf("L1") + "/book", {{"note", "Lost callback"}});
        QCOMPARE(storyOf("differences", "L1", "note"),
                 "clerk|approver|Lost callback|Credited to Takings of Tea House|");
        clerk_.agreed(approver_, pathOf("L2") + "/accept", {{"note", "Their test"}});
        QCOMPARE(storyOf("differences", "L2", "note"), "clerk|approver|Their test|No money moved|");
    }

    void aConflictIsSeenUntilAnotherVariantComes() {
        for (const std::int64_t amount : {1, 1, 2}) {
            sendAgain(amount);
        }
        QCOMPARE(conflictsOnOverview(), 1);
        const std::string replay = columnOf(clerk_.rows("attempts?state=replayed"), "id");
        QCOMPARE(clerk_.submit("/attempts/" + replay + "/seen").code(), "wrong_state");
        const std::string first = columnOf(clerk_.rows("attempts?state=unseen"), "id");
        clerk_.must("/attempts/" + first + "/seen", {{"note", "A till's retry"}});
        QCOMPARE(book_.must({"conflict", "seen", first}).json().at("seen_by"), "clerk");
        const json::object seen = clerk_.rows("attempts?state=conflict").at(0);
        QVERIFY(seen.at("seen_by") == "clerk" && seen.at("note") == "A till's retry" && !seen.at("seen_at").is_null());
        sendAgain(2);
        QCOMPARE(conflictsOnOverview(), 0);
        sendAgain(3);
        QCOMPARE(conflictsOnOverview(), 1);

        // Past the cap, new variants share one row.
        for (std::int64_t amount = 4; amount < 4 + static_cast<std::int64_t>(store::maxStoredVariants); ++amount) {
            sendAgain(amount);
        }
        for (const json::object& row : clerk_.rows("attempts?state=unseen")) {
            clerk_.must("/attempts/" + json::serialize(row.at("id")) + "/seen");
        }
        QCOMPARE(conflictsOnOverview(), 0);
        sendAgain(999);
        QCOMPARE(conflictsOnOverview(), 1);
    }
};

COUNTERFOIL_SUITE(ResolutionsTest)

} // namespace counterfoil::test

#include "resolutions_test.moc"
