#include "tests/providers/payments.h"
#include "tests/runner/suite.h"
#include "tests/support/dice.h"

#include <QScopeGuard>

#include <future>
#include <set>

namespace counterfoil::test {

/// A buyer tries again: each try has its own number, and all of them lead to the one order.
class TriesTest : public QObject {
    Q_OBJECT

    WechatStandIn wechat_;
    AlipayStandIn alipay_;
    TestBook book_;
    TestServer server_{book_, {"--first-retry", "20"}};
    std::optional<TestMerchant> shop_;

    const json::object byCode_{{"channel", "wechat"}};
    const json::object inMiniProgram_{{"channel", "wechat"}, {"method", "jsapi"}, {"payer", "oAlice"}};
    const json::object inBrowser_{{"channel", "wechat"}, {"method", "h5"}, {"client_ip", "203.0.113.7"}};
    const json::object onPage_{{"channel", "alipay"}, {"method", "page"}};

    StandIn& providerOf(const json::object& request) {
        return request.at("channel") == "wechat" ? static_cast<StandIn&>(wechat_) : alipay_;
    }

    /// Opens a try, takes it to its provider as the buyer would, and returns its number there.
    std::string begin(const std::string& orderNo, const json::object& request, Client* merchant = nullptr) {
        const Answer opened =
            (merchant != nullptr ? *merchant : *shop_).post("/v1/orders/" + orderNo + "/pay", request);
        if (opened.status != 200 || providerOf(request).present(opened.json()) != opened.text("/out_trade_no")) {
            throw std::runtime_error("The provider has no such trade: " + opened.body);
        }
        return opened.text("/out_trade_no");
    }

    /// Such as "qr closed, jsapi paid".
    std::string triesOf(const std::string& orderNo) {
        std::string shown;
        const json::object answer = shop_->get("/v1/orders/" + orderNo + "/tries").json();
        for (const json::value& one : answer.at("data").as_array()) {
            shown.append(shown.empty() ? "" : ", ").append(stringOf(one.at("method")));
            shown.append(" ").append(stringOf(one.at("state")));
        }
        return shown;
    }

    void letTimePass(const Answer& order, std::chrono::milliseconds time) {
        book_.sql().execute(
            store::Sql("UPDATE pay_tries SET opened_at = opened_at - ?, good_until = good_until - ? WHERE seq = ?",
                       time.count(), time.count(), order.number("/seq")));
    }

private slots:
    void initTestCase() {
        book_.must(channelCommand(book_, server_, "wechat", wechat_));
        book_.must(channelCommand(book_, server_, "alipay", alipay_));
        shop_.emplace(book_, server_);
    }

    void theTryThatIsPaidClosesTheOthersAndIsFoundEverywhere() {
        const std::string own = shop_->mustPost(orderOf("A", 100)).text("/out_trade_no");
        QCOMPARE(begin("A", byCode_), own);
        const std::string page = begin("A", onPage_);
        QCOMPARE(page, own);
        const std::string paid = begin("A", inMiniProgram_);
        QCOMPARE(triesOf("A"), "qr payable, page payable, jsapi payable");
        sendLocally(wechat_.pay(paid));
        QCOMPARE(figuresOf(*shop_, "A"), "paid 100 0");
        EVENTUALLY(triesOf("A"), "qr closed, page closed, jsapi paid");
        QVERIFY(wechat_.trade(own).closed && alipay_.trade(page).closed);
        QCOMPARE(wechat_.callsAbout(paid), 1);

        QCOMPARE(shop_->mustPost(refundOf("RA", "A", 40)).text("/out_trade_no"), paid);
        EVENTUALLY(wechat_.refunded(paid), 40);
        wechat_.refundInConsole(paid, "console", 10);
        sendLocally(wechat_.endRefund("console", "SUCCESS"));
        QCOMPARE(figuresOf(*shop_, "A"), "paid 100 50");

        for (const std::string& number : {own, paid}) {
            for (const char* report : {"orders", "vouchers"}) {
                QCOMPARE(stringOf(book_.report(report, {"--search", number}).at(0).at("order_no")), "A");
            }
        }
        const auto rows = book_.report("order-tries", {"--merchant", shop_->merchantCode(), "--order-no", "A"});
        QCOMPARE(rows.size(), 3);
        QCOMPARE(stringOf(rows[2].at("trade_no")), wechat_.trade(paid).tradeNo);
        QCOMPARE(TestMerchant(book_, server_).get("/v1/orders/A/tries").status, 404);
    }

