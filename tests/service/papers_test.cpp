#include "core/layout/paper.h"
#include "tests/files/files.h"
#include "tests/providers/payments.h"
#include "tests/runner/suite.h"
#include "tests/support/receipts.h"
#include "tests/support/staff.h"

#include <QRegularExpression>

#include <random>

namespace counterfoil::test {

/// What a finance department prints, and what an auditor is given.
class PapersTest : public QObject {
    Q_OBJECT

    TestBook book_{{"--start", "2023-12-01"}};
    TestServer server_{book_};
    TestMerchant shop_{book_, server_, {"--fee-bps", "100"}};
    Checkout checkout_{book_, server_};
    TestStaff clerk_{book_, server_, "clerk"};
    TestStaff approver_{book_, server_, "approver"};
    const Arguments february_{"--from", "2024-02-01", "--to", "2024-02-29"};
    int posted_ = 0;
    std::int64_t manual_ = 0;
    std::int64_t large_ = 0;

    static Arguments joined(Arguments first, const Arguments& more) {
        first.insert(first.end(), more.begin(), more.end());
        return first;
    }

    json::object transferOn(const std::string& date, std::int64_t amount) {
        return with(transferOf("T" + std::to_string(++posted_), "funding", "balance", amount), {{"date", date}});
    }

    std::int64_t postManual(const std::string& date, const json::array& lines, const json::object& more = {}) {
        const Answer draft =
            clerk_.must("/drafts", with({{"date", date}, {"memo", "二月账户管理费"}, {"lines", lines}}, more));
        return approver_.must("/drafts/" + std::to_string(draft.number("/id")) + "/approve").number("/seq");
    }

    static json::array bankCharges(int count) {
        json::array lines{json::object{{"account", "bank"}, {"platform", true}, {"credit", 1500 * count}}};
        lines.resize(count + 1, json::object{{"account", "channel_costs"}, {"platform", true}, {"debit", 1500}});
        return lines;
    }

    /// A PDF's text, with no spaces.
    QString printed(const Arguments& command) const {
        book_.must(joined(command, {"--out", book_.scratch("paper.pdf")}));
        return pdfText(book_.scratch("paper.pdf")).remove(' ');
    }

    /// What the desk would send to its printer.
    std::vector<layout::Paper> pagesOf(json::object order) {
        order["format"] = "pages";
        const Answer task = clerk_.ended(clerk_.submit("/prints", order));
        const std::string file = clerk_.get("/tasks/" + std::to_string(task.number("/id")) + "/file/0").body;
        std::vector<layout::Paper> papers;
        std::ranges::transform(QByteArray::fromStdString(file).trimmed().split('\n'), std::back_inserter(papers),
                               layout::paperFromWire);
        return papers;
    }

    /// "记-0001 2024年2月1日" for each voucher.
    static QStringList numbersIn(const std::vector<layout::Paper>& slips) {
        QStringList numbers;
        for (const layout::Paper& slip : slips) {
            const auto& caption = slip.head.at(1).lines.at(0).boxes;
            const auto first = QRegularExpression("(记-[-\\d]+)（1/").match(caption.at(2).text.c_str());
            if (first.hasMatch()) {
                numbers << first.captured(1) + ' ' + caption.at(1).text.c_str();
            }
        }
        return numbers;
    }

    static void mustHold(const QString& text, const QStringList& wanted) {
        for (QString words : wanted) {
            QVERIFY2(text.contains(words.remove(' ')), qPrintable(words + " is not in " + text));
        }
    }

    static std::int64_t sumOf(const std::vector<json::object>& rows, const char* column, std::string_view level) {
        std::int64_t sum = 0;
        for (const json::object& row : rows) {
            sum += row.at("level").as_string() == level ? row.at(column).as_int64() : 0;
        }
        return sum;
    }

