#include "tests/files/files.h"
#include "tests/runner/suite.h"
#include "tests/support/staff.h"
#include "tests/support/vouchers.h"

namespace counterfoil::test {

/// Real names, from the command line to lists, files, pickers and the chain.
class NamingTest : public QObject {
    Q_OBJECT

    TestBook book_;
    TestServer server_{book_};
    TestMerchant shop_{book_, server_};
    TestStaff admin_{book_, server_, "admin"};
    const std::string code_ = shop_.merchantCode();
    std::string csvBefore_;

    QString sheetOf(Arguments report) {
        const auto file = book_.scratch("report.xlsx");
        report.insert(report.begin(), "report");
        report.insert(report.end(), {"--format", "xlsx", "--out", file});
        book_.must(report);
        ZipContent parts = unzipped(file);
        return parts["xl/worksheets/sheet1.xml"] + parts["xl/worksheets/sheet2.xml"];
    }

    /// The codes that a picker is offered, with commas between them.
    std::string choices(const std::string& kind, const QString& typed, const std::string& more = {}) {
        const Answer answer =
            admin_.get("/choices/" + kind + "?search=" + typed.toUtf8().toPercentEncoding().toStdString() + more);
        const json::value found = answer.at("/data");
        std::vector<json::object> rows;
        for (const json::value& choice : found.as_array()) {
            rows.push_back(choice.as_object());
        }
        return columnOf(rows, "code");
    }

private slots:
    void initTestCase() {
        shop_.openAccount("wallet:1");
        shop_.openAccount("fees");
        shop_.mustPost(json::object{
            {"order_no", "T-1"},
            {"kind", "transfer"},
            {"currency", "CNY"},
            {"lines", json::array{{{"account", "wallet:1"}, {"credit", 5}}, {{"account", "funding"}, {"debit", 5}}}}});
        csvBefore_ = book_.run({"report", "journal"}).out;
        book_.must({"book", "set", "--name", "云杉集市"});
        book_.must({"merchant", "set", code_, "--name", "青禾 Tea"});
        book_.must({"account", "set", "wallet:1", "--merchant", code_, "--title", "一号钱包"});
        book_.must({"account", "set", "fees", "--title", "平台佣金"});
        book_.must({"user", "set", "admin", "--name", "系统管理"});
    }

    void filesForProgramsKeepTheirValues() {
        QCOMPARE(book_.run({"report", "journal"}).out, csvBefore_);
        QCOMPARE(book_.run({"report", "journal", "--language", "zh_CN"}).out, csvBefore_);
        QVERIFY(book_.run({"report", "journal", "--language", "fr"}).failedWith("en or zh_CN"));
    }

    void aSheetHasNamesAndTheReadersWords() {
        const QString chinese = sheetOf({"accounts", "--language", "zh_CN"});
        for (const QString& text :
             {QString::fromStdString("青禾 Tea (" + code_ + ')'), QString("一号钱包 (wallet:1)"),
              QString("平台佣金 (fees)"), QString(">fees<"), QString("银行存款 (bank)"), QString("商户余额 (balance)"),
              QString("银行存款 (1002)"), QString(">透支额度<"), QString(">负债<"), QString("云杉集市")}) {
            QVERIFY2(chinese.contains(text), qPrintable(text));
        }
        QVERIFY(sheetOf({"accounts", "--language", "en"}).contains("Money in the bank (bank)"));
        const QString coded = sheetOf({"accounts"});
        QVERIFY(coded.contains(">gl_code<") && coded.contains(">bank<") && coded.contains("一号钱包 (wallet:1)"));
        QVERIFY(sheetOf({"staff-log", "--language", "zh_CN"}).contains("系统管理 (admin)"));
    }

    void aSentenceNamesWhatItMentions() {
        const Arguments settings{"vouchers", "--kind", "setting", "--language", "en"};
        QVERIFY(sheetOf(settings).contains("role of 系统管理 (admin) set to"));
        QVERIFY(book_.run({"report", "vouchers"}).out.find("role of admin set to") != std::string::npos);
    }

