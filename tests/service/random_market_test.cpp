#include "tests/providers/payments.h"
#include "tests/runner/suite.h"
#include "tests/support/dice.h"
#include "tests/support/ledger_model.h"

#include <deque>

namespace counterfoil::test {

/// A shop that funds, splits and holds its orders trades at random, in a book and in the independent model. They must
/// agree on every answer, and on everyone's money every few steps.
class RandomMarketTest : public QObject {
    Q_OBJECT

    struct Sale {
        json::object voucher;
        /// Empty until a provider has paid it.
        std::string tradeNo;
        const Checkout* checkout = nullptr;
    };

    struct Refund {
        json::object voucher;
        const Checkout* checkout;
        bool failed = false;
    };

    TestBook book_;
    TestServer server_{book_};
    Checkout usual_{book_, server_};
    Checkout dear_{book_, server_};
    Checkout barred_{book_, server_};
    std::optional<TestMerchant> shop_;
    std::deque<TestMerchant> receivers_;
    Dice dice_{0, 0};
    LedgerModel model_;
    std::map<std::string, Sale> sales_;
    std::vector<std::string> open_;
    std::vector<std::string> paid_;
    std::vector<Refund> refunds_;
    std::set<std::string> met_;
    int numbers_ = 0;
    /// For the message of a failure.
    std::string last_;

    std::string nextNumber() { return "N" + std::to_string(++numbers_); }
    const char* anAccount() { return std::array{"balance", "wallet", "funding"}.at(dice_.between(0, 2)); }

    std::string aRecent(const std::vector<std::string>& numbers) {
        return *(numbers.rbegin() + dice_.between(0, std::min<std::int64_t>(std::ssize(numbers) - 1, 2)));
    }

    json::array someSplits(std::int64_t most) {
        json::array splits;
        for (int lines = 0; lines < 3 && !dice_.oneIn(4); ++lines) {
            const std::int64_t amount = dice_.oneIn(3) ? most : dice_.between(0, most);
            const std::string receiver = dice_.oneIn(40) ? "nobody" : receivers_.at(dice_.between(0, 1)).merchantCode();
            splits.push_back(json::object{{"merchant", receiver}, {"amount", amount}});
            most -= amount;
        }
        return splits;
    }

    /// The voucher, if it was posted.
    std::optional<json::object> ask(const json::object& request) {
        last_ = json::serialize(request);
        const Answer answer = shop_->postVoucher(request);
        const std::string expected = model_.post(request);
        if ((answer.status == 201 ? "posted" : answer.code()) != expected) {
            throw std::runtime_error(last_ + " should be " + expected + ", but got " + answer.body);
        }
        return answer.status == 201 ? std::optional(answer.json()) : std::nullopt;
    }

    void tell(const Checkout& checkout, const std::string& type, const json::object& voucher,
              const json::object& event) {
        last_ = type + ' ' + json::serialize(event) + " of " + json::serialize(voucher);
        QCOMPARE(checkout.report(type, voucher, event).body, R"({"booked":true})");
    }

    void open(const json::object& order) {
        if (const auto voucher = ask(order)) {
            const std::string number = stringOf(order.at("order_no"));
            QCOMPARE(voucher->at("due").as_int64(), model_.dueOf(number));
            sales_[number] = {*voucher};
            (model_.dueOf(number) == 0 ? paid_ : open_).push_back(number);
        }
    }

    void sell() {
        const std::int64_t amount = dice_.oneIn(25) ? 0 : dice_.between(1, 200);
        json::object order = orderOf(nextNumber(), amount, {{"splits", someSplits(amount)}});
        order["account"] = dice_.oneIn(2) ? "balance" : anAccount();
        json::array& funding = order["funding"].emplace_array();
        for (std::int64_t due = amount; funding.size() < 3 && dice_.between(1, 5) <= 3;) {
            const std::int64_t part = dice_.oneIn(12) ? due : dice_.between(0, due);
            funding.push_back(json::object{{"account", anAccount()}, {"amount", part}});
            due -= part;
        }
        if (dice_.oneIn(3)) {
            order["release_after"] = 86'400;
        }
        open(order);
    }

