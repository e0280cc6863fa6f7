#include "tests/bench/breadth.h"

#include "tests/bench/rig.h"
#include "tests/files/workbooks.h"
#include "tests/providers/payments.h"

namespace counterfoil::bench {
namespace {

constexpr std::int64_t orderAmount = 1200;
constexpr int itemCount = 200;

/// One book in which everything is done `count` times. It starts with 10,000 vouchers that fund its wallets, so at the
/// usual sizes the larger book has seven times the vouchers.
class Tour {
public:
    Tour(const Settings& settings, int count) : rig_(settings.folder), count_(count) {
        rig_.command({"merchant", "set", "shop", "--fee-bps", "60"});
        secret_ = stringOf(
            json::parse(rig_.command({"channel", "add", "checkout", "--type", "generic"}).output).at("secret"));
        test::Client client(rig_.url(), rig_.shop().key);
        for (int item = 0; item < itemCount; ++item) {
            client.put("/v1/items/" + skuAt(item), R"({"name":"An item","revision":1})");
            client.post("/v1/vouchers", test::stockVoucher(skuAt(item), "restock", {{skuAt(item), openingStock}}));
        }
    }

    Timings run() {
        moneyAndStock();
        payments();
        timings_.emplace_back("an import, a row each", rig_.importTransfers(count_));
        files();
        papers();
        workbook();
        timings_.emplace_back("`verify`", rig_.audit().elapsed);
        return timings_;
    }

private:
    static std::string skuAt(int index) { return "sku-" + std::to_string(index % itemCount); }
    static std::string walletAt(int index) { return walletName(static_cast<int>(index * 7919LL % walletCount)); }
    static json::object oneItem(int index) { return {{"items", test::itemsOf({{skuAt(index), 1}})}}; }

    /// Scattered through the index, as real order numbers are.
    static std::string numberAt(const std::string& series, int index) {
        return 'n' + transferAt(Shape::Spread, index).orderNo + series;
    }

    /// Returns the answers' bodies, in the order in which they came.
    std::vector<std::string> send(const std::string& title, int status,
                                  const std::function<std::string(int)>& request) {
        int index = 0;
        std::vector<std::string> bodies;
        Traffic traffic = Rig::expecting(status, [&] { return request(index++); });
        traffic.judge = [&, judge = traffic.judge](std::string_view answer) {
            bodies.emplace_back(answer.substr(answer.find("\r\n\r\n")));
            return judge(answer);
        };
        const Tally tally = rig_.run({.connections = usualConnections, .requests = count_}, traffic);
        if (std::ranges::find(timings_, title, &Timings::value_type::first) == timings_.end()) {
            timings_.emplace_back(title, tally.elapsed);
        }
        return bodies;
    }

    /// `voucher` gets an order number of the series, and its index.
    std::vector<std::string> post(const std::string& kind, const std::string& series,
                                  const std::function<json::object(const std::string&, int)>& voucher) {
        return send('`' + kind + '`', 201, [&](int index) {
            return rig_.shop().request("POST", "/v1/vouchers",
                                       json::serialize(voucher(numberAt(series, index), index)));
        });
    }

    void postEnding(const std::string& kind, const std::string& ofSeries) {
        post(kind, kind, [&](const std::string& number, int index) {
            return test::endingOf(number, kind, numberAt(ofSeries, index));
        });
    }

    void moneyAndStock() {
        post("transfer", "t", [](const std::string& number, int index) {
            return test::transferOf(number, walletAt(index), "balance", 1000);
        });
        for (const char* kind : {"deduct", "restock"}) {
            post(kind, kind, [&](const std::string& number, int index) {
                return test::stockVoucher(number, kind, {{skuAt(index), 1}});
            });
        }
        postEnding("reversal", "t");
        for (const std::string ending : {"capture", "release"}) {
            post("hold", "h" + ending, [](const std::string& number, int index) {
                return test::with(test::holdOf(number, walletAt(index), "balance", 500), oneItem(index));
            });
            postEnding(ending, "h" + ending);
        }
        send("a void", 200,
             [&](int index) { return rig_.shop().request("POST", "/v1/vouchers/" + numberAt("v", index) + "/void"); });
    }

    void callBack(const std::string& title, const std::function<json::object(int)>& event) {
        send(title, 200, [&](int index) { return rig_.shop().callback(secret_, event(index)); });
    }

