#include "tests/providers/payments.h"
#include "tests/runner/suite.h"
#include "tests/support/ledger_model.h"

#include <random>
#include <set>

namespace counterfoil::test {

/// Seeded requests, good and bad, go to two servers and to an independent model, which must agree on every answer.
class RandomRunTest : public QObject {
    Q_OBJECT

    TestBook book_{{"--start", "2024-01-01"}};
    TestServer first_{book_};
    TestServer second_{book_};
    std::mt19937 random_;
    LedgerModel model_;
    std::vector<json::object> sent_;
    std::set<std::string> verdictsSeen_;
    std::set<std::string> payoutStatesSeen_;
    int banked_ = 0;
    /// The numbers that were last tried for each kind, and the provider's events so far.
    std::map<std::string, std::vector<std::string>> numbersByKind_;
    std::vector<std::function<Answer()>> events_;
    /// The trade that paid each order.
    std::map<std::string, std::string> tradesByOrder_;

    int below(std::size_t bound) { return static_cast<int>(random_() % bound); }
    bool oneIn(int chances) { return below(chances) == 0; }

    std::string anAccount() {
        return oneIn(60) ? "nothing" : std::array{"funding", "balance", "wallet", "tab"}[below(4)];
    }
    std::string aPastDate() { return "2024-01-0" + std::to_string(1 + below(6)); }
    std::string aRecentNumber() { return "N" + std::to_string(std::ssize(sent_) - below(12)); }

    json::array someItems() {
        json::array items;
        for (int left = 1 + below(2); left > 0; --left) {
            const std::string sku = oneIn(60) ? "nothing" : std::array{"tea", "cup"}[below(2)];
            json::object item{{"sku", sku}, {"quantity", 1 + below(3)}};
            if (oneIn(5) && model_.items.contains(sku)) {
                item["if_version"] = model_.items[sku].version + below(2);
            }
            items.push_back(item);
        }
        return items;
    }

    std::string aRecent(const std::string& kind) {
        const std::vector<std::string>& numbers = numbersByKind_[kind];
        return numbers.empty() || oneIn(12) ? aRecentNumber()
                                            : *(numbers.rbegin() + below(std::min<std::size_t>(numbers.size(), 4)));
    }

    json::object perhapsWithItems(const json::object& request) {
        return oneIn(3) ? with(request, {{"items", someItems()}}) : request;
    }

    json::object newPaymentRequest(const std::string& number) {
        const std::int64_t amount = 1 + below(100);
        const std::string account = anAccount();
        switch (below(12)) {
        case 0:
        case 1:
            return perhapsWithItems(holdOf(number, account, anAccount(), amount));
        case 2:
            return with(endingOf(number, "capture", aRecent("hold")), {{"amount", 1 + amount / 2}});
        case 3:
            return endingOf(number, amount % 2 == 0 ? "capture" : "release", aRecent("hold"));
        case 4:
        case 5:
            return perhapsWithItems(orderOf(number, amount, {{"account", account}}));
        case 6:
            return oneIn(2) ? endingOf(number, "close", aRecent("order")) : payoutOf(number, amount);
        case 7:
            return perhapsWithItems(
                refundOf(number, aRecent(amount % 2 == 0 ? "transfer" : "capture"), 1 + amount / 3));
        default:
            return perhapsWithItems(refundOf(number, aRecent("order"), 1 + amount / 4));
        }
    }

    /// The provider pays an order, ends a refund, or repeats itself.
    void hearFromProvider(Client& client, const Checkout& checkout) {
        const bool ofRefund = oneIn(3);
        const std::string number = aRecent(ofRefund ? "refund" : "order");
        const json::object voucher = client.get("/v1/vouchers/" + number).json();
        if (ofRefund && voucher.contains("out_refund_no") && stateOf(client, number) == "pending") {
            const bool succeeded = !oneIn(3);
            model_.endRefund(number, succeeded);
            verdictsSeen_.insert(succeeded ? "refund.succeeded" : "refund.failed");
            events_.emplace_back(
                [=] { return checkout.report(succeeded ? "refund.succeeded" : "refund.failed", voucher); });
        } else if (voucher.contains("kind") && voucher.at("kind") == "order") {
            json::object paid{{"trade_no", "T" + std::to_string(events_.size())},
                              {"amount", voucher.at("amount").as_int64() + (oneIn(8) ? 1 : 0)}};
            const LedgerModel before = model_;
            if (model_.takePayment(number, paid.at("amount").as_int64()) == "paid") {
                tradesByOrder_[number] = stringOf(paid.at("trade_no"));
            }
            if (const std::string date = stringOf(voucher.at("date")); date.starts_with("2024")) {
                paid["time"] = date + "T04:00:00Z";
                model_.dateBack(before, date);
            }
            events_.emplace_back([=] { return checkout.report("payment.succeeded", voucher, paid); });
        } else if (!events_.empty()) {
            std::swap(events_[below(events_.size())], events_.back());
        } else {
            return;
        }
        QCOMPARE(events_.back()().status, 200);
    }