    void payAt(const Checkout& checkout, const std::string& number, std::int64_t amount) {
        const std::string tradeNo = nextNumber();
        Sale& sale = sales_.at(number);
        const std::string result = model_.takePayment(number, amount, checkout.name);
        tell(checkout, "payment.succeeded", sale.voucher, {{"trade_no", tradeNo}, {"amount", amount}});
        QCOMPARE(shop_->get("/v1/vouchers/payment%2F" + checkout.name + "%2F" + tradeNo).text("/result"), result);
        if (result == "paid") {
            sale = {sale.voucher, tradeNo, &checkout};
            paid_.push_back(number);
        }
    }

    void pay() {
        const std::string number = aRecent(open_);
        const Checkout& checkout = dice_.oneIn(15) ? barred_ : dice_.oneIn(3) ? dear_ : usual_;
        payAt(checkout, number, model_.dueOf(number) + (dice_.oneIn(15) ? 1 : 0));
        if (open_.size() > 1 && !dice_.oneIn(4)) {
            std::erase(open_, number);
        }
    }

    void end() {
        const bool closes = dice_.oneIn(3);
        const std::string number = aRecent(closes || dice_.oneIn(5) ? open_ : paid_);
        ask(endingOf(nextNumber(), closes ? "close" : "confirm", number));
    }

    json::object aRefund() {
        const std::string number = aRecent(paid_);
        const std::int64_t amount = dice_.between(1, sales_.at(number).voucher.at("amount").as_int64() / 2 + 1);
        return refundOf(nextNumber(), number, amount);
    }

    void note(const json::object& refund) {
        const std::int64_t due = refund.at(refund.contains("due") ? "due" : "amount").as_int64();
        QCOMPARE(due, model_.dueOf(stringOf(refund.at("order_no"))));
        if (due != 0) {
            refunds_.push_back({with(refund, {{"amount", due}}), sales_.at(stringOf(refund.at("ref"))).checkout});
        }
    }

    void refund() {
        json::object request = aRefund();
        if (dice_.oneIn(3)) {
            request["splits"] = someSplits(request.at("amount").as_int64());
        }
        if (const auto voucher = ask(request)) {
            note(*voucher);
        }
    }

    void forceRefund() {
        const json::object request = aRefund();
        const std::string order = stringOf(request.at("ref"));
        const std::string reference = stringOf(request.at("order_no"));
        const std::string number = "refund/" + order + '/' + reference;
        last_ = "forced " + json::serialize(request);
        const Ran ran = book_.run({"refund", "order", order, "--merchant", shop_->merchantCode(), "--amount",
                                   json::serialize(request.at("amount")), "--reference", reference, "--memo", "Owed"});
        QCOMPARE(ran.ok(), model_.post(with(request, {{"order_no", number}, {"forced", true}})) == "posted");
        if (ran.ok()) {
            note(shop_->get("/v1/vouchers/refund%2F" + order + "%2F" + reference).json());
        }
    }

    void endRefundAs(const Refund& refund, bool succeeds) {
        model_.endRefund(stringOf(refund.voucher.at("order_no")), succeeds);
        tell(*refund.checkout, succeeds ? "refund.succeeded" : "refund.failed", refund.voucher, {});
    }

    /// One that has failed may be paid after all, if the provider still has that much.
    void endRefund() {
        if (refunds_.empty()) {
            return;
        }
        const auto at = refunds_.begin() + dice_.between(0, std::ssize(refunds_) - 1);
        const Refund refund = std::move(*at);
        refunds_.erase(at);
        if (refund.failed &&
            model_.unrefunded(stringOf(refund.voucher.at("ref"))) < refund.voucher.at("amount").as_int64()) {
            return;
        }
        const bool succeeds = refund.failed || dice_.oneIn(3);
        endRefundAs(refund, succeeds);
        if (!succeeds && dice_.oneIn(3)) {
            refunds_.push_back({refund.voucher, refund.checkout, true});
        }
    }

