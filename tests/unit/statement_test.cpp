#include "core/bank/overlap.h"
#include "tests/files/files.h"
#include "tests/files/statements.h"
#include "tests/runner/suite.h"

namespace counterfoil::test {

/// Reading banks' statements.
class StatementTest : public QObject {
    Q_OBJECT

    tables::Scratch scratch_;
    const StatedLine in_{"2027-01-04", 1200, "A1", "Tea Ltd", "rent"};
    const StatedLine out_{"2027-01-05", -200, "", "Bank", "charge"};

    /// The statements in words, or the refusal.
    QString read(const QByteArray& bytes, const bank::StatementReading& reading = {}) const {
        std::string text;
        const QString complaint = complaintOf([&] {
            for (const bank::StatementPart& part :
                 bank::readStatementFile(saved(scratch_ / "file", bytes), reading).parts) {
                for (const BankMovement& line : part.lines) {
                    text.append(formatDate(line.date).substr(8))
                        .append(" ")
                        .append(std::to_string(line.amount.minor()));
                    for (const std::string& words :
                         {line.reference, line.bankReference, line.batch, line.counterparty, line.memo}) {
                        text.append(words.empty() ? "" : " ").append(words);
                    }
                    text += "; ";
                }
                if (const auto& balances = part.span.balances) {
                    text.append(std::to_string(balances->opening.minor()))
                        .append(">")
                        .append(std::to_string(balances->closing.minor()));
                }
                text += '|';
            }
        });
        return complaint + text.c_str();
    }

    void refuses(const QByteArray& bytes, const char* cause, const bank::StatementReading& reading = {}) const {
        const QString answer = read(bytes, reading);
        QVERIFY2(answer.contains(cause) && !answer.endsWith('|'), qPrintable(answer));
    }

    static QByteArray camtOf(std::int64_t closing, const QString& entries) {
        return camtDocument(camtStatement(0, closing, "2027-01-05", entries));
    }

private slots:
    void readsEveryVersionOfCamt() {
        for (int version = 2; version <= 8; ++version) {
            const QString entries =
                camtEntry(in_, version) + camtEntry(out_, version) + camtEntry(in_, version, "PDNG");
            QCOMPARE(read(camtDocument(camtStatement(-500, 500, "2027-01-05", entries), version)),
                     "04 1200 A1 Tea Ltd rent; 05 -200 Bank charge; -500>500|");
        }
        refuses(camtDocument(camtStatement(0, 0, "2027-01-05", ""), 1), "versions 2 to 8");
    }

    void splitsABatchOnlyIfItsDetailsMakeItUp() {
        const QString batch =
            R"(<Ntry><Amt Ccy="CNY">%1</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts>BOOK</Sts><BookgDt><DtTm>)"
            "2027-01-05T23:30:00-05:00</DtTm></BookgDt><AcctSvcrRef>N7</AcctSvcrRef><NtryDtls><Btch><PmtInfId>RUN"
            "</PmtInfId></Btch><TxDtls><Refs><EndToEndId>E1</EndToEndId></Refs><Amt>1</Amt></TxDtls><TxDtls><Refs>"
            "<EndToEndId>E2</EndToEndId></Refs><AmtDtls><TxAmt><Amt>2.000</Amt></TxAmt></AmtDtls></TxDtls></NtryDtls></"
            "Ntry>";
        QCOMPARE(read(camtOf(-300, batch.arg("3.00"))), "05 -100 E1 N7 RUN; 05 -200 E2 N7 RUN; 0>-300|");
        QCOMPARE(read(camtOf(-350, batch.arg("3.50"))), "05 -350 N7 RUN; 0>-350|");
    }

    void takesAReversalInItsOwnDirection() {
        const QString back = camtEntry(out_).replace("DBIT</CdtDbtInd>", "CRDT</CdtDbtInd><RvslInd>true</RvslInd>");
        QCOMPARE(read(camtOf(0, camtEntry(out_) + back)), "05 -200 Bank charge; 05 200 Bank charge; 0>0|");
    }

