#include "core/store/ledger/search_index.h"
#include "tests/providers/payments.h"
#include "tests/runner/suite.h"
#include "tests/support/staff.h"

#include <QUrl>

#include <algorithm>
#include <random>

namespace counterfoil::test {

/// The text search, the days of payment and the totals. What is looked for is in the book twice: among its first
/// vouchers, which the index has, and among its last, which are read from the journal.
class TextSearchTest : public QObject {
    Q_OBJECT

    static constexpr int crowd = 4200;

    const Date today_ = Zone().dateOf(now());
    TestBook book_{{"--start", day(-20)}};
    TestServer server_{book_};
    TestMerchant shop_{book_, server_};
    TestMerchant other_{book_, server_};
    Checkout checkout_{book_, server_};
    TestStaff viewer_{book_, server_, "viewer"};
    std::mt19937 random_{12};

    std::string day(int offset) const { return formatDate(today_ + std::chrono::days(offset)); }
    int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }

    static std::string encoded(const std::string& text) {
        return QUrl::toPercentEncoding(QString::fromStdString(text)).toStdString();
    }

    /// Their order numbers start with the age, which is `old` or `new`.
    void postWhatIsSought(const std::string& age) {
        const auto post = [&](const std::string& name, std::string members) {
            std::ranges::replace(members, '\'', '"');
            std::string request = json::serialize(transferOf(age + '.' + name, "funding", "balance", 1));
            shop_.mustPost(request.insert(1, members + ','));
        };
        post("memo", "'memo':'Große LIEFERUNG für Ομηρος, 龙井两罐\\nИСТАНБУЛ İzmir'");
        post("escaped", "'\\u006detadata':{'buyer':'\\u5f20\\u4e09\\u4e30','says':'a \\'quoted\\' 100%_'}");
        post("phone", "'metadata':{'contact':{'mobiles':['13912345678']}}");
        post("grouped", "'metadata':{'landline':'+86 (21) 6543-2109','wide':'ＷＸ９８７６５０'}");
        post("figures", "'metadata':{'card':6222020987650123001,'rate':19.9901}");
        const Answer order =
            shop_.mustPost(orderOf(age + ".order", 900, {{"date", day(-9)}, {"metadata", {{"phone", "15700001111"}}}}));
        // Just after midnight in Shanghai, and so the day before in UTC.
        QCOMPARE(checkout_
                     .report("payment.succeeded", order.json(),
                             {{"trade_no", age + "4200998877665544"}, {"time", day(-6) + "T16:30:00Z"}})
                     .status,
                 200);
        shop_.mustPost(refundOf(age + ".refund", age + ".order", 100));
        shop_.mustPost(orderOf(age + ".free", 0));
        checkout_.pay(shop_.mustPost(orderOf(age + ".today", 50, {{"date", day(-9)}})), age + "T");
    }

    void postCrowd() {
        const std::array<std::string, 4> teas{"oolong", "jasmine", "puer", "sencha"};
        for (int first = 0; first < crowd; first += 700) {
            std::vector<json::object> batch;
            for (int number = first; number < first + 700; ++number) {
                batch.push_back(
                    with(orderOf("N" + std::to_string(number), 1 + below(999)),
                         {{"date", day(-below(5))}, {"memo", teas.at(below(4)) + (below(60) == 0 ? " urgent" : "")}}));
            }
            QCOMPARE((first % 1400 == 0 ? shop_ : other_).post("/v1/batches", batchOf(batch, true)).status, 200);
        }
    }

    std::string numbersIn(const std::string& report) { return columnOf(viewer_.rows(report), "order_no"); }

    std::string randomCriteria() {
        const std::vector<std::string> choices{"merchant=" + other_.merchantCode(), "from=" + day(-2), "to=" + day(-1),
                                               "min_amount=700", "descending=true"};
        std::string criteria;
        for (const std::string& choice : choices) {
            criteria.append(below(2) == 0 ? '&' + choice : "");
        }
        return criteria;
    }

    static std::string totalsPath(const std::string& name, const std::string& criteria) {
        return name + "/totals?" + criteria;
    }

    /// The count and each sum, under its currency and name, from the server's parts.
    std::map<std::string, std::int64_t> totalsOf(const std::string& name, const std::string& criteria) {
        std::map<std::string, std::int64_t> totals;
        for (const json::object& part : viewer_.rows(totalsPath(name, criteria))) {
            for (const auto& [column, cell] : part) {
                totals[column == "rows" ? "rows" : stringOf(part.at("currency")) + std::string(column)] +=
                    cell.is_int64() ? cell.as_int64() : 0;
            }
        }
        std::erase_if(totals, [](const auto& total) { return total.second == 0; });
        return totals;
    }

private slots:
    void initTestCase() {
        postWhatIsSought("old");
        postCrowd();
        postWhatIsSought("new");
        for (const char* account : {"yen", "yen-funding"}) {
            book_.must({"account", "add", account, "--merchant", shop_.merchantCode(), "--currency", "JPY",
                        "--overdraft", "unlimited"});
        }
        shop_.mustPost(with(transferOf("in-yen", "yen-funding", "yen", 5000), {{"currency", "JPY"}}));
        shop_.mustPost(transferOf("in-yuan", "funding", "balance", 5000));
        book_.must({"summarise"});
        QCOMPARE(store::indexedUpTo(book_.sql()), Seq(4096));
        shop_.mustPost(payoutOf("last", 10));
    }