    void aBillMatchesATryAndBringsOneWhoseCallbackWasLost() {
        WechatStandIn provider;
        book_.must(channelCommand(book_, server_, "billed", provider));
        std::vector<outbound::Call> callbacks;
        for (const char* orderNo : {"B1", "B2"}) {
            openTrade(*shop_, orderOf(orderNo, 100), "billed");
            const Answer opened = shop_->post(std::string("/v1/orders/") + orderNo + "/pay",
                                              with(inMiniProgram_, {{"channel", "billed"}}));
            callbacks.push_back(provider.pay(provider.present(opened.json())));
        }
        sendLocally(callbacks[0]);
        std::vector<BillLine> lines = provider.billedOn(beijing().dateOf(now()) - std::chrono::days(1)).trades;
        std::ranges::copy(provider.billedOn(beijing().dateOf(now())).trades, std::back_inserter(lines));
        writeFile(book_.scratch("bill"), wechatBill(lines).toStdString());
        const json::object counts =
            book_.run({"reconcile", book_.scratch("bill"), "--channel", "billed", "--json"}).json();
        QCOMPARE(counts.at("matched"), json::value(1));
        QCOMPARE(counts.at("missing_in_book"), json::value(1));
        const json::object difference = book_.report("differences", {"--channel", "billed"}).at(0);
        book_.must({"difference", "book", json::serialize(difference.at("id")), "--note", "Lost callback"});
        QCOMPARE(figuresOf(*shop_, "B2"), "paid 100 0");
        EVENTUALLY(triesOf("B1") + "; " + triesOf("B2"), "qr closed, jsapi paid; qr closed, jsapi paid");
    }

    void aPaymentUnderTheOrdersNumberIsOnlyItsOwnProvidersTry() {
        const Checkout checkout(book_, server_);
        const Answer order = shop_->mustPost(orderOf("P", 100));
        begin("P", byCode_);
        checkout.pay(order, "elsewhere");
        EVENTUALLY(triesOf("P"), "qr closed");

        shop_->mustPost(orderOf("Q", 100));
        begin("Q", onPage_);
        sendLocally(wechat_.pay(begin("Q", byCode_)));
        EVENTUALLY(triesOf("Q"), "page closed, qr paid");
    }

    void anotherAccountGetsACodeOfItsOwn() {
        shop_->mustPost(orderOf("C", 100));
        wechat_.scan(begin("C", byCode_), "alice");
        QVERIFY_THROWS_EXCEPTION(std::logic_error, wechat_.scan(begin("C", byCode_), "bob"));
        const std::string second = begin("C", with(byCode_, {{"payer", "2"}}));
        wechat_.scan(second, "bob");
        wechat_.pay(second);
        QCOMPARE(shop_->post("/v1/orders/C/refresh").text("/state"), "paid");
    }

    void aDeadLinkGivesWayToANewTry() {
        const Answer order = shop_->mustPost(orderOf("D", 100));
        const std::string first = begin("D", inBrowser_);
        letTimePass(order, std::chrono::minutes(2));
        QCOMPARE(begin("D", with(inBrowser_, {{"return_url", "https://shop.example/"}})), first);
        letTimePass(order, std::chrono::minutes(3));
        const std::string second = begin("D", inBrowser_);
        letTimePass(order, std::chrono::minutes(5));
        QCOMPARE(std::set({first, second, begin("D", inBrowser_)}).size(), 3);
        QCOMPARE(triesOf("D"), "h5 expired, h5 expired, h5 payable");
        // Its buyer was still looking for the password.
        sendLocally(wechat_.pay(first));
        EVENTUALLY(triesOf("D"), "h5 paid, h5 closed, h5 closed");
    }

    void aRefusedTryLeavesTheOrdersNumberToTheNext() {
        const std::string own = shop_->mustPost(orderOf("E", 100)).text("/out_trade_no");
        const json::object refused = with(inMiniProgram_, {{"payer", "not an openid"}});
        QCOMPARE(shop_->post("/v1/orders/E/pay", refused).code(), "provider_refused");
        QCOMPARE(shop_->post("/v1/orders/E/pay", refused).code(), "provider_refused");
        QCOMPARE(begin("E", byCode_), own);
        QCOMPARE(shop_->post("/v1/orders/E/pay", refused).code(), "provider_refused");
        QCOMPARE(begin("E", byCode_), own);
        QCOMPARE(triesOf("E"), "jsapi refused, qr payable, jsapi refused");
    }

