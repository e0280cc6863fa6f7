#include "tests/files/files.h"
#include "tests/files/statements.h"
#include "tests/files/workbooks.h"
#include "tests/providers/payments.h"
#include "tests/runner/suite.h"
#include "tests/support/staff.h"

#include <QDate>
#include <QRandomGenerator>

#include <algorithm>

namespace counterfoil::test {

/// Banks' statements, against the book. Each function has a bank account of its own.
class BankTest : public QObject {
    Q_OBJECT

    TestBook book_{{"--start", "2024-01-01", "--zone", "UTC"}};
    TestServer server_{book_};
    Checkout checkout_{book_, server_};
    TestStaff clerk_{book_, server_, "clerk"};
    TestStaff approver_{book_, server_, "approver"};
    TestMerchant shop_{book_, server_};
    std::string account_;
    int numbered_ = 0;

    static QString day(int number) { return QDate(2024, 1, 1).addDays(number - 1).toString(Qt::ISODate); }
    static std::string idOf(const json::object& row) { return json::serialize(row.at("id")); }
    static std::string countsOf(const json::object& result) {
        return json::serialize(json::array{result.at("lines"), result.at("matched"), result.at("unmatched")});
    }

    Ran bring(const QByteArray& file) const {
        return book_.run({"bank", "import", saved(book_.scratch("statement"), file), "--account", account_, "--json"});
    }

    json::object upload(const QByteArray& file, TestStaff& user) const {
        return user.ended(user.submit("/bank-statements?account=" + account_, file.toStdString()))
            .at("/result")
            .as_object();
    }

    std::vector<json::object> lines(const std::string& more = "") {
        return clerk_.rows("bank-lines?account=" + account_ + more);
    }
    std::int64_t inBank() const { return -platformBalance(book_, account_); }

    /// The amounts of the reconciliation's headings. Those of a word that comes twice are under "word" and "word2".
    std::map<std::string, std::int64_t> reconciliation(int upTo = 100) {
        std::map<std::string, std::int64_t> amounts;
        for (const json::object& row :
             clerk_.rows("bank-reconciliation?account=" + account_ + "&to=" + day(upTo).toStdString())) {
            if (!row.at("amount").is_null()) {
                const std::string item = stringOf(row.at("item"));
                amounts[item == "adjusted_balance" && amounts.contains(item) ? item + '2' : item] +=
                    row.at("amount").as_int64();
            }
        }
        return amounts;
    }

    /// A manual voucher that brings money into the account. Returns its seq.
    std::string enter(std::int64_t fen, int on, const std::string& memo = "by hand") {
        const json::array sides{
            json::object{{"account", fen > 0 ? account_ : "opening"}, {"debit", std::abs(fen)}, {"platform", true}},
            json::object{{"account", fen > 0 ? "opening" : account_}, {"credit", std::abs(fen)}, {"platform", true}}};
        const Answer draft =
            clerk_.must("/drafts", {{"lines", sides}, {"date", day(on).toStdString()}, {"memo", memo}});
        return std::to_string(
            approver_.must("/drafts/" + std::to_string(draft.number("/id")) + "/approve").number("/seq"));
    }

    struct Run {
        std::string id;
        QString reference;
        std::vector<std::string> numbers;
        QStringList references;
    };

    Run runOf(const std::vector<std::int64_t>& amounts) {
        Run run;
        for (std::size_t at = 0; at < amounts.size();) {
            std::vector<json::object> batch;
            for (; at < amounts.size() && batch.size() < 300; ++at) {
                run.numbers.push_back("P" + std::to_string(++numbered_));
                batch.push_back(with(payoutOf(run.numbers.back(), amounts[at]), {{"date", "2024-01-03"}}));
            }
            shop_.post("/v1/batches", batchOf(batch));
        }
        const json::object made = book_.must({"payout-run", "create", "--account", account_}).json();
        run.id = idOf(made);
        run.reference = stringOf(made.at("reference")).c_str();
        book_.must({"payout-run", "export", run.id, "--format", "csv", "--out", book_.scratch("run")});
        for (const QString& row : QString::fromStdString(readFile(book_.scratch("run"))).trimmed().split('\n').mid(1)) {
            run.references << row.section(',', 0, 0);
        }
        return run;
    }

    std::string statesOf(const Run& run) {
        std::string states;
        for (const std::string& number : run.numbers) {
            states.append(states.empty() ? "" : ",").append(stateOf(shop_, number));
        }
        return states;
    }