    void readsOnlyTheAccountsOwnStatements() {
        const QString own = camtStatement(0, 1200, "2027-01-04", camtEntry(in_));
        const QString next = camtStatement(1200, 1000, "2027-01-05", camtEntry(out_));
        const QString other = camtStatement(0, -200, "2027-01-05", camtEntry(out_), "GB29NWBK60161331926819");
        const QString euros = QString(next).replace("CNY", "EUR");
        const bank::StatementReading numbered{.number = "****3000"};
        QCOMPARE(read(camtDocument(own + other + euros + next), numbered),
                 "04 1200 A1 Tea Ltd rent; 0>1200|05 -200 Bank charge; 1200>1000|");
        refuses(camtDocument(other), "****6819", numbered);
        refuses(camtDocument(own + other), "Give this account its bank number");
        refuses(camtDocument(euros), "EUR");
    }

    void refusesCamtThatIsWrong() {
        const QByteArray good = camtOf(1200, camtEntry(in_));
        refuses(camtOf(1201, camtEntry(in_)), "the closing balance is 12.01, but its lines make 12.00");
        refuses(good.chopped(20), "ends too early");
        refuses(good + good, "not well-formed");
        refuses(QByteArray(good).replace("?><Document", "?><!DOCTYPE d [<!ENTITY e \"x\">]><Document"), "DOCTYPE");
        refuses(QByteArray(good).replace("<Ntry><Amt Ccy=\"CNY\">12.00", "<Ntry><Amt Ccy=\"CNY\">-12.00"),
                "is not an amount");
        refuses(QByteArray(good).replace("<Ntry><Amt Ccy=\"CNY\">", "<Ntry><Amt Ccy=\"USD\">"), "USD");
        refuses(QByteArray(good).replace("<Ustrd>rent", "<Ustrd>" + QByteArray("<a>").repeated(40)), "deep");
    }

    void readsSheetsAsBanksWriteThem_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("balances");
        const auto row = [](const char* name, const char* file, const char* balances = "") {
            QTest::newRow(name) << file << balances;
        };
        row("plain", "date,amount\n2027-01-04,12.00\n2027-01-05,-2\n");
        row("two columns", "Date,Money out,Money in\n2027-01-04,,12.00\n2027-01-05,2.00,0.00\n");
        row("debits with a minus", "Date,Debit,Credit\n2027-01-04,,12.00\n2027-01-05,-2.00,\n");
        row("credit is in", "交易日期,借方发生额,贷方发生额,余额\n20270104,,12.00,17.00\n20270105,2.00,-,15.00\n",
            "500>1500");
        row("a flag", "交易日期,交易时间,借贷标志,交易金额,币种\n2027/1/4,09:00:00,贷,12.00,人民币\n2027/1/"
                      "5,10:00:00,借,2.00,人民币\n");
        row("a type", "date,type,amount\n2027-01-04,Transfer,12.00\n2027-01-05,DEBIT,2.00\n");
        row("a flag and a sign", "date,Dr/Cr,amount\n2027-01-04,CR,12.00\n2027-01-05,DR,-2.00\n");
        row("newest first",
            "交易时间,收入,支出,账户余额\n2027-01-05 10:00:00,,2.00,15.00\n2027-01-04 09:00:00,12.00,,17.00\n",
            "500>1500");
        row("titles and totals",
            "账户交易明细\n账号：6222 0202 0011 "
            "2233,户名：茶馆\n期初余额：5.00\n记账日期,借方金额(元),贷方金额(元)\n2027-01-04,,12.00\n"
            "2027-01-05,2.00,\n合计,2.00,12.00\n借方合计：2.00,贷方合计：12.00\n期末余额,15.00\n打印时间：2027-02-01 "
            "09:00\n",
            "500>1500");
        row("balance rows",
            "date,memo,amount,balance\n2027-01-04,Opening balance,,5.00\n2027-01-04,,12.00,17.00\n2027-01-05,,-2.00,\n"
            ",Closing balance,,15.00\n",
            "500>1500");
        row("what moved nothing",
            "date,amount,status\n2027-01-04,12.00,booked\n2027-01-04,0,booked\n2027-01-05,-2,posted\n,9,pending\n");
    }