    void callsAtOnceAgreeOnTheirTries() {
        shop_->mustPost(orderOf("F", 100));
        const auto answers = atOnce(12, [&](int at) {
            return server_.client(shop_->apiKey())
                .post("/v1/orders/F/pay", with(inMiniProgram_, {{"payer", "o" + std::to_string(at % 3)}}));
        });
        std::set<std::string> numbers;
        for (std::size_t at = 0; at < answers.size(); ++at) {
            QCOMPARE(answers[at].text("/out_trade_no"), answers[at % 3].text("/out_trade_no"));
            numbers.insert(answers[at].text("/out_trade_no"));
        }
        QCOMPARE(numbers.size(), 3);
    }

    void callsThatAreReadTogetherEachGetTheirOwnAnswer() {
        TestMerchant revoked(book_, server_);
        revoked.mustPost(orderOf("Usual", 100));
        const json::value keyId = book_.report("keys", {"--merchant", revoked.merchantCode()}).at(0).at("key_id");
        book_.must({"merchant", "key", "revoke", revoked.merchantCode(), json::serialize(keyId)});
        shop_->mustPost(orderOf("Usual", 100));
        std::string incompressible(12'000, ' ');
        std::ranges::generate(incompressible,
                              [dice = Dice(1, 0)]() mutable { return static_cast<char>(dice.between('a', 'z')); });
        shop_->mustPost(orderOf("Long", 100, {{"metadata", {{"basket", incompressible}}}}));
        shop_->mustPost(orderOf("Shut", 100));
        shop_->mustPost(endingOf("Shutting", "close", "Shut"));
        // The first call finds out that the shop may use the channel.
        begin("Usual", byCode_);
        struct Paying {
            std::string key;
            std::string orderNo;
            json::object request;
            int status;
        };
        const std::string key = shop_->apiKey();
        const std::vector<Paying> calls{{key, "Usual", byCode_, 200},
                                        {key, "Long", byCode_, 200},
                                        {key, "Shut", byCode_, 422},
                                        {key, "Missing", byCode_, 404},
                                        {key, "Usual", {{"channel", "none"}}, 422},
                                        {key, "Usual", {{"chanel", "wechat"}}, 400},
                                        {revoked.apiKey(), "Usual", byCode_, 401}};
        const auto answers = atOnce(5 * static_cast<int>(calls.size()), [&](int at) {
            const Paying& call = calls[at % calls.size()];
            return server_.client(call.key).post("/v1/orders/" + call.orderNo + "/pay", call.request);
        });
        for (std::size_t at = 0; at < answers.size(); ++at) {
            QCOMPARE(answers[at].status, calls[at % calls.size()].status);
        }
        QCOMPARE(triesOf("Usual") + "; " + triesOf("Long") + "; " + triesOf("Shut"), "qr payable; qr payable; ");
    }

    void aTryThatOpensWhileAnotherIsBeingBookedIsClosed() {
        const std::int64_t seq = shop_->mustPost(orderOf("Race", 100)).number("/seq");
        const outbound::Call callback = wechat_.pay(begin("Race", byCode_));
        store::Connection& db = book_.sql();
        std::future<void> booking;
        std::future<void> opening;
        {
            // This holds the payment's group once it has passed the place of Alipay's question, which sorts first.
            db.execute(store::Sql("START TRANSACTION"));
            const auto release = qScopeGuard([&db] { db.execute(store::Sql("ROLLBACK")); });
            db.execute(store::Sql(
                "UPDATE outbox SET tries = tries + 1 WHERE topic = 'trade' AND seq = ? AND lane = 'wechat'", seq));
            booking = std::async(std::launch::async, [&] { sendLocally(callback); });
            const store::Sql held("SELECT COUNT(*) FROM information_schema.processlist WHERE db = DATABASE() AND "
                                  "info LIKE 'UPDATE outbox FORCE INDEX (PRIMARY) SET due_at%'");
            EVENTUALLY(db.value<int>(held).value(), 1);
            opening = std::async(std::launch::async, [&] {
                Client merchant = server_.client(shop_->apiKey());
                begin("Race", onPage_, &merchant);
            });
            EVENTUALLY(db.value<int>(store::Sql("SELECT COUNT(*) FROM pay_tries WHERE seq = ?", seq)).value(), 2);
        }
        booking.get();
        opening.get();
        EVENTUALLY(triesOf("Race"), "qr paid, page closed");
    }

    void anOrderHasAtMostFiftyTries() {
        const std::int64_t seq = shop_->mustPost(orderOf("G", 100)).number("/seq");
        const auto payAs = [&](int payer) {
            return shop_->post("/v1/orders/G/pay", with(onPage_, {{"payer", std::to_string(payer)}}));
        };
        for (int payer = 1; payer <= 50; ++payer) {
            QCOMPARE(payAs(payer).status, 200);
        }
        QCOMPARE(payAs(51).code(), "too_many_tries");
        QCOMPARE(payAs(7).status, 200);
        QCOMPARE(shop_->post("/v1/orders/G/pay", byCode_).code(), "too_many_tries");
        const store::Sql questions("SELECT COUNT(*) FROM outbox WHERE topic = 'trade' AND seq = ?", seq);
        QCOMPARE(book_.sql().value<int>(questions).value(), 1);
    }

    void expiryAsksAboutEveryTryThoughOneIsInTrouble() {
        const Answer order = shop_->mustPost(orderOf("H", 100));
        const std::string troubled = begin("H", byCode_);
        const std::string paid = begin("H", inMiniProgram_);
        begin("H", inBrowser_);
        wechat_.pay(paid);
        wechat_.befall(troubled, {StandIn::Mishap::Down});
        book_.sql().execute(
            store::Sql("UPDATE outbox SET due_at = ? WHERE topic = 'trade' AND seq = ?", now(), order.number("/seq")));
        EVENTUALLY(triesOf("H"), "qr payable, jsapi paid, h5 closed");
        wechat_.befall(troubled, {});
        EVENTUALLY(triesOf("H"), "qr closed, jsapi paid, h5 closed");
    }

    void theTriesOfManyOrdersAreClosedSideBySide() {
        constexpr int orders = 48;
        book_.must({"outbox", "pause"});
        std::vector<std::string> numbers(orders);
        for (int at = 0; at < orders; ++at) {
            const std::string orderNo = "M" + std::to_string(at);
            numbers[at] = openTrade(*shop_, orderOf(orderNo, 100), "wechat");
            wechat_.befall(numbers[at], {StandIn::Mishap::AnswerHeld});
            shop_->mustPost(endingOf("C" + orderNo, "close", orderNo));
        }
        book_.must({"outbox", "resume"});
        EVENTUALLY(wechat_.heldAnswers() >= 6, true);
        const auto closed = [&] {
            wechat_.releaseAnswers();
            return std::ranges::count_if(numbers, [&](const auto& number) { return wechat_.trade(number).closed; });
        };
        EVENTUALLY(closed(), orders);
    }

    void aRestoreLosesTheTriesButNotWhatTheyLeadTo() {
        for (const char* orderNo : {"I", "J", "K"}) {
            shop_->mustPost(orderOf(orderNo, 100));
        }
        book_.must({"backup", book_.scratch("backup")});
        shop_->mustPost(orderOf("L", 100));
        std::map<std::string, std::pair<std::string, std::string>> lost;
        for (const char* orderNo : {"I", "J", "K", "L"}) {
            lost[orderNo].first = begin(orderNo, *orderNo == 'K' ? json::object{{"channel", "alipay"}} : byCode_);
            lost[orderNo].second = begin(orderNo, inMiniProgram_);
        }
        const std::filesystem::path folder = book_.scratch("restored");
        QVERIFY(runProgram(counterfoilProgram(), {"restore", book_.scratch("backup"), "--data", folder}).ok());
        const TestServer server(folder);
        Client shop = server.client(shop_->apiKey());
        const auto payThere = [&](const std::string& number) {
            outbound::Call callback = wechat_.pay(number);
            callback.url = server.url() + "/v1/callbacks/wechat";
            return sendLocally(callback).status;
        };

        QCOMPARE(payThere(lost["I"].second), 200);
        QCOMPARE(figuresOf(shop, "I"), "paid 100 0");

        // Other terms get a number that is new, and the same terms the one that they had.
        const std::string fresh = begin("J", with(inMiniProgram_, {{"payer", "oCarol"}}), &shop);
        QVERIFY(fresh != lost["J"].first && fresh != lost["J"].second);
        QCOMPARE(begin("J", inMiniProgram_, &shop), lost["J"].second);
        QVERIFY(begin("K", onPage_, &shop) != lost["K"].first);

        // The order itself is lost, and is posted again after its payment has come.
        QCOMPARE(payThere(lost["L"].second), 200);
        QCOMPARE(shop.post("/v1/vouchers", orderOf("L", 100)).status, 201);
        QCOMPARE(figuresOf(shop, "L"), "paid 100 0");
        QCOMPARE(shop.post("/v1/vouchers", refundOf("RL", "L", 100)).text("/out_trade_no"), lost["L"].second);
    }

    /// Whatever buyers do, an order keeps one payment at most, and no try stays open after it has ended.
    void randomBuyers() {
        struct Begun {
            StandIn* provider;
            std::string number;
        };
        const std::array ways{byCode_,
                              inMiniProgram_,
                              with(inMiniProgram_, {{"payer", "oDave"}}),
                              inBrowser_,
                              with(byCode_, {{"method", "app"}}),
                              onPage_,
                              with(onPage_, {{"method", "qr"}}),
                              with(onPage_, {{"method", "app"}}),
                              with(onPage_, {{"method", "jsapi"}, {"payer", "2088102146225135"}})};
        constexpr std::uint32_t seeds = 20;
        std::vector<std::vector<Begun>> begun(seeds);
        std::vector<bool> keepsOne(seeds);
        std::set<std::pair<StandIn*, std::string>> allNumbers;
        for (std::uint32_t seed = 0; seed < seeds; ++seed) {
            Dice dice(seed, 0);
            const std::string orderNo = "N" + std::to_string(seed);
            const Answer order = shop_->mustPost(orderOf(orderNo, 100, {{"expires_in", 30 * 86400}}));
            std::map<std::int64_t, std::string> live;
            for (std::int64_t step = dice.between(2, 8); step > 0; --step) {
                if (dice.oneIn(5)) {
                    letTimePass(order, std::chrono::days(7));
                    live.clear();
                }
                const std::int64_t way = dice.between(0, std::ssize(ways) - 1);
                const std::string number = begin(orderNo, ways.at(way));
                QCOMPARE(allNumbers.emplace(&providerOf(ways.at(way)), number).second, !live.contains(way));
                if (live.emplace(way, number).second) {
                    begun[seed].push_back({&providerOf(ways.at(way)), number});
                }
                QCOMPARE(number, live.at(way));
            }
            QCOMPARE(begun[seed].front().number, order.text("/out_trade_no"));

            std::vector<outbound::Call> callbacks;
            for (const auto& [provider, number] : begun[seed]) {
                if (dice.oneIn(3)) {
                    callbacks.insert(callbacks.begin(), dice.between(0, 2), provider->pay(number));
                }
            }
            keepsOne[seed] = !callbacks.empty();
            if (callbacks.empty()) {
                shop_->mustPost(endingOf("C" + orderNo, "close", orderNo));
            }
            for (const outbound::Call& callback : callbacks) {
                QCOMPARE(sendLocally(callback).status, 200);
            }
        }
        for (std::uint32_t seed = 0; seed < seeds; ++seed) {
            // An open trade counts as more than any order could keep.
            const auto kept = [&] {
                std::int64_t sum = 0;
                for (const auto& [provider, number] : begun[seed]) {
                    const StandIn::Trade trade = provider->trade(number);
                    sum +=
                        trade.tradeNo.empty() ? (trade.closed ? 0 : 1000) : trade.amount - provider->refunded(number);
                }
                return sum;
            };
            EVENTUALLY(kept(), keepsOne[seed] ? 100 : 0);
            QCOMPARE(figuresOf(*shop_, "N" + std::to_string(seed)), keepsOne[seed] ? "paid 100 0" : "closed 0 0");
        }
        QVERIFY(book_.report("exceptions").size() >= 5);
        EVENTUALLY(platformBalance(book_, "suspense"), 0);
    }

    void cleanupTestCase() {
        QCOMPARE(wechat_.badSignatures() + alipay_.badSignatures(), 0);
        book_.must({"verify"});
    }
};

COUNTERFOIL_SUITE(TriesTest)

} // namespace counterfoil::test

#include "tries_test.moc"