    void takes(const Checkout& checkout, std::int64_t amount, int on) {
        const std::string number = "O" + std::to_string(++numbered_);
        const Answer order = shop_.mustPost(orderOf(number, amount, {{"date", "2024-01-01"}}));
        checkout.report("payment.succeeded", order.json(),
                        {{"trade_no", number}, {"time", day(on).toStdString() + "T10:00:00Z"}});
    }

private slots:
    void initTestCase() {
        takes(checkout_, 10'000'000, 1);
        book_.must({"merchant", "set", shop_.merchantCode(), "--payee-name", "Tea Ltd", "--payee-account",
                    "6222020200112233445", "--payee-bank", "ICBKCNBJ"});
    }

    void init() {
        account_ = "bank" + std::to_string(++numbered_);
        book_.must({"account", "add", account_, "--type", "asset"});
    }

    void addsNoLineTwiceYetKeepsEqualLines() {
        const StatedLine fee{day(5), -100, "", "", "fee"};
        const QByteArray first = plainStatement({{day(4), 900, "A"}, fee, fee});
        for (int turn = 0; turn < 2; ++turn) {
            const Ran ran = bring(first);
            QCOMPARE(ran.exitCode, 2);
            QCOMPARE(countsOf(ran.json()), "[3,0,3]");
        }
        const json::object second = bring(plainStatement({fee, fee, fee, {day(6), 50, "B"}})).json();
        QCOMPARE(countsOf(second), "[4,0,4]");
        QCOMPARE(bring(camtDocument(camtStatement(600, 650, day(6), camtEntry({day(6), 50, "B", "X", "other words"}))))
                     .json()
                     .at("added"),
                 0);
        const TestWorkbook workbook{
            {{"流水", sheetRow({"交易日期", "贷方发生额", "借方发生额"}) + sheetRow({day(4), numberCell("9")})}}};
        QCOMPARE(bring(workbook.bytes()).json().at("added"), 0);
        QCOMPARE(columnOf(lines(), "amount"), "900,-100,-100,-100,50");

        book_.must({"bank", "withdraw", json::serialize(second.at("statement")), "--note", "wrong"});
        QCOMPARE(columnOf(lines(), "amount"), "900,-100,-100,50");
    }

    void tellsEqualLinesOfOneDayApartByTheBalances() {
        const QString fee = camtEntry({day(5), -100, "", "", "fee"});
        for (const std::int64_t opening : {0, -100, -200, -300}) {
            bring(camtDocument(camtStatement(opening, opening - 100, day(5), fee))).json();
        }
        QCOMPARE(bring(camtDocument(camtStatement(-100, -200, day(5), fee), 3)).json().at("added"), 0);
        QCOMPARE(lines().size(), 4);
        QCOMPARE(reconciliation()["bank_balance"], -400);
        QVERIFY(!reconciliation().contains("statement_gap"));
    }

    void refusesAWrongStatementAndShowsAGap() {
        QVERIFY(bring(camtDocument(camtStatement(0, 101, day(5), camtEntry({day(5), 100})))).failedWith("disagrees"));
        QVERIFY(lines().empty());
        const json::object first = bring(plainStatement({{day(5), 100}}, 700)).json();
        QVERIFY(stringOf(first.at("warning"))
                    .starts_with("The first statement opens on 2024-01-05 with 7.00 CNY, and the book with 0.00"));
        QCOMPARE(reconciliation()["opening_difference"], 700);
        enter(700, 20);
        QVERIFY(!reconciliation().contains("opening_difference"));

        QCOMPARE(bring(plainStatement({{day(9), 5}}, 830)).json().at("gaps"), 1);
        QCOMPARE(reconciliation()["statement_gap"], 30);
        QVERIFY(columnOf(clerk_.rows("bank-statements?account=" + account_), "gap").find("changes by 0.30 CNY") !=
                std::string::npos);
        QCOMPARE(bring(plainStatement({{day(7), 30}}, 800)).json().at("gaps"), 0);
        QCOMPARE(reconciliation()["bank_balance"], 835);
    }

