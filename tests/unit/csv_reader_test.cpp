#include "core/tables/column_sums.h"
#include "core/tables/csv_reader.h"
#include "core/values/problem.h"
#include "core/values/spelling.h"
#include "tests/runner/suite.h"

#include <QBuffer>
#include <QStringEncoder>

namespace counterfoil::test {

class CsvReaderTest : public QObject {
    Q_OBJECT

    /// Each row as "line:name=amount", or the message that stopped the reading.
    static QString read(QByteArray bytes, const std::optional<std::string>& encoding = {}) {
        const std::array layouts{
            tables::Layout{Message::of("a list"), {{"order_no", {"订单号"}}, {"amount", {"金额"}}}}};
        QBuffer file(&bytes);
        file.open(QIODevice::ReadOnly);
        QStringList rows;
        try {
            tables::CsvReader reader(file, layouts, encoding);
            while (reader.next()) {
                rows << QString("%1:%2=%3")
                            .arg(reader.line())
                            .arg(reader.id("order_no").c_str())
                            .arg(reader.amount("amount", Currency()).minor());
            }
        } catch (const Failure& failure) {
            return failure.what();
        }
        return rows.join(' ');
    }

    /// What `use` makes of each row, or the message that stopped the reading.
    static QString each(QByteArray bytes, const std::function<std::string(tables::CsvReader&)>& use,
                        const std::vector<std::string>& ignored = {}) {
        const std::array layouts{
            tables::Layout{.description = Message::of("a list"),
                           .fields = {{"no"}, {"amount", {}, false}, {"date", {}, false}, {"time", {}, false}},
                           .harmless = {"price"}}};
        QBuffer file(&bytes);
        file.open(QIODevice::ReadOnly);
        QStringList rows;
        try {
            tables::CsvReader reader(file, layouts);
            for (reader.refuseDoubtfulColumns(ignored); reader.next();) {
                rows << use(reader).c_str();
            }
        } catch (const Failure& failure) {
            return failure.what();
        }
        return rows.join(' ');
    }

private slots:
    void readsFiguresInTheUnitThatIsStated() {
        for (const char* file :
             {"订单号,金额(元)\nA,1234.50", "订单号,金额（单位：元）\nA,1234.50", "order_no,Amount [CNY]\nA,1234.5",
              "order_no,amount_cny\nA,1234.5", "订单号,金额/元\nA,1234.5", "订单号,金额(分)\nA,123450",
              "order_no,Amount in cents\nA,\"123,450\"", "订单号,金额(万元)\nA,0.12345",
              "order_no,Amount (RMB'000)\nA,1.2345", "单位：某公司,币种：人民币,单位：万元\n订单号,金额\nA,0.12345",
              "单位：万元\n订单号,金额(元)\nA,1234.5", "(in thousands)\norder_no,amount\nA,1.2345",
              "凭证汇总（万元）\n订单号,金额\nA,0.12345", "单位 万元\n订单号,金额\nA,0.12345",
              "RMB'000\norder_no,amount\nA,1.2345", "(CNY '000)\norder_no,amount\nA,1.2345",
              "All amounts are in cents\norder_no,amount\nA,123450", "万元以下的凭证(分)\n订单号,金额\nA,1234.5"}) {
            QVERIFY2(read(file).endsWith(":A=123450"), qPrintable(file + (" gave " + read(file))));
        }
        QCOMPARE(read("order_no,amount\nA, -   \nB,¥ -\nC,—"), "2:A=0 3:B=0 4:C=0");
    }

    void takesRowsThatOnlyEndInASeparator() {
        QCOMPARE(read("order_no,amount,memo\nA,1.00,234,\nB,2,tea,,"), "2:A=100 3:B=200");
        QCOMPARE(read("order_no,amount,balance\nA,100,250.50"), "2:A=10000");
    }