    /// A refund in the provider's console, or either half of the order's chargeback.
    void takeBack() {
        const std::string number = aRecent(paid_);
        const auto& [voucher, tradeNo, checkout] = sales_.at(number);
        if (const std::int64_t held = model_.heldByProvider(number); held > 0 && dice_.oneIn(3)) {
            const std::int64_t amount = dice_.between(1, held);
            model_.refundAtProvider(number, amount);
            tell(*checkout, "refund.succeeded", voucher,
                 {{"trade_no", tradeNo}, {"out_refund_no", nextNumber()}, {"amount", amount}});
        } else if (checkout != nullptr) {
            const std::int64_t amount = (model_.dueOf(number) + 1) / 2;
            const bool won = model_.chargedBack(number) != 0 || dice_.oneIn(4);
            model_.hearOfChargeback(number, tradeNo, amount, won);
            tell(*checkout, won ? "chargeback.won" : "chargeback.opened", voucher,
                 {{"trade_no", tradeNo}, {"chargeback_no", "C" + tradeNo}, {"amount", amount}});
        }
    }

    /// The shop takes all that it can, often by way of its overdraft, and then a fen more.
    void payShopOut() {
        if (dice_.oneIn(2)) {
            ask(transferOf(nextNumber(), "funding", "balance", dice_.between(1, 200)));
        }
        QCOMPARE(shop_->get("/v1/accounts/balance").number("/may_pay_out"), model_.mayPayOut());
        ask(payoutOf(nextNumber(), std::max<std::int64_t>(model_.mayPayOut(), 1)));
        ask(payoutOf(nextNumber(), 1));
    }

    void payReceiverOut() {
        TestMerchant& merchant = receivers_.front();
        LedgerModel::Receiver& receiver = model_.receivers.at(merchant.merchantCode());
        const std::int64_t free = receiver.frozen ? 0 : std::max<std::int64_t>(receiver.balance - receiver.held, 0);
        QCOMPARE(merchant.postVoucher(payoutOf(nextNumber(), free + 1)).status, 422);
        if (free > 0) {
            merchant.mustPost(payoutOf(nextNumber(), free));
            receiver.balance -= free;
        }
    }

    /// A buyer tops up the wallet.
    void topUp() {
        const std::string number = nextNumber();
        open(orderOf(number, 200, {{"account", "wallet"}}));
        if (sales_.contains(number)) {
            payAt(usual_, number, 200);
        }
    }

    void waitOutAHold() {
        const std::string number = nextNumber();
        const json::array splits{json::object{{"merchant", receivers_.front().merchantCode()}, {"amount", 30}},
                                 json::object{{"merchant", receivers_.back().merchantCode()}, {"amount", 20}}};
        open(orderOf(number, 100, {{"splits", splits}, {"release_after", 1}}));
        payAt(usual_, number, 100);
        model_.passReleaseTime(number);
        EVENTUALLY(differences(), QStringList());
    }

    /// Chance seldom spends or freezes funding just before it is needed. The shop has only its wallet's money so far.
    void takeFundingAway() {
        const auto openFrom = [this](const char* account) {
            const json::value funding{{"account", account}, {"amount", dice_.between(40, 60)}};
            const json::value split{{"merchant", receivers_.front().merchantCode()}, {"amount", 100}};
            std::string number = nextNumber();
            open(orderOf(number, 100, {{"funding", json::array(1, funding)}, {"splits", json::array(1, split)}}));
            return number;
        };
        const std::string refunded = openFrom("wallet");
        const std::string frozen = openFrom("wallet");
        const std::string spent = openFrom("funding");
        payAt(usual_, refunded, model_.dueOf(refunded));
        note(ask(refundOf(nextNumber(), refunded, 100)).value());
        ask(transferOf(nextNumber(), "funding", "balance", 300));
        payShopOut();
        endRefundAs(refunds_.back(), false);
        refunds_.pop_back();
        payAt(usual_, spent, model_.dueOf(spent));
        toggleFreeze(true);
        payAt(usual_, frozen, model_.dueOf(frozen));
        toggleFreeze(true);
    }