    std::string seqsNotableFor(const std::string& reason, const Arguments& more = {}) const {
        return columnOf(book_.report("notable-vouchers", joined({"--state", reason}, more)), "seq");
    }

private slots:
    void initTestCase() {
        book_.must({"book", "set", "--name", "杭州示例科技有限公司"});
        book_.must({"merchant", "set", shop_.merchantCode(), "--name", "西湖茶馆"});
        book_.must({"user", "set", "clerk", "--name", "制单员甲"});
        book_.must({"user", "set", "approver", "--name", "审核员乙"});
        std::mt19937 random(7);
        std::vector<json::object> transfers;
        transfers.reserve(60);
        for (int at = 0; at < 60; ++at) {
            const Date date = *parseDate("2023-12-20") + std::chrono::days(random() % 80);
            transfers.push_back(transferOn(formatDate(date), 1000 + std::int64_t(random() % 9000)));
        }
        QCOMPARE(shop_.post("/v1/batches", batchOf(transfers, true)).number("/results/0/status"), 201);
        const Answer order = shop_.mustPost(with(orderOf("O1", 10'000), {{"date", "2024-02-05"}}));
        checkout_.report("payment.succeeded", order.json(),
                         {{"trade_no", "trade-1"}, {"time", "2024-02-05T04:00:00Z"}});
        shop_.mustPost(with(payoutOf("P1", 3000), {{"date", "2024-02-06"}}));
        manual_ = postManual("2024-02-10", bankCharges(1));
        large_ = shop_.mustPost(transferOn("2024-02-11", 900'000)).number("/seq");
    }

    void theTrialBalanceHasEachFigureOnItsSide() {
        std::map<std::string, std::array<std::int64_t, 2>> year;
        for (const json::object& entry : book_.report("journal", {"--from", "2024-01-01", "--to", "2024-02-29"})) {
            year[stringOf(entry.at("account"))][0] += entry.at("debit").as_int64();
            year[stringOf(entry.at("account"))][1] += entry.at("credit").as_int64();
        }
        const auto accounts = book_.report("trial-balance", february_);
        for (const json::object& row : accounts) {
            for (const std::string balance : {"opening", "closing"}) {
                QCOMPARE(row.at(balance + "_debit"), std::max<std::int64_t>(-row.at(balance).as_int64(), 0));
                QCOMPARE(row.at(balance + "_credit"), std::max<std::int64_t>(row.at(balance).as_int64(), 0));
            }
            QCOMPARE(row.at("year_debit"), year[stringOf(row.at("account"))][0]);
            QCOMPARE(row.at("year_credit"), year[stringOf(row.at("account"))][1]);
        }
        const json::object bank = book_.report("trial-balance", {"--account", "bank", "--language", "zh_CN"}).at(0);
        QCOMPARE(stringOf(bank.at("gl_code")) + stringOf(bank.at("title")), "1002银行存款");
    }

    void theGroupedTrialBalanceFoldsMerchantsAndItsTotalsAgree() {
        const auto accounts = book_.report("trial-balance", february_);
        const auto grouped = book_.report("trial-balance", joined(february_, {"--view", "grouped"}));
        const auto opened = book_.report("trial-balance", joined(february_, {"--view", "merchants"}));
        QCOMPARE(columnOf(grouped, "gl_code"), "1002,1002,1012,1012,2241,2241,2241,6001,6001,6603,6603,");
        QCOMPARE(columnOf(opened, "account"), "balance,funding");
        for (const char* column : {"opening", "debit", "credit", "year_debit", "year_credit", "closing"}) {
            QCOMPARE(sumOf(grouped, column, "total"), sumOf(accounts, column, "account"));
            QCOMPARE(sumOf(grouped, column, "total"), sumOf(grouped, column, "subtotal"));
            QCOMPARE(sumOf(grouped, column, "merchants"), sumOf(opened, column, "account"));
        }
        for (const std::string pair : {"opening_", "", "year_", "closing_"}) {
            QCOMPARE(grouped.back().at(pair + "debit"), grouped.back().at(pair + "credit"));
        }
        const auto all =
            book_.report("trial-balance", joined(february_, {"--view", "grouped", "--empty-rows", "show"}));
        QVERIFY(columnOf(all, "account").find("suspense") != std::string::npos);
        QVERIFY(book_.run({"report", "trial-balance", "--view", "flat"}).failedWith("grouped, merchants"));
    }

    void theTrialBalanceIsAPaperInEitherLanguage() {
        const Arguments report = joined({"report", "trial-balance"}, february_);
        const QString chinese = printed(joined(report, {"--format", "pdf", "--language", "zh_CN"}));
        mustHold(chinese, {"科目余额表", "杭州示例科技有限公司", "2024年2月", "期初余额", "本年累计发生额",
                           "其他应付款（小计）", "合计"});
        QVERIFY2(!chinese.contains("funding") && !chinese.contains(QRegularExpression("-\\d+\\.\\d\\d")),
                 qPrintable(chinese));
        mustHold(printed({"print", "--paper", "trial-balance", "--month", "2024-02", "--language", "en"}),
                 {"Trial balance", "February 2024", "Year to date", "Other payables (subtotal)"});

        book_.must(joined(report, {"--format", "xlsx", "--out", book_.scratch("balance.xlsx")}));
        const QByteArray sheet = unzipped(book_.scratch("balance.xlsx"))["xl/worksheets/sheet1.xml"];
        for (const char* part :
             {R"(<mergeCell ref="A3:A4"/>)", R"(<mergeCell ref="C3:D3"/>)", "Closing balance", "<v>15</v>"}) {
            QVERIFY2(sheet.contains(part), part);
        }
    }

    void aVoucherNamesItsCompanyAccountsAndPeople() {
        const QString text = printed({"print", std::to_string(manual_)});
        mustHold(text, {"记账凭证", "杭州示例科技有限公司", "2024年2月10日", "二月账户管理费", "1002银行存款",
                        "合计：人民币壹拾伍元整", "制单：制单员甲", "审核：审核员乙", "附件0张", "凭证号：记-00"});
        QVERIFY(text.indexOf("6603") < text.indexOf("1002银行存款"));
        QVERIFY(!text.contains("staff/"));
        mustHold(printed({"print", std::to_string(manual_), std::to_string(large_), "--language", "en"}),
                 {"Accounting voucher", "No. J-00", "Bank deposits", "Made by: 西湖茶馆", "9,000.00"});
    }

    void aVoucherHasItsLinesSummariesAndCountsItsAttachments() {
        json::array lines = bankCharges(1);
        lines.back().as_object()["summary"] = "网银年费";
        const json::object receipt{{"name", "回单.pdf"},
                                   {"sha256", clerk_.submit("/attachments", receiptSaying("1")).text("/sha256")}};
        json::object more;
        more["attachments"].emplace_array().push_back(receipt);
        const QString text = printed({"print", std::to_string(postManual("2024-03-30", lines, more))});
        mustHold(text, {"网银年费", "二月账户管理费1002", "附件1张"});
        QCOMPARE(text.count("二月账户管理费"), 1);
    }

    void aLongVoucherCarriesItsSumsForward() {
        const QString text = printed({"print", std::to_string(postManual("2024-03-31", bankCharges(13)))});
        QCOMPARE(text.count("二月账户管理费"), 14);
        mustHold(text,
                 {"（3/3）", "过次页105.00", "承前页105.00", "过次页195.00", "合计：人民币壹佰玖拾伍元整195.00195.00"});
    }

    void aMonthsVouchersAddUpToItsTrialBalance() {
        WideSum debits = 0;
        for (const layout::Paper& slip : pagesOf({{"paper", "vouchers"}, {"month", "2024-02"}})) {
            const auto& sums = slip.body.back().lines.at(0).boxes;
            debits += sums.at(0).text.starts_with("合计") ? sums.at(1).amount.value().minor : 0;
        }
        QCOMPARE(std::int64_t(debits), sumOf(book_.report("trial-balance", february_), "debit", "account"));
    }

    void runningNumbersHaveNoGapsAndSurviveBackdating() {
        const json::object month{{"paper", "vouchers"}, {"month", "2024-02"}};
        const QStringList before = numbersIn(pagesOf(month));
        const QStringList itemsBefore = numbersIn(pagesOf(with(month, {{"items", true}})));
        for (qsizetype at = 0; at < before.size(); ++at) {
            QVERIFY2(before[at].startsWith(QString::asprintf("记-%04d ", int(at + 1))), qPrintable(before[at]));
        }
        json::array every;
        for (const json::object& voucher : book_.report("vouchers", february_)) {
            every.emplace_back(voucher.at("voucher_no"));
        }
        // The order moves no money, and summaries cannot be selected.
        const QStringList selected = numbersIn(pagesOf({{"paper", "vouchers"}, {"vouchers", every}}));
        QCOMPARE(std::size_t(selected.size()), every.size() - 1);
        QCOMPARE(selected.filter(QRegularExpression("-\\d+-")), itemsBefore.filter(QRegularExpression("-\\d+-")));

        postManual("2024-02-01", bankCharges(1));
        for (const char* day : {"01", "02", "03", "04", "05"}) {
            shop_.mustPost(transferOn(std::string("2024-02-") + day, 2000));
        }
        const QStringList after = numbersIn(pagesOf(month));
        QCOMPARE(after.first(before.size()), before);
        QCOMPARE(after.at(before.size()), QString::asprintf("记-%04d 2024年2月1日", int(before.size() + 1)));
        const QStringList itemsAfter = numbersIn(pagesOf(with(month, {{"items", true}})));
        QVERIFY(std::ranges::all_of(itemsBefore, [&](const QString& one) { return itemsAfter.contains(one); }));
    }

    void aStatementNamesFeesAndALetterAsksForAReply() {
        const Arguments ofShop{"--month", "2024-02", "--merchant", shop_.merchantCode()};
        mustHold(printed(joined({"print", "--paper", "statement"}, ofShop)),
                 {"商户对账单", "西湖茶馆", "减：手续费", "2024-02-050.00100.001.0099.00",
                  "合计0.00100.000.001.0030.000.0069.00"});
        mustHold(printed(joined({"print", "--paper", "confirmation"}, ofShop)),
                 {"询证函", "致：西湖茶馆", "截至2024年2月29日", "CNY69.00", "尚未付出的提现CNY30.00", "玖拾玖元整",
                  "信息证明无误"});

        book_.addMerchant("quiet");
        const QString letters = printed({"print", "--paper", "confirmation", "--to", "2024-02-29", "--language", "en"});
        QCOMPARE(letters.count("Confirmationofbalance"), 2);
        QVERIFY(letters.section('\f', 1, 1).contains("Toquiet:") != letters.section('\f', 1, 1).contains("西湖茶馆"));
    }

    void refusesAnOrderThatMakesNoSense() {
        const std::vector<std::pair<Arguments, const char*>> refusals{
            {{}, "either by their numbers or for a whole month"},
            {{"1", "--month", "2024-02"}, "either by their numbers or for a whole month"},
            {{"--month", "2024-06"}, "No voucher of 2024-06 moves money"},
            {{"--paper", "poster", "--month", "2024-02"}, "vouchers, statement, confirmation"},
            {{"--paper", "statement"}, "takes a month or a last day"},
            {{"--paper", "statement", "--month", "2999-01"}, "no day within those dates"},
            {{"--paper", "statement", "--month", "2024-02", "--merchant", "nobody"}, "nobody"}};
        for (const auto& [arguments, cause] : refusals) {
            const Ran ran = book_.run(joined({"print", "--out", book_.scratch("none.pdf")}, arguments));
            QVERIFY2(ran.failedWith(cause), ran.describe());
        }
        QVERIFY(!std::filesystem::exists(book_.scratch("none.pdf")));
    }

    void findsTheVouchersThatDeserveALook() {
        const Arguments tenth{"--from", "2024-02-10", "--to", "2024-02-10"};
        QCOMPARE(seqsNotableFor("manual", tenth), std::to_string(manual_));
        QCOMPARE(seqsNotableFor("large"), std::to_string(large_));
        QCOMPARE(seqsNotableFor("large", {"--large", "900000"}), std::to_string(large_));
        QCOMPARE(seqsNotableFor("large", {"--large", "900001"}), "");
        QCOMPARE(seqsNotableFor("backdated", february_), columnOf(book_.report("vouchers", february_), "seq"));

        const std::string plain =
            std::to_string(shop_.mustPost(transferOf("plain", "funding", "balance", 1000)).number("/seq"));
        const Answer wrong = shop_.mustPost(transferOf("wrong", "funding", "balance", 1000));
        const Answer undone = shop_.mustPost(reversalOf("undo", "wrong"));
        const json::object settled =
            book_.must({"channel", "settle", checkout_.name, "--amount", "500", "--reference", "R1"}).json();
        QCOMPARE(seqsNotableFor("reversed"), std::to_string(wrong.number("/seq")));
        QCOMPARE(seqsNotableFor("reversal"), std::to_string(undone.number("/seq")));
        QVERIFY(seqsNotableFor("operator_alone").ends_with(',' + json::serialize(settled.at("seq"))));
        QCOMPARE(seqsNotableFor("one_person"), "");
        for (const json::object& row : book_.report("notable-vouchers")) {
            QVERIFY(json::serialize(row.at("seq")) != plain && !row.at("rule").as_string().empty());
        }
    }

    void theSampleCanBeDrawnAgainFromAPack() {
        const QString formats = QString::fromStdString(readFile(sourceDir() / "docs/formats.md"));
        const QString script =
            QRegularExpression("(?s)## Drawing a sample.*?```python\n(.*?)```").match(formats).captured(1);
        book_.must({"pack", "--out", book_.scratch("pack.zip")});
        const auto drawn = [this](const std::string& seed, const char* size) {
            return columnOf(book_.report("audit-sample", joined(february_, {"--seed", seed, "--sample-size", size})),
                            "seq");
        };
        for (const char* size : {"8", "1000"}) {
            const Ran again = runProgram("python3", {"-c", script.toStdString(), book_.scratch("pack.zip"), "审计 2024",
                                                     size, "2024-02-01", "2024-02-29"});
            QCOMPARE(QString::fromStdString(again.out + again.err).trimmed().replace('\n', ',').toStdString(),
                     drawn("审计 2024", size));
        }
        QVERIFY(drawn("1", "8") != drawn("2", "8"));
        QVERIFY(book_.run({"report", "audit-sample"}).failedWith("needs a seed"));
        QVERIFY(
            book_.run({"report", "audit-sample", "--seed", "1", "--sample-size", "1001"}).failedWith("from 1 to 1000"));
    }
};

COUNTERFOIL_SUITE(PapersTest)

} // namespace counterfoil::test

#include "papers_test.moc"