    /// The provider refunds a paid order unasked, or opens or wins one of its two chargebacks, in any order.
    void hearOfMoneyTakenBack(Client& client, const Checkout& checkout) {
        const auto trade = tradesByOrder_.find(aRecent("order"));
        if (trade == tradesByOrder_.end()) {
            return;
        }
        const auto& [number, tradeNo] = *trade;
        const json::object order = client.get("/v1/vouchers/" + number).json();
        json::object event{{"trade_no", tradeNo}};
        std::string type = oneIn(2) ? "chargeback.won" : "chargeback.opened";
        if (const std::int64_t held = model_.heldByProvider(number); held > 0 && oneIn(2)) {
            type = "refund.succeeded";
            event["out_refund_no"] = "console" + std::to_string(events_.size());
            event["amount"] = 1 + below(held);
            model_.refundAtProvider(number, event.at("amount").as_int64());
            verdictsSeen_.insert("refund.outside");
        } else {
            const int parts = 1 + below(2);
            event["chargeback_no"] = tradeNo + '-' + std::to_string(parts);
            event["amount"] = std::max<std::int64_t>(order.at("amount").as_int64() / parts, 1);
            event["fee"] = below(3);
            model_.hearOfChargeback(number, stringOf(event.at("chargeback_no")), event.at("amount").as_int64(),
                                    type == "chargeback.won");
            verdictsSeen_.insert(type);
        }
        events_.emplace_back([=] { return checkout.report(type, order, event); });
        QCOMPARE(events_.back()().body, R"({"booked":true})");
    }

    json::object newRequest(const std::string& number) {
        if (oneIn(2)) {
            return newPaymentRequest(number);
        }
        switch (below(8)) {
        case 0:
            return reversalOf(number, oneIn(2) ? aRecent("transfer") : aRecentNumber());
        case 1:
            return {{"order_no", number}, {"kind", "deduct"}, {"items", someItems()}};
        case 2:
        case 3:
            return {{"order_no", number}, {"kind", "restock"}, {"items", someItems()}};
        case 4:
            return {{"order_no", number}, {"kind", "restock"}, {"items", someItems()}, {"ref", aRecentNumber()}};
        default:
            const std::string from = anAccount();
            const std::string to = anAccount();
            json::object transfer = transferOf(number, from, to, 1 + below(100));
            if (oneIn(20)) {
                transfer["lines"].as_array().push_back(json::object{{"account", anAccount()}, {"credit", 1}});
            }
            return oneIn(2) ? transfer : with(transfer, {{"items", someItems()}});
        }
    }

    json::object aRequest() {
        const bool repeated = !sent_.empty() && oneIn(15);
        json::object request = repeated ? sent_[below(sent_.size())]
                                        : newRequest(oneIn(20) ? aRecentNumber() : "N" + std::to_string(sent_.size()));
        if (!repeated && oneIn(request.contains("ref") ? 6 : 3)) {
            request["date"] = aPastDate();
        }
        numbersByKind_[stringOf(request.at("kind"))].push_back(stringOf(request.at("order_no")));
        return sent_.emplace_back(std::move(request));
    }

    static std::string verdictOf(const json::value& result) {
        return result.at("status") != 201        ? stringOf(result.at("problem").at("code"))
               : result.at("replayed").as_bool() ? "replayed"
                                                 : "posted";
    }

