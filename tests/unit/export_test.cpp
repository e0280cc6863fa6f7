#include "core/reports/papers/capitals.h"
#include "core/tables/export.h"
#include "tests/files/files.h"
#include "tests/runner/suite.h"

#include <QRegularExpression>

namespace counterfoil::test {

class ExportTest : public QObject {
    Q_OBJECT

    using Format = tables::Format;

    tables::Scratch scratch_;
    const tables::Heading heading_{"Journal", "January", "ends at seq 7, hash 0a1b", *Zone::parse("Asia/Shanghai")};
    const std::vector<Column> columns_{{"order_no", ColumnType::Id},
                                       {"date", ColumnType::Date},
                                       {"at", ColumnType::Instant},
                                       {"amount", ColumnType::Amount, Shown::Plain, false, true},
                                       {"memo"}};

    static Row row(std::string orderNo, WideSum fen, std::string memo) {
        return {std::move(orderNo), *parseDate("2027-01-31"), *parseInstant("2027-01-30T22:00:00Z"),
                Amount(fen, Currency()), std::move(memo)};
    }

    std::filesystem::path written(Format format, const std::vector<Row>& rows) const {
        const auto file = tables::Export::open(format, scratch_ / "out", heading_, columns_);
        file->write(rows);
        file->finish();
        return scratch_ / "out";
    }

private slots:
    void csvKeepsNumbersNumbersAndTextInert() {
        QCOMPARE(readFile(written(Format::Csv, {row("A1", -4200, "=1+1"), row("@a", 5, "测试商户, \"x\"\ny")})),
                 "\xEF\xBB\xBForder_no,date,at,amount,memo\r\n"
                 "A1,2027-01-31,2027-01-31 06:00:00,-42.00,\"'=1+1\"\r\n"
                 "\"'@a\",2027-01-31,2027-01-31 06:00:00,0.05,\"测试商户, \"\"x\"\"\ny\"\r\n");
    }

    void writesAMessageAsInertEnglish() {
        Row worded = row("A1", 1, "");
        worded.back() = Message::of("%1 is empty", "=1+1");
        QVERIFY(readFile(written(Format::Csv, {worded})).ends_with(",\"'=1+1 is empty\"\r\n"));
        QVERIFY(readFile(written(Format::Jsonl, {worded})).ends_with("\"memo\":\"=1+1 is empty\"}\n"));
    }

    void jsonLinesHoldMinorUnitsAndExactText() {
        QCOMPARE(readFile(written(Format::Jsonl, {row("000123", -4200, "=1+1\n")})),
                 "{\"order_no\":\"000123\",\"date\":\"2027-01-31\",\"at\":\"2027-01-30T22:00:00.000Z\","
                 "\"amount\":-4200,\"memo\":\"=1+1\\n\"}\n");
    }

    void xlsxHasRealNumbersAndIdsAsText() {
        ZipContent parts = unzipped(written(Format::Xlsx, {row("2027010112345678901", -4200, "=1+1"),
                                                           row("000123", maxExact, "<r><t>_x0041_</t></r>")}));
        const QByteArray sheet = parts["xl/worksheets/sheet1.xml"];
        for (const char* wanted :
             {"<t>2027010112345678901</t>", "<t>000123</t>", "<v>-42</v>", "<t>=1+1</t>", "<v>46418</v>",
              "<v>46418.25</v>", "<t>90071992547409.91</t>", "state=\"frozen\"", "&lt;r&gt;&lt;t&gt;_x005F_x0041_"}) {
            QVERIFY2(sheet.contains(wanted), wanted);
        }
        QVERIFY(!sheet.contains("<f>"));
        QVERIFY(parts["xl/worksheets/sheet2.xml"].contains("ends at seq 7, hash 0a1b"));
        QVERIFY(parts["xl/worksheets/sheet2.xml"].contains("<t>90071992547367.91</t>"));
    }