    /// The shop has a delay by now.
    void sellIntoTheOverdraft() {
        const std::string number = nextNumber();
        open(orderOf(number, 5000, {{"account", "funding"}}));
        payAt(usual_, number, 5000);
        payShopOut();
        ask(refundOf(nextNumber(), number, dice_.between(1, 5000)));
        QCOMPARE(differences(), QStringList());
    }

    void toggleFreeze(bool ofWallet) {
        const std::string& receiver = receivers_.front().merchantCode();
        bool& frozen = ofWallet ? model_.accounts.at("wallet").frozen : model_.receivers.at(receiver).frozen;
        frozen = !frozen;
        const std::string verb = frozen ? "freeze" : "unfreeze";
        book_.must(ofWallet ? Arguments{"account", verb, "wallet", "--merchant", shop_->merchantCode()}
                            : Arguments{"merchant", verb, receiver});
    }

    /// Where the book's balance and held money are not the model's.
    QStringList differences() {
        QStringList found;
        const auto compare = [&](const std::string& name, const json::value& row, const auto& expected) {
            if (row.at("balance") != expected.balance || row.at("held") != expected.held) {
                found << QString("%1 is not %2, %3 held: %4")
                             .arg(name.c_str())
                             .arg(expected.balance)
                             .arg(expected.held)
                             .arg(json::serialize(row).c_str());
            }
        };
        for (const json::value& account : shop_->all("/v1/accounts")) {
            compare("the shop's", account, model_.accounts.at(stringOf(account.at("name"))));
        }
        for (TestMerchant& receiver : receivers_) {
            compare("a receiver's", receiver.get("/v1/accounts/balance").json(),
                    model_.receivers.at(receiver.merchantCode()));
        }
        return found;
    }

    void setUp() {
        shop_.emplace(book_, server_,
                      Arguments{"--fee-bps", "250", "--fee-fixed", "1", "--channels", usual_.name + ',' + dear_.name});
        shop_->openAccount("wallet");
        receivers_.clear();
        receivers_.emplace_back(book_, server_);
        receivers_.emplace_back(book_, server_, Arguments{"--delay-days", "3"});
        model_ = {};
        model_.fee = {250, 1};
        model_.barredChannels = {barred_.name};
        model_.accounts = {{"funding", {1'000'000}}, {"balance", {}}, {"wallet", {}}};
        model_.receivers = {{receivers_.front().merchantCode(), {}}, {receivers_.back().merchantCode(), {true}}};
        sales_.clear();
        open_.clear();
        paid_.clear();
        refunds_.clear();

        const json::array splits({json::value{{"merchant", receivers_.front().merchantCode()}, {"amount", 1}}});
        ask(orderOf(nextNumber(), 1, {{"splits", splits}}));
        book_.must({"merchant", "set", shop_->merchantCode(), "--may-split"});
        book_.must({"merchant", "set", shop_->merchantCode(), "--channel", dear_.name, "--fee-bps", "700",
                    "--fee-fixed", "9"});
        model_.maySplit = true;
        model_.channelFees = {{dear_.name, {700, 9}}};
        topUp();
    }

private slots:
    void agreesWithTheModel_data() {
        QTest::addColumn<int>("seed");
        for (const int seed : {1, 2, 3}) {
            QTest::addRow("seed %d", seed) << seed;
        }
    }