    void step(Client& client) {
        if (oneIn(25)) {
            const std::string number = aRecentNumber();
            const Answer answer = client.post("/v1/vouchers/" + number + "/void");
            QCOMPARE(answer.status == 200 ? "voided" : answer.code(), model_.voidNumber(number));
            return;
        }
        std::vector<json::object> requests(oneIn(4) ? 2 + below(4) : 1);
        std::ranges::generate(requests, [&] { return aRequest(); });
        const bool atomic = oneIn(2);
        std::vector<std::string> verdicts;
        if (requests.size() == 1) {
            const Answer answer = client.post("/v1/vouchers", requests.front());
            verdicts.push_back(answer.status != 201 ? answer.code() : answer.replayed() ? "replayed" : "posted");
        } else {
            const json::value results = client.post("/v1/batches", batchOf(requests, atomic)).at("/results");
            std::ranges::transform(results.as_array(), std::back_inserter(verdicts), verdictOf);
        }
        QVERIFY2(verdicts == model_.postBatch(requests, atomic), json::serialize(batchOf(requests, atomic)).c_str());
        verdictsSeen_.insert(verdicts.begin(), verdicts.end());
    }

    /// Freezes an account or the merchant, or lifts the one freeze that there is.
    void changeFreeze(const TestMerchant& shop) {
        const auto frozen =
            std::ranges::find_if(model_.accounts, [](const auto& named) { return named.second.frozen; });
        const std::string account = frozen != model_.accounts.end() ? frozen->first
                                    : model_.frozen || oneIn(8)
                                        ? ""
                                        : std::array{"funding", "balance", "wallet", "wallet", "tab"}[below(5)];
        bool& state = account.empty() ? model_.frozen : model_.accounts.at(account).frozen;
        state = !state;
        const std::string verb = state ? "freeze" : "unfreeze";
        book_.must(account.empty() ? Arguments{"merchant", verb, shop.merchantCode()}
                                   : Arguments{"account", verb, account, "--merchant", shop.merchantCode()});
    }

    /// Whether the book and the model would say the same to a voucher, which neither keeps.
    bool agreeOn(Client& client, const json::object& request) {
        LedgerModel trial = model_;
        const std::string expected = trial.post(request);
        model_.refusals = trial.refusals;
        const Answer answer = client.post("/v1/vouchers?dry_run=true", request);
        return (answer.status == 200 ? "posted" : answer.code()) == expected;
    }

    /// Random payouts seldom land on the cap, so these aim at it.
    void tryPayoutsAtTheCap(Client& client) {
        const std::int64_t cap = model_.mayPayOut();
        QCOMPARE(client.get("/v1/accounts/balance").number("/may_pay_out"), cap);
        const json::object early = with(payoutOf("probe", 1 + below(cap + 1)), {{"date", aPastDate()}});
        for (const json::object& payout :
             {payoutOf("probe", std::max<std::int64_t>(cap, 1)), payoutOf("probe", cap + 1), early}) {
            QVERIFY2(agreeOn(client, payout), json::serialize(payout).c_str());
        }
    }

    /// Pays or fails a new payout and has it come back, each of which may be refused.
    void hearFromBank(TestMerchant& shop) {
        const std::string number = "B" + std::to_string(++banked_);
        const json::object payout = payoutOf(number, 1);
        QCOMPARE(shop.postVoucher(payout).status == 201, model_.post(payout) == "posted");
        for (const char* word : {banked_ % 3 == 0 ? "fail" : "confirm", "return"}) {
            const bool done = book_.run({"payout", word, number, "--merchant", shop.merchantCode()}).ok();
            const std::string state = done ? stateOf(shop, number) : "refused";
            QCOMPARE(state, model_.endPayout(number, word));
            payoutStatesSeen_.insert(state);
        }
    }