    void stopsAtAColumnThatMayChangeTheMeaning() {
        const auto number = [](tables::CsvReader& reader) { return reader.id("no"); };
        for (const QByteArray header : {"Value Date", "paidAt", "Status", "交易状态", "amount_usd", "手续费", "Dr/Cr",
                                        "D/C", "Paid", "timezone", "记账日", "有效"}) {
            const QByteArray file = "no,amount," + header + "\nA,1,";
            QVERIFY2(each(file, number).contains('"' + header + "\" is not one that is read"), header);
            QCOMPARE(each(file, number, {header.toUpper().toStdString()}), "A");
        }
        for (const QByteArray cell : {"2026-12-05", "5/12/2026 9:00", "12.50", "Failed", "已作废", "USD", "05-Dec-2026",
                                      "Dec 5 2026", "12/5/26", "UTC+8"}) {
            QVERIFY2(each("no,x\nA,red\nB," + cell, number).startsWith("Line 3: the column \"x\""), cell);
        }
        QVERIFY(each("no,,amount\nA,2026-12-05,1", number).contains("\"#2\""));
        QCOMPARE(each("no,,amount\nA,2026-12-05,1", number, {"#2"}), "A");
        const auto day = [](tables::CsvReader& reader) { return reader.id("date"); };
        QCOMPARE(each("no,date,Date (UTC)\nA,1,2", day, {"date"}), "2");
        QVERIFY(each("no,date\nA,1", day, {"no"}).contains("cannot be ignored"));
        QCOMPARE(each("no,Approved by\nA,May", number), "A");
        QCOMPARE(each("no,colour,Price (USD),row\nA,red,1.00,17", number), "A");
    }

    void holdsTotalsAgainstTheRows() {
        const auto summed = [](const QByteArray& rows) {
            tables::ColumnSums totals;
            return each("no,amount,note\n" + rows, [&](tables::CsvReader& reader) -> std::string {
                if (reader.isTotal("no")) {
                    totals.check(reader, "amount", 2, Currency());
                    return "=";
                }
                totals.add("amount", reader.amount("amount", Currency()).minor());
                return reader.id("no");
            });
        };
        for (const QByteArray total : {"Grand Total,3", "TOTAL:,3", "合 计,3", "本页小计,3", "Total (2 rows),3", ",3",
                                       ",3,总计", "Summe,3", "Total,"}) {
            QCOMPARE(summed("A,1\nB,2\n" + total), "A B =");
        }
        QCOMPARE(summed("A,1\nSubtotal,1\ntotal-1,2,Total\nSubtotal,2\nTotal,3"), "A = total-1 = =");
        QVERIFY(summed("A,1\nB,2\nTotal,4").endsWith("add up to 3.00."));
    }

    void joinsADateAndATime() {
        const Zone zone = Zone::parse("Asia/Shanghai").value();
        const auto when = [&](tables::CsvReader& reader) {
            return formatInstant(reader.instant("date", "time", zone)) + formatDate(reader.date("date", "time", zone));
        };
        for (const char* file :
             {"no,date,time\nA,2026-12-01,01:30", "no,time\nA,2026-12-01 01:30", "no,date,time\nA,2026/12/1 1:30,",
              "no,Date,Time (UTC)\nA,2026-11-30,17:30:00", "no,date_utc\nA,20261130173000",
              "no,Date (GMT-5)\nA,2026-11-30 12:30", "no,Date (UTC)\nA,2026-12-01T01:30:00+08:00",
              "Time zone:,UTC\nno,time\nA,2026-11-30 17:30",
              "Time zone: America/Los_Angeles\nno,time\nA,2026-11-30 09:30",
              "时区：北京时间\nno,time\nA,2026-12-01 01:30"}) {
            QCOMPARE(each(file, when), "2026-11-30T17:30:00.000Z2026-12-01");
        }
        QVERIFY(each("Time zone: CST\nno,time\nA,2026-11-30 17:30", when).contains("is unclear"));
        // Booked on one day, and done on another.
        QCOMPARE(each("no,date,time\nA,2026-12-05,2026-11-28 10:00", when), "2026-11-28T02:00:00.000Z2026-12-05");
    }

