#include "tests/files/workbooks.h"
#include "tests/providers/payments.h"
#include "tests/runner/suite.h"
#include "tests/support/staff.h"
#include "tests/support/vouchers.h"

namespace counterfoil::test {

class WorkbookImportTest : public QObject {
    Q_OBJECT

    TestBook book_{{"--start", "2024-01-01"}};
    TestServer server_{book_};
    TestMerchant shop_{book_, server_};
    TestStaff clerk_{book_, server_, "clerk"};

    /// The template as a user would hand it back, with these rows under its header.
    std::string filledIn(const std::string& type, const std::string& language, const QString& rows) {
        const Answer blank = clerk_.get("/file-templates/" + type + "?language=" + language);
        ZipContent parts = unzipped(saved(book_.scratch("blank.xlsx"), QByteArray::fromStdString(blank.body)));
        parts.at("xl/worksheets/sheet1.xml").replace("</sheetData>", rows.toUtf8() + "</sheetData>");
        return zipBytes(parts).toStdString();
    }

private slots:
    void everyColumnOfEveryTemplateIsRead() {
        for (const char* type : {"vouchers", "stock", "stock-count", "opening-balances", "bill"}) {
            for (const char* options : {"?language=en", "?language=zh_CN", "?language=zh_CN&format=csv"}) {
                const Answer blank = clerk_.get(std::string("/file-templates/") + type + options);
                const Answer preview = clerk_.submit(std::string("/previews?type=") + type, blank.body);
                QVERIFY2(preview.status == 200 && preview.body.find("false") == std::string::npos, preview.describe());
                QVERIFY(preview.at("/columns").as_array().size() >= 4 && preview.at("/rows").as_array().empty());
            }
        }
        QCOMPARE(clerk_.get("/file-templates/payroll").status, 400);
        book_.must({"template", "stock-count", "--language", "zh_CN", "--out", book_.scratch("count.csv")});
        QVERIFY(readFile(book_.scratch("count.csv")).starts_with("\xEF\xBB\xBF商品编码,商品名称,实盘数量,"));
    }

    void importsAFilledTemplateByCommandAndByApi() {
        const auto line = [](const QString& account, const QString& debit, const QString& credit) {
            return sheetRow({"000042", "<c/>", "2024-03-01", account, debit, credit, "茶叶"});
        };
        const QString amount = numberCell("19.989999999999998");
        const std::string file =
            filledIn("vouchers", "zh_CN", line("funding", amount, "<c/>") + line("balance", "<c/>", amount));
        writeFile(book_.scratch("march.xlsx"), file);
        const Ran ran =
            book_.must({"import", "vouchers", book_.scratch("march.xlsx"), "--merchant", shop_.merchantCode()});
        QVERIFY2(ran.json().at("posted") == 2, ran.describe());
        QCOMPARE(shop_.balanceOf("balance"), 1999);

        const std::string path = "/v1/imports/" + json::serialize(shop_.post("/v1/imports", file).at("/id"));
        EVENTUALLY(shop_.get(path).text("/state"), "done");
        QCOMPARE(shop_.get(path).number("/replayed"), 2);
    }

    void reconcilesAFilledTemplate() {
        book_.must({"channel", "add", "checkout", "--type", "generic"});
        const QString row = sheetRow({"4200000263201902167700134212", "<c/>", "payment", "<c/>", numberCell("12.5"),
                                      "<c/>", "2024-03-01 10:00:00"});
        writeFile(book_.scratch("bill.xlsx"), filledIn("bill", "en", row));
        QCOMPARE(book_.run({"reconcile", book_.scratch("bill.xlsx"), "--channel", "checkout"}).exitCode, 2);
        QCOMPARE(columnOf(clerk_.rows("differences"), "trade_no"), "4200000263201902167700134212");
    }

    void previewsInTheEncodingThatIsNamed() {
        const std::string gbk = "sku,quantity,name,colour\n\nt1,5,\xB2\xE8,green\n";
        QVERIFY(clerk_.submit("/previews?type=stock", gbk).text("/detail").find("not UTF-8") != std::string::npos);
        const Answer preview = clerk_.submit("/previews?type=stock&encoding=GB18030", gbk);
        QCOMPARE(json::serialize(preview.at("/rows")), R"([{"line":3,"cells":["t1","5","茶","green"]}])");
        QVERIFY(preview.at("/columns/3/read") == false);
        // A file that says what it is needs no change of a remembered encoding.
        const std::string marked = "\xEF\xBB\xBFsku,quantity,name\nt1,5,茶\n";
        QCOMPARE(clerk_.submit("/previews?type=stock&encoding=GB18030", marked).text("/rows/0/cells/2"), "茶");

        const QByteArray packed = zipBytes(alipayBill({{"4200", "A1", 1200, "2024-03-01 10:00:00"}}));
        QCOMPARE(clerk_.submit("/previews?type=bill", packed.toStdString()).text("/layout"), "an Alipay bill");
    }
};

COUNTERFOIL_SUITE(WorkbookImportTest)

} // namespace counterfoil::test

#include "workbook_import_test.moc"