    /// The figures on which the book and the model disagree.
    QStringList differences(TestMerchant& shop) const {
        QStringList found;
        const auto compare = [&](const std::string& name, const json::value& row, const char* member,
                                 std::int64_t expected) {
            if (row.at(member) != expected) {
                found << QString::fromStdString(name + ' ' + member);
            }
        };
        for (const json::value& account : shop.all("/v1/accounts")) {
            const std::string name = stringOf(account.at("name"));
            compare(name, account, "balance", model_.accounts.at(name).balance);
            compare(name, account, "held", model_.accounts.at(name).held);
        }
        for (const auto& [number, figures] : model_.orders()) {
            if (figuresOf(shop, number) != figures) {
                found << QString("%1 is not %2").arg(number.c_str(), figures.c_str());
            }
        }
        for (const auto& [number, tradeNo] : tradesByOrder_) {
            compare(number, shop.get("/v1/orders/" + number).json(), "charged_back", model_.chargedBack(number));
        }
        for (const json::value& item : shop.all("/v1/items")) {
            const std::string sku = stringOf(item.at("sku"));
            compare(sku, item, "on_hand", model_.items.at(sku).onHand);
            compare(sku, item, "reserved", model_.items.at(sku).reserved);
            compare(sku, item, "version", model_.items.at(sku).version);
        }
        return found;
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
        random_.seed(seed);
        sent_.clear();
        numbersByKind_.clear();
        events_.clear();
        tradesByOrder_.clear();
        TestMerchant shop(book_, first_, {"--fee-bps", "750"});
        const Checkout checkout(book_, first_);
        shop.openAccount("wallet");
        book_.must({"account", "add", "tab", "--merchant", shop.merchantCode(), "--overdraft", "50"});
        shop.addItem("tea");
        shop.addItem("cup");
        model_ = {};
        model_.fee.bps = 750;
        model_.accounts = {{"funding", {1'000'000}}, {"balance", {}}, {"wallet", {}}, {"tab", {50}}};
        model_.items = {{"tea", {}}, {"cup", {}}};
        // With overdraft money in `balance`, what caps a payout is mostly the sum of the accounts.
        const json::object advance =
            with(transferOf("advance", "funding", "balance", 1000 * (seed - 1) + 1), {{"date", "2024-01-02"}});
        shop.mustPost(advance);
        model_.post(advance);

        std::array clients{first_.client(shop.apiKey()), second_.client(shop.apiKey())};
        for (int steps = 1, server = 0; steps <= 500 && !QTest::currentTestFailed(); ++steps) {
            // Long spells on one server use its cache; each switch must discard it.
            server = oneIn(10) ? 1 - server : server;
            step(clients.at(server));
            if (oneIn(3)) {
                hearFromProvider(clients.at(server), checkout);
            }
            if (oneIn(5)) {
                hearOfMoneyTakenBack(clients.at(server), checkout);
            }
            if (steps % 40 == 28 || steps % 40 == 0) {
                changeFreeze(shop);
            }
            if (oneIn(4)) {
                tryPayoutsAtTheCap(clients.at(server));
            }
            verdictsSeen_.insert(model_.refusals.begin(), model_.refusals.end());
            if (steps % 50 == 0) {
                hearFromBank(shop);
            }
            if (steps % 100 == 0) {
                QCOMPARE(differences(shop), QStringList());
            }
        }
    }

    void metEveryEndOfAPayout() {
        QCOMPARE(payoutStatesSeen_, (std::set<std::string>{"failed", "paid_out", "refused", "returned"}));
    }

    /// The damage is an event that only the model hears of, as if the book had dropped it.
    void theModelFindsMoneyTakenBackThatTheBookLacks() {
        TestMerchant shop(book_, first_);
        const Checkout checkout(book_, first_);
        model_ = {};
        model_.accounts = {{"funding", {}}, {"balance", {}}};
        tradesByOrder_ = {{"O", "planted"}};
        checkout.pay(shop.mustPost(orderOf("O", 100)), "planted");
        model_.post(orderOf("O", 100));
        model_.takePayment("O", 100);
        QCOMPARE(differences(shop), QStringList());
        const LedgerModel whole = model_;

        model_.refundAtProvider("O", 30);
        QCOMPARE(differences(shop), (QStringList{"balance balance", "O is not paid 100 30"}));
        QCOMPARE(model_.post(refundOf("R", "O", 71)), "exceeds_original");
        model_ = whole;
        model_.hearOfChargeback("O", "C", 30, false);
        QCOMPARE(differences(shop), (QStringList{"balance balance", "O charged_back"}));
        QCOMPARE(model_.post(refundOf("R", "O", 71)), "exceeds_original");
        model_.hearOfChargeback("O", "C", 30, true);
        QCOMPARE(differences(shop), QStringList());
    }