    void readsSheetsAsBanksWriteThem() {
        QFETCH(QString, file);
        QFETCH(QString, balances);
        QCOMPARE(read(file.toUtf8()), "04 1200; 05 -200; " + balances + '|');
    }

    void ordersOneDayByItsBalances() {
        QCOMPARE(read("date,amount,balance\n2027-01-04,-2.00,15.00\n2027-01-04,12.00,17.00\n"),
                 "04 1200; 04 -200; 500>1500|");
        QCOMPARE(read("date,amount,balance\n2027-01-05,1.00,16.00\n2027-01-04,12.00,17.00\n2027-01-04,-2.00,15.00\n"),
                 "04 1200; 04 -200; 05 100; 500>1600|");
    }

    void takesARedDebitBack() {
        QCOMPARE(read("日期,借方,贷方\n2027-01-04,2.00,\n2027-01-05,-2.00,\n"), "04 -200; 05 200; |");
        QCOMPARE(read("日期,借方,贷方,余额\n2027-01-04,,1.00,1.00\n2027-01-05,-2.00,,3.00\n"),
                 "04 100; 05 200; 0>300|");
    }

    void refusesSheetsThatAreWrong() {
        refuses("date,amount,balance\n2027-01-04,12.00,17.00\n2027-01-05,-2.00,14.00\n",
                "Line 3: the statement disagrees");
        refuses("Opening balance: 4.00\ndate,amount,balance\n2027-01-04,12.00,17.00\n", "the opening balance is 4.00");
        refuses("期初余额,5.00\ndate,amount\n2027-01-04,12.00\n期末余额,18.00\n", "the closing balance is 18.00");
        refuses("date,amount\n2027-01-04,12.00\nTotal,13.00\n", "row of totals");
        refuses("date,amount,memo\n2027-01-04,12.00,a\n,3.00,lost its date\n", "Line 3");
        refuses("date,debit,credit\n2027-01-04,1.00,2.00\n", "both in and out");
        refuses("date,amount,借贷标志\n2027-01-04,1.00,1\n", "which way");
        refuses("date,amount,currency\n2027-01-04,1.00,USD\n", "currency");
        refuses("date,amount,fee\n2027-01-04,1.00,0.10\n", "may change what the rows mean");
        refuses("账号:6222020200112233\ndate,amount\n2027-01-04,1.00\n", "****2233", {.number = "****3000"});
    }

    void knowsALineAgainInAnotherDownload() {
        const auto line = [](const char* reference, const char* memo) {
            return BankMovement{.date = Date(), .amount = Money(100), .reference = reference, .memo = memo};
        };
        const std::vector<BankLine> known{{line("A", "x"), BankLineId(1)}, {line("B", "x"), BankLineId(2)}};
        const auto found = [&](const std::vector<BankMovement>& lines,
                               StatementLayout layout = StatementLayout::Sheet) {
            QString ids;
            for (const auto& id : bank::findKnownLines(lines, layout, known)) {
                ids += QString::number(id.value_or(BankLineId()).value);
            }
            return ids;
        };
        QCOMPARE(found({line("B", "x"), line("B", "x"), line("A", "x")}), "201");
        QCOMPARE(found({line("", "x"), line("A", "")}), "21");
        QCOMPARE(found({line("C", "x"), line("A", "y")}), "00");
        QCOMPARE(found({line("C", "z"), line("A", "y")}, StatementLayout::Camt), "21");
    }
};

COUNTERFOIL_SUITE(StatementTest)

} // namespace counterfoil::test

#include "statement_test.moc"