    void payments() {
        const auto order = [](const std::string& number, int index) {
            return test::orderOf(number, orderAmount, oneItem(index));
        };
        post("order", "unpaid", order);
        postEnding("close", "unpaid");

        const std::vector<std::string> orders = post("order", "o", order);
        callBack("a payment's callback", [&](int index) -> json::object {
            const std::string tradeNo = numberAt("trade", index);
            bill_ += tradeNo + ',' + formatDecimal(orderAmount, 2) + ',' + formatInstant(now()) + '\n';
            return {{"type", "payment.succeeded"},
                    {"out_trade_no", json::parse(orders[index]).at("out_trade_no")},
                    {"trade_no", tradeNo},
                    {"amount", orderAmount},
                    {"currency", "CNY"}};
        });
        const std::vector<std::string> refunds = post("refund", "r", [](const std::string& number, int index) {
            return test::refundOf(number, numberAt("o", index), orderAmount / 2);
        });
        callBack("a refund's callback", [&](int index) {
            const json::value refund = json::parse(refunds[index]);
            json::object event{{"type", "refund.succeeded"}};
            for (const char* member : {"out_trade_no", "trade_no", "out_refund_no", "amount", "currency"}) {
                event[member] = refund.at(member);
            }
            return event;
        });
        post("payout", "p", [](const std::string& number, int) { return test::payoutOf(number, 10); });
    }

    void timeCommand(const std::string& title, const test::Arguments& arguments) {
        timings_.emplace_back(title, rig_.command(arguments).elapsed);
    }

    void files() {
        const std::string file = rig_.scratch("file");
        test::writeFile(file, bill_);
        timeCommand("`reconcile`, a row each", {"reconcile", file, "--channel", "checkout"});
        for (const std::string name : {"journal", "trial-balance", "merchant-statement", "gl-vouchers", "daily-volume",
                                       "stock-movements", "vouchers", "orders", "refunds", "payouts", "exceptions",
                                       "notable-vouchers", "coverage", "fee-income", "ageing"}) {
            timeCommand("report `" + name + '`', {"report", name, "--out", file});
        }
        timeCommand("report `account-statement`",
                    {"report", "account-statement", "--merchant", "shop", "--account", "balance", "--out", file});
        for (const std::string format : {"jsonl", "hledger", "xlsx", "pdf"}) {
            timeCommand("the transfers' journal as " + format,
                        {"report", "journal", "--kind", "transfer", "--account", "balance", "--merchant", "shop",
                         "--format", format, "--out", file});
        }
        timeCommand("report `audit-sample`", {"report", "audit-sample", "--seed", "7", "--out", file});
        timeCommand("a search for text that no voucher has",
                    {"report", "vouchers", "--text", "nowhere", "--out", file});
        timeCommand("`totals` of orders", {"totals", "orders"});
        timeCommand("`pack`", {"pack", "--out", file});
        timeCommand("`verify PACK`", {"verify", file});
    }

    void papers() {
        const std::string file = rig_.scratch("paper.pdf");
        const std::string month = rig_.firstDay().substr(0, 7);
        for (const std::string paper : {"vouchers", "statement", "confirmation", "trial-balance"}) {
            timeCommand("`print` the month's " + paper, {"print", "--paper", paper, "--month", month, "--out", file});
        }
    }

    void workbook() {
        QString rows = test::sheetRow({"order_no", "debit_account", "credit_account", "amount"});
        for (int index = 0; index < count_; ++index) {
            rows += test::sheetRow(
                {numberAt("x", index).c_str(), walletAt(index).c_str(), "balance", test::numberCell("1.5")});
        }
        const std::string file = rig_.scratch("rows.xlsx");
        test::writeFile(file, test::TestWorkbook{{{"Rows", rows}}}.bytes().toStdString());
        timeCommand("an xlsx import's `--dry-run`", {"import", "vouchers", file, "--merchant", "shop", "--dry-run"});
        timeCommand("that import, a row each", {"import", "vouchers", file, "--merchant", "shop"});
    }

    Rig rig_;
    int count_;
    std::string secret_;
    std::string bill_ = "trade_no,amount,time\n";
    Timings timings_;
};

} // namespace

void measureBreadth(const Settings& settings, Findings& findings) {
    findings.addAtTwoSizes(std::max(10, static_cast<int>(settings.period.count() * 2000)),
                           [&](int count) { return Tour(settings, count).run(); });
}

} // namespace counterfoil::bench