    void xlsxGoesOnToAnotherSheetPastTheRowLimit() {
        const auto file = tables::Export::open(Format::Xlsx, scratch_ / "long", heading_, {{"name"}});
        const std::vector<Row> blanks(1023, Row(1));
        for (int page = 0; page < 1025; ++page) {
            file->write(blanks);
        }
        file->write(std::array{Row{"one too many"}});
        file->finish();
        ZipContent parts = unzipped(scratch_ / "long");
        QVERIFY(parts["xl/worksheets/sheet1.xml"].contains("A1:A1048576"));
        QVERIFY(
            QString(parts["xl/worksheets/sheet2.xml"]).contains(QRegularExpression("<t>name</t>.*A2.*one too many")));
    }

    void pdfRepeatsItsHeaderAndEmbedsChinese() {
        const auto file = written(Format::Pdf, std::vector(100, row("000123", 123456, "测试商户 <b>x</b>")));
        const QStringList pages = pdfText(file).split('\f', Qt::SkipEmptyParts);
        QVERIFY(pages.size() > 1);
        for (qsizetype at = 0; at < pages.size(); ++at) {
            for (const QString& wanted : QStringList{"order_no", "hash 0a1b", QString("Page %1").arg(at + 1)}) {
                QVERIFY2(pages[at].contains(wanted), qPrintable(wanted));
            }
        }
        QCOMPARE(pages.join("").count("测试商户 <b>x</b>"), 100);
        QVERIFY(pages.last().contains(QRegularExpression("Total CNY +123,456.00")));
        QVERIFY(QString(runProgram("pdffonts", {file}).out.c_str()).contains(QRegularExpression("WenQuanYi.* yes ")));
    }

    void pdfBreaksALongCellBetweenItsNumbers() {
        const std::string memo = QString("1234567 ").repeated(120).toStdString();
        const QString text = pdfText(written(Format::Pdf, {row("A1", 1, memo + std::string(400, 'Z'))}));
        QCOMPARE(text.count("1234567"), 120);
        QCOMPARE(text.count('Z'), 400);
    }

    void anUnfinishedExportLeavesNothing() {
        const std::filesystem::path folder = scratch_ / "unfinished";
        std::filesystem::create_directory(folder);
        saved(folder / "old", "as it was");
        for (const Format format : {Format::Csv, Format::Jsonl, Format::Xlsx, Format::Pdf}) {
            for (const char* name : {"old", "new"}) {
                tables::Export::open(format, folder / name, heading_, columns_)->write(std::array{row("A", 1, "")});
            }
        }
        QCOMPARE(std::distance(std::filesystem::directory_iterator(folder), {}), 1);
        QCOMPARE(readFile(folder / "old"), "as it was");
    }

    void saysWhyItCannotWrite() {
        const auto complaint = [this](Format format, const std::filesystem::path& file) {
            return complaintOf([&] { tables::Export::open(format, file, heading_, columns_)->finish(); });
        };
        QVERIFY(complaint(Format::Csv, scratch_ / "no/such").contains("No such file"));
        QVERIFY(complaint(Format::Hledger, scratch_ / "out").contains("Only the journal"));
        QVERIFY(complaintOf([] { tables::parseFormat("xls"); }).contains("csv, json, jsonl, xlsx, pdf, hledger"));
    }

    void spellsAmountsInCapitals() {
        const std::map<std::int64_t, std::string> cases{{0, "零元整"},
                                                        {5, "伍分"},
                                                        {1000, "壹拾元整"},
                                                        {32504, "叁佰贰拾伍元零肆分"},
                                                        {140950, "壹仟肆佰零玖元伍角整"},
                                                        {168032, "壹仟陆佰捌拾元零叁角贰分"},
                                                        {600714, "陆仟零柒元壹角肆分"},
                                                        {1640902, "壹万陆仟肆佰零玖元零贰分"},
                                                        {10700053, "壹拾万柒仟元零伍角叁分"},
                                                        {10000000100, "壹亿零壹元整"},
                                                        {100000100000000, "壹万亿零壹佰万元整"},
                                                        {-4200, "负肆拾贰元整"}};
        for (const auto& [fen, capitals] : cases) {
            QCOMPARE(papers::chineseCapitals({fen, Currency()}), capitals);
        }
    }
};

COUNTERFOIL_SUITE(ExportTest)

} // namespace counterfoil::test

#include "export_test.moc"