    void booksWhatReferenceAndAmountProve() {
        const Run run = runOf({100, 200, 300, 400});
        const std::int64_t before = shop_.balanceOf("balance");
        const QByteArray file = plainStatement({{day(5), 200, run.references[1], "", "account closed"},
                                                {day(5), -100, run.references[0]},
                                                {day(5), -200, "N2", "", "代发" + run.references[1].toLower()},
                                                {day(5), -301, run.references[2]},
                                                {day(6), -100, run.references[0]},
                                                {day(6), -400, "N4", "Tea Ltd"}});
        QCOMPARE(countsOf(bring(file).json()), "[6,3,3]");
        QCOMPARE(countsOf(bring(file).json()), "[6,3,3]");
        QCOMPARE(statesOf(run), "paid_out,returned,requested,requested");
        QCOMPARE(shop_.balanceOf("balance"), before + 200);
        const auto open = lines("&state=unmatched");
        QVERIFY(stringOf(open[0].at("suggestion")).ends_with("which is for 3.00 CNY."));
        QVERIFY(stringOf(open[1].at("suggestion")).ends_with("paid it twice."));
        QCOMPARE(open[2].at("taken_for"), "payout");
        const Answer paid = clerk_.get("/vouchers/" + json::serialize(lines()[2].at("seq")));
        QCOMPARE(paid.text("/date"), "2024-01-05");
        QVERIFY(paid.body.find("N2") != std::string::npos);

        book_.must({"bank", "book", idOf(open[2])});
        QVERIFY(book_.run({"bank", "book", idOf(open[0]), "--run", run.id}).failedWith("would book -3.00 CNY"));
        QCOMPARE(bring(plainStatement({{day(7), -300, run.reference}})).exitCode, 0);
        QCOMPARE(statesOf(run), "paid_out,returned,paid_out,paid_out");
        QCOMPARE(inBank(), -800);
    }

    void matchesARunsSingleDebitHoweverItWasConfirmed() {
        const Run confirmed = runOf({10, 20});
        book_.must({"payout-run", "confirm", confirmed.id, "--date", "2024-01-04", "--reference", "B"});
        const Run waiting = runOf({30, 40});
        const Ran ran = bring(plainStatement({{day(5), -30, confirmed.reference},
                                              {day(5), 40, waiting.references[1]},
                                              {day(5), -70, "", "", "批量代发 " + waiting.reference}}));
        QVERIFY2(ran.ok(), ran.describe());
        QCOMPARE(statesOf(waiting), "paid_out,returned");
        QCOMPARE(columnOf(lines(), "vouchers"), "2,1,2");
        QCOMPARE(inBank(), -60);
    }

    void matchesResultsByTheBanksReferenceThatStaffEntered() {
        const auto confirmed = [this](const std::vector<std::int64_t>& amounts, const char* reference) {
            book_.must({"payout-run", "confirm", runOf(amounts).id, "--date", "2024-01-05", "--reference", reference});
        };
        confirmed({31, 32}, "20240105000731");
        confirmed({33, 34}, "20240105000732");
        confirmed({35, 36}, "20240105000733");
        bring(plainStatement(
            {{day(5), -63, "20240105000731"}, {day(5), -34, "20240105000732"}, {day(5), -70, "20240105000733"}}));
        QCOMPARE(columnOf(lines(), "state"), "matched,matched,unmatched");
        QCOMPARE(lines().at(0).at("vouchers"), 2);
    }

    void tellsEqualPayoutsOfOneDayApartInAnyFormat() {
        const Run run = runOf({70, 70});
        const StatedLine first{day(5), -70, run.references[0]};
        QCOMPARE(bring(plainStatement({first})).exitCode, 0);
        QCOMPARE(bring(camtDocument(camtStatement(-70, -140, day(5), camtEntry({day(5), -70, run.references[1]}))))
                     .json()
                     .at("added"),
                 1);
        QCOMPARE(statesOf(run), "paid_out,paid_out");
        QCOMPARE(bring(plainStatement({{day(5), -70, "", "", run.references[1]}, first})).json().at("added"), 0);
    }

    void booksNoPayoutFromTheWrongAccountsStatement() {
        const Run run = runOf({80});
        const std::string paying = std::exchange(account_, account_ + "b");
        book_.must({"account", "add", account_, "--type", "asset"});
        const QByteArray file = plainStatement({{day(5), -80, run.references[0]}});
        QCOMPARE(countsOf(bring(file).json()), "[1,0,1]");
        QVERIFY(stringOf(lines().at(0).at("suggestion")).find("is paid from " + paying) != std::string::npos);
        QCOMPARE(inBank(), 0);
        QVERIFY(book_.run({"payout-run", "fail", run.id, "--date", "2024-01-05", "--reference", "B"})
                    .failedWith("may have been paid"));
        account_ = paying;
        QCOMPARE(bring(file).exitCode, 0);
        QCOMPARE(inBank(), -80);
    }