    void givesTheDayInTheZoneOnEveryDayOfTheYear() {
        for (const char* name : {"Asia/Shanghai", "America/New_York", "America/Santiago", "Australia/Lord_Howe"}) {
            const Zone zone = Zone::parse(name).value();
            const Date first = parseDate("2026-01-01").value();
            for (Date day = first; day < first + std::chrono::days(365); ++day) {
                const Instant start = zone.startOf(day);
                QCOMPARE(tables::readDate(formatInstant(start), zone), day);
                QCOMPARE(tables::readDate(formatInstant(start - std::chrono::seconds(1)), zone),
                         day - std::chrono::days(1));
                QCOMPARE(tables::readInstant(formatDate(day), zone), start);
            }
        }
        QVERIFY_THROWS_EXCEPTION(tables::Misspelt, tables::readDate("2026-11-30T17:30:00Z"));
        QVERIFY_THROWS_EXCEPTION(tables::Misspelt, tables::readDate("2026-11-30T17:30:00+99:00", Zone()));
    }

    void readsFilesAsPeopleSaveThem() {
        QCOMPARE(read("order_no,amount\nA,8.20\nB,19.99"), "2:A=820 3:B=1999");
        QCOMPARE(read("\xEF\xBB\xBFOrder No;AMOUNT;\r\nA;8,20;\r\n;;\r\nB;1.234,50;\r\n"), "2:A=820 4:B=123450");
        QCOMPARE(read("January\r\rnote\t金额\t订单号\r\"x\ry\"\t1\t`000123\rz\t2\t=\"07\"\r"), "4:000123=100 6:07=200");
        QCOMPARE(read("order_no,amount,memo\nA,1,5\" disk\norder_no,amount,memo\nB,2"), "2:A=100 4:B=200");
    }