    void finds_data() {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("name");
        const std::vector<std::pair<const char*, const char*>> cases{{"grosse Lieferung", "memo"},
                                                                     {"FÜR ΟΜΗΡΟΣ", "memo"},
                                                                     {"两罐　龙井", "memo"},
                                                                     {"истанбул izmir", "memo"},
                                                                     {"张三", "escaped"},
                                                                     {"\"quoted\" 100%_", "escaped"},
                                                                     {"13912345678", "phone"},
                                                                     {"139 1234 5678", "phone"},
                                                                     {"１３９－１２３４－５６７８", "phone"},
                                                                     {"+86 139-1234-5678", "phone"},
                                                                     {"\u202D139\u20131234\u20135678\u202C", "phone"},
                                                                     {"١٣٩١٢٣٤٥٦٧٨", "phone"},
                                                                     {"2165432109", "grouped"},
                                                                     {"(21) 65432109", "grouped"},
                                                                     {"wx987650", "grouped"},
                                                                     {"987650123001", "figures"},
                                                                     {"19.9901", "figures"},
                                                                     {".FIGUR", "figures"}};
        for (const auto& [typed, name] : cases) {
            QTest::newRow(typed) << typed << name;
        }
    }

    void finds() {
        QFETCH(QString, typed);
        QFETCH(QString, name);
        QCOMPARE(numbersIn("vouchers?text=" + encoded(typed.toStdString())),
                 QString("old.%1,new.%1").arg(name).toStdString());
    }

    void findsNeitherMemberNamesNorWordsOfTwoVouchers() {
        for (const std::string text :
             {"mobiles", "landline", "metadata", "u5f20", "debit", "lieferung 张三", "19.99_1", "'--"}) {
            QCOMPARE(numbersIn("vouchers?text=" + encoded(text)), "");
        }
    }

    void findsThePlatformsOwnMemosInChineseToo() {
        const std::string inEnglish = numbersIn("vouchers?kind=setting&text=role");
        QVERIFY(!inEnglish.empty());
        QCOMPARE(numbersIn("vouchers?text=" + encoded("角色")), inEnglish);
    }

    void findsTheEndOfAProvidersNumber() {
        QCOMPARE(columnOf(book_.report("vouchers", {"--text", "8877665544"}), "kind"), "payment,refund,payment,refund");
        const std::string number = shop_.get("/v1/vouchers/old.order").text("/out_trade_no");
        QCOMPARE(numbersIn("orders?text=" + number.substr(number.size() - 12)), "old.order");
    }

    void combinesWithEveryOtherCriterion() {
        const std::array<std::string, 5> lists{"vouchers?limit=300", "vouchers?sort=amount", "vouchers?sort=date",
                                               "orders?state=created", "vouchers?search=N1"};
        std::size_t found = 0;
        for (int turn = 0; turn < 10; ++turn) {
            const std::string list = lists.at(turn % lists.size()) + randomCriteria();
            const std::string word = turn < 5 ? "urgent" : "puer";
            std::vector<json::object> rows = viewer_.rows(list);
            std::erase_if(rows, [&](const json::object& row) {
                return stringOf(row.at("memo")).find(word) == std::string::npos;
            });
            found += rows.size();
            QVERIFY2(columnOf(viewer_.rows(std::string(list).append("&text=").append(word)), "seq") ==
                         columnOf(rows, "seq"),
                     list.c_str());
        }
        QVERIFY(found > 100);
        QCOMPARE(numbersIn("vouchers?text=15700001111&order_no=new.order"), "new.order");
        QCOMPARE(numbersIn("vouchers?text=15700001111&merchant=" + other_.merchantCode()), "");
        QCOMPARE(numbersIn("journal?text=wx987650&account=balance&merchant=" + shop_.merchantCode()),
                 "old.grouped,old.grouped,new.grouped,new.grouped");
    }

    void saysHowFarItHasSearched() {
        const Answer page = viewer_.get("/reports/vouchers?text=n21&merchant=" + other_.merchantCode() + "&limit=20");
        QCOMPARE(page.number("/searched"), 100 * page.number("/rows/19/0") / store::lastSeqNow(book_.sql()).value);
    }