    void matchesWhatTheBankTookAndGaveBackForPayoutsFailedByHand() {
        const auto failFirstAndConfirm = [this](const Run& run) {
            const std::string seq = json::serialize(book_.report("run-payouts", {"--search", run.id}).at(0).at("seq"));
            book_.must({"payout", "fail", seq, "--reference", "AC04"});
            book_.must({"payout-run", "confirm", run.id, "--date", "2024-01-05", "--reference", "B"});
        };
        const Run inOneSum = runOf({11, 12, 13});
        failFirstAndConfirm(inOneSum);
        const Run oneByOne = runOf({21, 22});
        failFirstAndConfirm(oneByOne);
        const Ran ran = bring(plainStatement({{day(5), -36, inOneSum.reference},
                                              {day(5), -21, oneByOne.references[0]},
                                              {day(5), -22, oneByOne.references[1]},
                                              {day(6), 11, inOneSum.references[0]},
                                              {day(6), 21, oneByOne.references[0]}}));
        QCOMPARE(countsOf(ran.json()), "[5,5,0]");
        QCOMPARE(statesOf(inOneSum), "failed,paid_out,paid_out");
        QCOMPARE(inBank(), -47);
        QCOMPARE(reconciliation()["book_paid"], 0);
        QCOMPARE(reconciliation(5)["adjusted_balance"], reconciliation(5)["adjusted_balance2"]);
    }

    void booksALongStatementInSeveralTransactions() {
        const Run run = runOf(std::vector<std::int64_t>(510, 1));
        std::vector<StatedLine> stated{{day(6), 1, run.references.back()}};
        stated.reserve(511);
        for (const QString& reference : run.references) {
            stated.push_back({day(5), -1, reference});
        }
        const json::object result = upload(plainStatement(stated), clerk_);
        const Answer approved = approver_.must("/proposals/" + json::serialize(result.at("proposal_id")) + "/approve");
        QCOMPARE(approved.number("/result/booked"), 511);
        QVERIFY(lines("&state=proven").empty());
        QCOMPARE(inBank(), -509);
    }

    void booksASettlementOnlyWhereItIsProven() {
        const Checkout till(book_, server_);
        for (const int on : {10, 11, 12}) {
            takes(till, std::int64_t{100} * on, on);
        }
        const QString name = till.name.c_str();
        QCOMPARE(countsOf(bring(plainStatement(
                                    {{day(12), 2100, "S1", name}, {day(13), 1200, "S2"}, {day(13), 77, "S3", name}}))
                              .json()),
                 "[3,1,2]");
        QCOMPARE(columnOf(lines(), "taken_for"), "settlement,settlement,settlement");
        QCOMPARE(platformBalance(book_, "clearing:" + till.name), -1200);
        QCOMPARE(inBank(), 2100);

        account_ = "bank";
        book_.must({"channel", "settle", till.name, "--amount", "1200", "--reference", "S9", "--date", "2024-01-13"});
        QCOMPARE(bring(plainStatement({{day(14), 1200, "S9", name}})).exitCode, 0);
        QCOMPARE(inBank(), 1200);
    }

    void matchesVouchersThatTheBookHas() {
        enter(-500, 5, "rent, cheque CQ-100234");
        const std::string near = enter(60, 4);
        const Arguments halves{enter(11, 4), enter(22, 4)};
        const QByteArray file = plainStatement(
            {{day(5), -500, "CQ-100234"}, {day(5), 60}, {day(5), 33}, {day(6), -9, "E1"}, {day(6), 9, "E1"}});
        QCOMPARE(countsOf(bring(file).json()), "[5,3,2]");
        const auto all = lines();
        QCOMPARE(stringOf(all[1].at("subject")), near);
        clerk_.must("/bank-lines/" + idOf(all[1]) + "/match", {{"vouchers", json::array{near}}});
        QCOMPARE(clerk_.submit("/bank-lines/" + idOf(all[2]) + "/match", json::object{{"vouchers", json::array{near}}})
                     .code(),
                 "wrong_state");
        QVERIFY(
            book_.run({"bank", "match", idOf(all[2]), "--voucher", halves[0]}).failedWith("the vouchers to 0.11 CNY"));
        book_.must({"bank", "match", idOf(all[2]), "--voucher", halves[0], "--voucher", halves[1]});
        QCOMPARE(bring(file).exitCode, 0);

        clerk_.must("/bank-lines/" + idOf(all[0]) + "/unmatch");
        QCOMPARE(countsOf(bring(file).json()), "[5,4,1]");
        QCOMPARE(reconciliation()["book_paid"], 500);
        book_.must({"bank", "book", idOf(all[0])});
        QCOMPARE(reconciliation()["book_paid"], 0);
    }