    void agreesWithTheModel() {
        QFETCH(int, seed);
        struct Act {
            void (RandomMarketTest::*run)();
            int weight;
        };
        using Self = RandomMarketTest;
        static constexpr std::array<Act, 9> acts{{{&Self::sell, 24},
                                                  {&Self::pay, 18},
                                                  {&Self::refund, 20},
                                                  {&Self::endRefund, 10},
                                                  {&Self::takeBack, 7},
                                                  {&Self::end, 6},
                                                  {&Self::payShopOut, 8},
                                                  {&Self::payReceiverOut, 3},
                                                  {&Self::topUp, 4}}};
        dice_ = Dice(seed, 0);
        setUp();
        takeFundingAway();
        waitOutAHold();
        for (int steps = 1; steps <= 400 && !QTest::currentTestFailed(); ++steps) {
            if (steps == 300) {
                book_.must({"merchant", "set", shop_->merchantCode(), "--delay-days", "2"});
                model_.delayed = true;
            } else if (steps % 100 == 60 || steps % 100 == 80) {
                toggleFreeze(steps / 100 % 2 == 0);
            } else if (steps % 100 == 70) {
                forceRefund();
            } else {
                (this->*dice_.pick(acts).run)();
            }
            const QStringList found = steps % 5 == 0 ? differences() : QStringList();
            QVERIFY2(found.empty(), qPrintable(found.join('\n') + "\nby " + last_.c_str()));
        }
        sellIntoTheOverdraft();
        for (const auto& [number, figures] : model_.orders()) {
            QCOMPARE(figuresOf(*shop_, number), figures);
        }
        met_.insert(model_.turns.begin(), model_.turns.end());
        met_.insert(model_.refusals.begin(), model_.refusals.end());
    }

    void metEveryTurnThatAnOrderCanTake() {
        QStringList missed;
        for (const char* turn : {"free order",
                                 "all funded",
                                 "shared",
                                 "usual fee",
                                 "channel's fee",
                                 "held",
                                 "delayed",
                                 "held for an overdraft",
                                 "share released",
                                 "delay outlasts release",
                                 "frozen receiver paid",
                                 "second_payment",
                                 "late_payment",
                                 "wrong_amount",
                                 "wrong_channel",
                                 "unfunded: frozen",
                                 "unfunded: spent",
                                 "refund in proportion",
                                 "refund by named shares",
                                 "funding refunded",
                                 "odd fen",
                                 "held share taken",
                                 "share held again",
                                 "failure takes the funding",
                                 "failure leaves the funding",
                                 "shares bear it after all",
                                 "shares refunded at the provider",
                                 "shares charged back",
                                 "shares won back",
                                 "win before its chargeback",
                                 "forced refund",
                                 "receiver in debt",
                                 "forbidden",
                                 "unknown_merchant",
                                 "wrong_state",
                                 "order_not_open",
                                 "account_frozen",
                                 "exceeds_original",
                                 "exceeds_original: of a share",
                                 "insufficient_funds: held money",
                                 "insufficient_funds: frozen receiver",
                                 "insufficient_funds: receiver paid out"}) {
            if (!met_.contains(turn)) {
                missed << turn;
            }
        }
        QCOMPARE(missed.join(", "), "");
    }

    /// The damage is a fen that only the model moves.
    void theModelFindsAFenThatWentAstray() {
        LedgerModel::Receiver& receiver = model_.receivers.begin()->second;
        for (std::int64_t* figure : {&receiver.balance, &receiver.held}) {
            ++*figure;
            QCOMPARE(differences().size(), 1);
            --*figure;
        }
    }

    void cleanupTestCase() {
        book_.must({"verify"});
        QCOMPARE(platformBalance(book_, "suspense"), 0);
        QCOMPARE(platformBalance(book_, ".shares"), 0);
    }
};

COUNTERFOIL_SUITE(RandomMarketTest)

} // namespace counterfoil::test

#include "random_market_test.moc"