    void countsLinesAcrossChunks() {
        const QString rows = read("order_no,amount\r\n" + QByteArray("测,1\r\n").repeated(70'000));
        QVERIFY2(rows.endsWith(" 70001:测=100"), qPrintable(rows.right(200)));
    }

    void decodesOnlyTheStatedEncoding() {
        const QString text = "order_no,amount\nA,1\n测试,2\n";
        for (const char* encoding : {"GBK", "GB18030", "UTF-16LE"}) {
            QCOMPARE(read(QStringEncoder(encoding).encode(text), encoding), "2:A=100 3:测试=200");
        }
        QVERIFY(read(QStringEncoder("GBK").encode(text)).startsWith("Line 3: these bytes are not UTF-8"));
        QVERIFY(read("order_no,amount\nA,1\n\xB2,2", "GB18030").startsWith("Line 3: these bytes are not GB18030"));
    }

    void namesTheCause_data() {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("cause");
        const QByteArray header = "order_no,amount\n";
        QTest::newRow("empty") << QByteArray() << "is empty";
        QTest::newRow("workbook") << QByteArray("PK\x03\x04....") << "The archive cannot be unpacked: it is damaged";
        QTest::newRow("no header") << QByteArray("A,1\n") << "a list (UTF-8) has order_no, amount";
        QTest::newRow("no column") << QByteArray("order_no,sum\n") << "no column \"amount\"";
        QTest::newRow("column twice") << QByteArray("order_no,amount,Amount\n") << "two columns";
        QTest::newRow("rounded id") << header + "4.2E+27,1" << "a spreadsheet has rounded";
        QTest::newRow("bare comma") << header + "A,1,234.50" << "Line 2: the row has 3 cells";
        QTest::newRow("bare comma, and an empty last cell")
            << QByteArray("order_no,amount,memo\nA,1,234.56,") << "the row has 4 cells and the header 3";
        QTest::newRow("bare decimal comma") << QByteArray("order_no,amount,memo\nA,12,50,") << "the row has 4 cells";
        QTest::newRow("bare comma in a short row") << QByteArray("order_no,amount,memo\nA,1,234.56") << "has split";
        QTest::newRow("dollar header") << QByteArray("order_no,Amount ($)\nA,1") << "is counted in \"$\"";
        QTest::newRow("美元 header") << QByteArray("订单号,金额(万美元)\nA,1") << "is wanted in CNY";
        QTest::newRow("dollar title") << "Amounts in USD\n" + header + "A,1" << "is counted in \"USD\"";
        QTest::newRow("half a fen") << QByteArray("订单号,金额(分)\nA,1.5") << "not a whole number";
        QTest::newRow("yuan under fen") << QByteArray("订单号,金额(分)\nA,¥15") << "not a number";
        QTest::newRow("two units") << QByteArray("订单号,金额(元),金额(分)\n") << "two columns";
        QTest::newRow("open quote") << header + "\"A,1\nB,2\n" << "Line 2: a quotation mark";
        QTest::newRow("stray quote") << header + "\"A,1\n\"B\",2\n" << "Line 2: a quotation mark";
        QTest::newRow("cut character") << header + "A,1\xE6" << "Line 2: these bytes";
        QTest::newRow("endless row") << header + QByteArray(2'000'000, 'x') << "1 MiB";
        QTest::newRow("two meanings") << QByteArray("order_no;amount\nA;1,230") << "thousands separator";
        QTest::newRow("finer than fen") << header + "A,0.005" << "more than 2 decimals";
        QTest::newRow("other currency") << header + "A,$5" << "not an amount in CNY";
    }

    void namesTheCause() {
        QFETCH(QByteArray, file);
        QFETCH(QString, cause);
        QVERIFY2(read(file).contains(cause), qPrintable(read(file)));
    }

    void readsAmountsAsSpelt() {
        const tables::NumberStyle yuan{2, Currency()};
        for (const char* text : {"1234.5", "1,234.50", "1.234,50", "1 234,5", "1'234.50", "￥1,234.50", "+1234.500",
                                 "1234.50元", "CNY 1234.50", "１２３４．５"}) {
            QCOMPARE(tables::readNumber(text, yuan), 123450);
        }
        for (const char* text : {"-1,234", "(1234.00)", "1234-", "−1234", "-¥1234", "¥-1234"}) {
            QCOMPARE(tables::readNumber(text, yuan), -123400);
        }
        for (const char* text : {"1.230", "12元5", "1,2,3", "1.2.3", "--1", "-1-", "1e3", "NaN", "99999999999999999"}) {
            QVERIFY_THROWS_EXCEPTION(tables::Misspelt, tables::readNumber(text, yuan));
        }
    }

    void readsTimesAsSpelt() {
        const Zone zone = Zone::parse("Asia/Shanghai").value();
        for (const char* text : {"2027-01-31 16:05:00", "2027/1/31 16:05", "2027年1月31日 16:05", "31.01.2027 16:05",
                                 "1/31/2027 4:05 PM", "31-Jan-2027 16:05", "January 31, 2027 16:05", "20270131160500",
                                 "2027-01-31T08:05:00.000Z", "2027-01-31T03:35:00-04:30"}) {
            QCOMPARE(formatInstant(tables::readInstant(text, zone)), "2027-01-31T08:05:00.000Z");
            QCOMPARE(formatDate(tables::readDate(text, zone)), "2027-01-31");
        }
        for (const char* text : {"01/02/2027", "1/31/27", "46418", "2027-02-30", "2027-01-31 25:00"}) {
            QVERIFY_THROWS_EXCEPTION(tables::Misspelt, tables::readDate(text));
        }
    }
};

COUNTERFOIL_SUITE(CsvReaderTest)

} // namespace counterfoil::test

#include "csv_reader_test.moc"