    void makesAVoucherOfTheRest() {
        bring(plainStatement({{day(5), -25, "N1", "ICBC", "fee"}}));
        const std::string path = "/bank-lines/" + idOf(lines()[0]) + "/book";
        QCOMPARE(clerk_.submit(path).code(), "invalid_request");
        const Answer booked = clerk_.approvedBy(approver_, path, {{"as", "manual"}, {"subject", "channel_costs"}});
        const Answer voucher = clerk_.get("/vouchers/" + std::to_string(booked.number("/seq")));
        QCOMPARE(voucher.text("/date") + ' ' + voucher.text("/memo"), "2024-01-05 ICBC fee N1");
        QCOMPARE(clerk_.submit(path).code(), "wrong_state");

        bring(plainStatement({{day(35), -30, "N2", "ICBC", "fee"}}));
        QCOMPARE(lines()[1].at("subject"), "channel_costs");
        book_.must({"bank", "book", idOf(lines()[1])});
        QCOMPARE(inBank(), -55);

        clerk_.must("/bank-lines/" + idOf(lines()[0]) + "/unmatch");
        const std::string again = proposalPath(
            clerk_.must(path, {{"as", "manual"}, {"merchant", shop_.merchantCode()}, {"subject", "balance"}}));
        QVERIFY(approver_.get(again).body.find("its vouchers stay in the book") != std::string::npos);
        clerk_.must(again + "/withdraw");
    }

    void letsNoOnePersonBookAStatement() {
        const Run run = runOf({100, 200});
        const QByteArray file = plainStatement(
            {{day(5), -100, run.references[0]}, {day(5), -200, run.references[1]}, {day(6), 200, run.references[1]}});
        const json::object result = upload(file, approver_);
        QCOMPARE(result.at("proven"), 3);
        QCOMPARE(upload(file, approver_).at("proposal_id"), result.at("proposal_id"));
        const std::string own = "/proposals/" + json::serialize(result.at("proposal_id"));
        QCOMPARE(approver_.submit(own + "/approve").code(), "own_draft");
        QVERIFY(clerk_.get(own).body.find(run.numbers[1]) != std::string::npos);
        QCOMPARE(statesOf(run), "requested,requested");
        QCOMPARE(inBank(), 0);

        const std::string statement = "/bank-statements/" + json::serialize(result.at("statement"));
        QCOMPARE(clerk_.approvedBy(approver_, statement + "/withdraw", {{"note", "made up"}}).number("/lines_removed"),
                 3);
        QCOMPARE(clerk_.get(own).text("/state"), "lapsed");

        const json::object again = upload(file, clerk_);
        book_.must({"bank", "book", idOf(lines()[0])});
        QCOMPARE(approver_.submit("/proposals/" + json::serialize(again.at("proposal_id")) + "/approve").code(),
                 "subject_changed");
        const Answer rematched =
            clerk_.ended(clerk_.submit("/bank-statements/" + json::serialize(again.at("statement")) + "/rematch"));
        approver_.must("/proposals/" + std::to_string(rematched.number("/result/proposal_id")) + "/approve");
        QCOMPARE(statesOf(run), "paid_out,returned");
        QCOMPARE(columnOf(lines(), "state"), "matched,matched,matched");
        QVERIFY(clerk_.get("/vouchers/" + json::serialize(lines()[2].at("seq")))
                    .body.find("Entered by clerk, approved by approver.") != std::string::npos);
    }