    void aPaperHasThemToo() {
        const auto file = book_.scratch("accounts.pdf");
        book_.must(
            {"report", "accounts", "--merchant", code_, "--format", "pdf", "--language", "zh_CN", "--out", file});
        const QString text = pdfText(file).simplified().remove(' ');
        QVERIFY2(text.contains("云杉集市") && text.contains("一号钱包") && text.contains("青禾Tea"), qPrintable(text));
    }

    void peopleReadDebitsFirst() {
        const QString sheet = sheetOf({"journal", "--order-no", "T-1", "--merchant", code_});
        QVERIFY(sheet.contains("funding") && sheet.indexOf("funding") < sheet.indexOf("wallet:1"));
        QCOMPARE(columnOf(admin_.rows("journal?order_no=T-1&merchant=" + code_), "account"), "funding,wallet:1");
    }

    void aPageBringsTheNamesOfWhatItHolds() {
        const json::array names = admin_.get("/reports/journal?order_no=T-1&merchant=" + code_).at("/names").as_array();
        QCOMPARE(json::serialize(names),
                 json::serialize(json::array{json::array{"merchant", "", code_, "青禾 Tea"},
                                             json::array{"account", code_, "wallet:1", "一号钱包"}}));
    }

    void findsAnAccountByCodeLedgerCodeOrName() {
        const std::string platforms = "&merchant=";
        QCOMPARE(choices("account", "BANK", platforms), "bank,bank_charges");
        for (const char* typed : {"1002", "１００２", "存款", "money in the"}) {
            QCOMPARE(choices("account", typed, platforms), "bank");
        }
        QCOMPARE(choices("account", "佣金", platforms), "fees");
        QCOMPARE(choices("account", "钱包", platforms), "");
        for (const char* typed : {"wallet", "钱包"}) {
            QCOMPARE(choices("account", typed, "&merchant=" + code_), "wallet:1");
            QCOMPARE(choices("account", typed), "wallet:1");
        }
        QCOMPARE(choices("account", "余额", "&merchant=" + code_), "balance");
        QCOMPARE(choices("account", "%' OR 1", platforms), "");
    }

    void findsAMerchantByCodeOrName() {
        for (const QString& typed : {QString("青禾"), QString("TEA"), QString::fromStdString(code_).mid(1).toUpper()}) {
            QCOMPARE(choices("merchant", typed), code_);
        }
        QCOMPARE(choices("merchant", "红"), "");
    }

    void aChangeIsOneVoucher() {
        const auto settings = [this] { return admin_.rows("vouchers?kind=setting"); };
        const std::size_t before = settings().size();
        for (const char* name : {"bank", "bank", ""}) {
            admin_.must("/names", {{"kind", "gl_code"}, {"code", "9001"}, {"name", name}});
        }
        const auto after = settings();
        QCOMPARE(after.size(), before + 2);
        QCOMPARE(stringOf(after.at(before).at("memo")), R"(name of gl_code 9001 set to "bank")");
    }

    void refusesWhatIsNotThereAndChangesNothing() {
        QCOMPARE(admin_.submit("/names", json::object{{"kind", "merchant"}, {"code", "nobody"}, {"name", "x"}}).status,
                 404);
        QCOMPARE(admin_.submit("/names", json::object{{"kind", "account"}, {"code", "wallet:1"}, {"name", "x"}}).status,
                 404);
        QCOMPARE(admin_.submit("/names", json::object{{"kind", "user"}, {"code", "nobody"}, {"name", "x"}}).status,
                 404);
        QCOMPARE(admin_.submit("/names", json::object{{"kind", "book"}, {"code", "x"}, {"name", "x"}}).status, 400);
        QVERIFY(book_.run({"merchant", "add", "late", "--name", "a\nb"}).failedWith("U+000A"));
        QCOMPARE(choices("merchant", "late"), "");
    }

    void verifyHoldsNamesAgainstTheChain() {
        book_.must({"verify"});
        book_.sql().execute(store::Sql("UPDATE given_names SET name = 'Other' WHERE kind = 'merchant'"));
        const Ran ran = book_.run({"verify"});
        QVERIFY2(ran.failedWith("last to set the name of"), ran.describe());
    }
};

COUNTERFOIL_SUITE(NamingTest)

} // namespace counterfoil::test

#include "naming_test.moc"