    void showsAndFiltersByTheTimeOfPayment() {
        const auto paid = book_.report("orders", {"--paid-from", day(-5), "--paid-to", day(-5)});
        QCOMPARE(columnOf(paid, "order_no"), "old.order,new.order");
        QCOMPARE(parseInstant(stringOf(paid.front().at("paid_at"))), parseInstant(day(-6) + "T16:30:00Z"));
        QCOMPARE(stringOf(paid.front().at("date")), day(-9));
        QCOMPARE(numbersIn("orders?paid_to=" + day(-6)), "");
        QCOMPARE(numbersIn("orders?descending=true&paid_from=" + day(-4)), "new.today,new.free,old.today,old.free");
    }

    void comparesAmountsInOneCurrency() {
        QCOMPARE(numbersIn("vouchers?min_amount=5000"), "in-yuan");
        QCOMPARE(numbersIn("vouchers?min_amount=5000&currency=JPY"), "in-yen");
        QCOMPARE(numbersIn("orders?min_amount=1&currency=JPY"), "");
        QCOMPARE(viewer_.get("/reports/vouchers?currency=yen").code(), "invalid_request");
    }

    void totalsAreThoseOfTheRows() {
        shop_.postVoucher(transferOf("in-yuan", "funding", "balance", 7));
        const std::string shop = "merchant=" + shop_.merchantCode();
        const std::vector<std::pair<std::string, std::string>> lists{{"vouchers", "limit=1000"},
                                                                     {"vouchers", "kind=payout"},
                                                                     {"vouchers", "currency=JPY"},
                                                                     {"vouchers", "account=balance&" + shop},
                                                                     {"vouchers", "max_amount=300&to=" + day(-3)},
                                                                     {"vouchers", "from=" + day(-1) + '&' + shop},
                                                                     {"vouchers", "text=urgent&sort=amount"},
                                                                     {"vouchers", "text=n&" + shop},
                                                                     {"orders", "state=paid"},
                                                                     {"orders", "to=" + day(-4)},
                                                                     {"orders", "paid_to=" + day(-5)},
                                                                     {"refunds", shop},
                                                                     {"payouts", shop},
                                                                     {"journal", "from=" + day(-1)},
                                                                     {"journal", shop},
                                                                     {"journal", "kind=payout"},
                                                                     {"journal", "currency=JPY&" + shop},
                                                                     {"journal", "account=balance&" + shop},
                                                                     {"account-statement", shop + "&from=" + day(-1)},
                                                                     {"attempts", shop},
                                                                     {"accounts", shop}};
        for (const auto& [name, criteria] : lists) {
            const json::array columns = viewer_.get("/reports/" + totalsPath(name, criteria)).at("/columns").as_array();
            std::map<std::string, std::int64_t> added;
            for (const json::object& row : viewer_.rows(std::string(name).append("?").append(criteria))) {
                ++added["rows"];
                for (std::size_t at = 2; at < columns.size(); ++at) {
                    const std::string column = stringOf(columns[at].at("name"));
                    added[stringOf(row.at("currency")) + column] +=
                        row.at(column).is_null() ? 0 : row.at(column).as_int64();
                }
            }
            std::erase_if(added, [](const auto& total) { return total.second == 0; });
            QVERIFY2(added.size() > 1 && totalsOf(name, criteria) == added,
                     qPrintable(QString("%1?%2").arg(name.c_str(), criteria.c_str())));
        }
        QCOMPARE(book_.run({"totals", "orders", "--state", "paid"}).out,
                 "Rows: 6\nCNY  amount 19.00  paid 19.00  refunded 2.00  charged_back 0.00\n");
        QCOMPARE(book_.must({"totals", "vouchers", "--text", "V"}).json().at("rows"),
                 store::lastSeqNow(book_.sql()).value);
    }

    void makesTheIndexAgain() {
        book_.sql().execute(store::Sql("UPDATE search_blocks SET packed = 'damaged'"));
        QVERIFY(viewer_.get("/reports/vouchers?text=urgent").text("/detail").find("summarise --afresh") !=
                std::string::npos);
        book_.must({"summarise", "--afresh"});
        QCOMPARE(numbersIn("vouchers?text=wx987650"), "old.grouped,new.grouped");

        // As a book that has just been upgraded is.
        store::dropIndex(book_.sql());
        QCOMPARE(numbersIn("vouchers?text=wx987650&descending=true"), "new.grouped,old.grouped");
        QTRY_COMPARE_WITH_TIMEOUT(store::indexedUpTo(book_.sql()), Seq(4096), 60'000);
    }
};

COUNTERFOIL_SUITE(TextSearchTest)

} // namespace counterfoil::test

#include "text_search_test.moc"