    void theModelFindsALimitThatTheBookLetsPass_data() {
        QTest::addColumn<QString>("damage");
        for (const char* damage : {"frozen", "held", "money's day", "stock's day"}) {
            QTest::newRow(damage) << damage;
        }
    }

    /// Each damage blinds the book to one rule.
    void theModelFindsALimitThatTheBookLetsPass() {
        QFETCH(const QString, damage);
        TestMerchant shop(book_, first_);
        shop.openAccount("wallet");
        shop.addItem("tea");
        model_ = {};
        model_.accounts = {{"funding", {1'000'000}}, {"balance", {}}, {"wallet", {}}};
        model_.items = {{"tea", {}}};
        const auto post = [&](const json::object& request) {
            model_.post(request);
            return shop.mustPost(request);
        };
        Checkout(book_, first_).pay(post(orderOf("O", 100, {{"account", "wallet"}})), shop.merchantCode());
        model_.takePayment("O", 100);
        post(holdOf("H", "wallet", "funding", 1));
        const std::int64_t funded = post(transferOf("T", "funding", "balance", 100)).number("/seq");
        const std::int64_t stocked = post(stockVoucher("S", "restock", {{"tea", 1}})).number("/seq");
        if (damage == "frozen") {
            book_.must({"account", "freeze", "wallet", "--merchant", shop.merchantCode()});
            model_.accounts["wallet"].frozen = true;
        }
        const json::object longAgo{{"date", "2024-01-02"}};
        const json::object request = damage == "money's day" ? with(transferOf("N", "balance", "funding", 1), longAgo)
                                     : damage == "stock's day"
                                         ? with(stockVoucher("N", "deduct", {{"tea", 1}}), longAgo)
                                         : payoutOf("N", 100);
        const auto plant = [&](int sign) {
            // Once summarised, rows are left alone by the servers' job.
            book_.must({"summarise"});
            const int days = sign * 20'000;
            const store::Sql ofShop("merchant_id = (SELECT id FROM merchants WHERE code = ?)", shop.merchantCode());
            book_.sql().execute(
                damage == "frozen"
                    ? store::Sql("UPDATE tied_holdings SET frozen = frozen - ? WHERE ?", sign * 100, ofShop)
                : damage == "held"        ? store::Sql("UPDATE tied_holdings SET held = held - ? WHERE ?", sign, ofShop)
                : damage == "stock's day" ? store::Sql("UPDATE day_stock SET day = day - ? WHERE item_id IN "
                                                       "(SELECT item_id FROM stock_moves WHERE seq = ?)",
                                                       days, stocked)
                                          : store::Sql("UPDATE day_totals SET day = day - ? WHERE account_id IN "
                                                       "(SELECT account_id FROM entries WHERE seq = ?)",
                                                       days, funded));
        };
        QVERIFY(agreeOn(shop, request));
        plant(1);
        // The first server remembers the days as they were.
        Client fresh = second_.client(shop.apiKey());
        const bool agreed = agreeOn(fresh, request);
        plant(-1);
        QVERIFY(!agreed);
    }

    void cleanupTestCase() {
        book_.must({"verify"});
        QCOMPARE(platformBalance(book_, "suspense"), 0);
        for (const char* verdict : {"posted",
                                    "replayed",
                                    "order_no_conflict",
                                    "voided",
                                    "batch_aborted",
                                    "unknown_ref",
                                    "already_reversed",
                                    "exceeds_original",
                                    "unknown_account",
                                    "unknown_item",
                                    "unbalanced",
                                    "version_conflict",
                                    "insufficient_stock",
                                    "insufficient_funds",
                                    "hold_ended",
                                    "order_not_open",
                                    "refund.succeeded",
                                    "refund.failed",
                                    "refund.outside",
                                    "chargeback.opened",
                                    "chargeback.won",
                                    "merchant_frozen",
                                    "account_frozen",
                                    "invalid_request",
                                    "insufficient_stock: on an earlier day",
                                    "insufficient_funds: on an earlier day",
                                    "insufficient_funds: not yet earned",
                                    "insufficient_funds: frozen money",
                                    "insufficient_funds: held money"}) {
            QVERIFY2(verdictsSeen_.contains(verdict), verdict);
        }
    }
};

COUNTERFOIL_SUITE(RandomRunTest)

} // namespace counterfoil::test

#include "random_run_test.moc"