    /// Each movement reaches the bank, the book or both, on days of its own. The statements overlap, and come in any
    /// order.
    void explainsTheDifferenceOnAnyDay() {
        struct Movement {
            std::int64_t fen;
            int atBank;
            int inBook;
        };
        constexpr int never = 1000;
        QRandomGenerator dice(13);
        std::vector<Movement> movements;
        movements.reserve(40);
        for (int number = 0; number < 40; ++number) {
            const Movement& one = movements.emplace_back(Movement{
                std::int64_t{dice.bounded(1, 5)} * (dice.bounded(2) == 0 ? 100 : -100),
                number % 7 == 0 ? never : dice.bounded(10, 30), number % 5 == 0 ? never : dice.bounded(10, 30)});
            if (one.inBook != never) {
                enter(one.fen, one.inBook, "REF" + std::to_string(1000 + number));
            }
        }
        enter(5000, 2);
        const auto sumOf = [&](const std::function<bool(const Movement&)>& counts) {
            std::int64_t sum = 0;
            for (const Movement& one : movements) {
                sum += counts(one) ? one.fen : 0;
            }
            return sum;
        };
        for (const auto& days : {std::pair(22, 30), {10, 18}, {15, 25}}) {
            std::vector<StatedLine> stated{{day(days.first), 0}};
            for (int number = 0; const Movement& one : movements) {
                if (const QString reference = "REF" + QString::number(1000 + number++);
                    one.atBank >= days.first && one.atBank <= days.second) {
                    stated.push_back({day(one.atBank), one.fen, reference});
                }
            }
            std::ranges::stable_sort(stated, {}, &StatedLine::date);
            bring(plainStatement(stated, 5003 + sumOf([&](const Movement& one) { return one.atBank < days.first; })))
                .json();
        }
        for (int on = 10; on <= 31; ++on) {
            auto amounts = reconciliation(on);
            const auto alone = [&](int Movement::* has, int Movement::* lacks, bool in) {
                return std::abs(sumOf(
                    [&](const Movement& one) { return one.*has <= on && one.*lacks > on && (one.fen > 0) == in; }));
            };
            QCOMPARE(amounts["book_balance"], 5000 + sumOf([&](const Movement& one) { return one.inBook <= on; }));
            QCOMPARE(amounts["bank_balance"], 5003 + sumOf([&](const Movement& one) { return one.atBank <= on; }));
            QCOMPARE(amounts["bank_received"], alone(&Movement::atBank, &Movement::inBook, true));
            QCOMPARE(amounts["bank_paid"], alone(&Movement::atBank, &Movement::inBook, false));
            QCOMPARE(amounts["book_received"], alone(&Movement::inBook, &Movement::atBank, true));
            QCOMPARE(amounts["book_paid"], alone(&Movement::inBook, &Movement::atBank, false));
            QCOMPARE(amounts["opening_difference"], 3);
            QCOMPARE(amounts["adjusted_balance"], amounts["adjusted_balance2"]);
        }
    }

    void printsTheReconciliationAndJoinsTheChecklist() {
        const auto openAtMonthsEnd = [this] {
            const json::value banks = clerk_.get("/periods/2024-01").at("/unreconciled_banks");
            const auto* own = std::ranges::find(banks.as_array(), account_,
                                                [](const json::value& bank) { return stringOf(bank.at("account")); });
            return own == banks.as_array().end() ? "" : stringOf(own->at("detail"));
        };
        enter(123'456, 31, "in transit");
        bring(camtDocument(camtStatement(0, -25, day(31), camtEntry({day(31), -25, "", "ICBC", "fee"}))));
        QCOMPARE(openAtMonthsEnd(), "Lines not matched: 1.");
        for (const auto& [language, title] :
             {std::pair("en", "Bank reconciliation"), {"zh_CN", "银行存款余额调节表"}}) {
            book_.must({"report", "bank-reconciliation", "--account", account_, "--to", "2024-01-31", "--format", "pdf",
                        "--language", language, "--out", book_.scratch("paper.pdf")});
            const QString text = pdfText(book_.scratch("paper.pdf"));
            QVERIFY2(text.contains(title) && text.count("1,234.31") == 2 && text.contains("ICBC fee"),
                     qPrintable(text));
        }
        book_.must({"bank", "book", idOf(lines()[0]), "--account", "channel_costs"});
        QCOMPARE(openAtMonthsEnd(), "");
    }

    void cleanupTestCase() { book_.must({"verify"}); }
};

COUNTERFOIL_SUITE(BankTest)

} // namespace counterfoil::test

#include "bank_test.moc"
