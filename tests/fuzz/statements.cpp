// Banks' statements.

#include "tests/files/statements.h"

#include "core/bank/matching.h"
#include "core/bank/overlap.h"
#include "tests/fuzz/target.h"

#include <algorithm>

namespace counterfoil::fuzz {
namespace {

const std::vector<test::StatedLine> seedLines{{"2027-01-04", 1200, "A1", "Tea Ltd", "rent"},
                                              {"2027-01-05", -200, "", "银行", "手续费"}};

bool readAsStatement(std::string_view input) {
    return accepts([&] {
        const bank::StatementFile file = bank::readStatementFile(fileOf(input), {});
        for (const bank::StatementPart& part : file.parts) {
            WideSum moved = 0;
            std::vector<BankLine> stored;
            stored.reserve(part.lines.size());
            for (const BankMovement& line : part.lines) {
                expect(line.amount != Money(), "a line moves money");
                expect(line.date >= part.span.first && line.date <= part.span.last,
                       "a line is within its statement's days");
                expect(QByteArrayView(line.memo).isValidUtf8() && line.memo.size() <= bank::maxLineMemoBytes,
                       "a memo can be stored");
                moved += line.amount.minor();
                stored.push_back({line, BankLineId(std::ssize(stored) + 1), {}, file.layout});
            }
            const auto& balances = part.span.balances;
            expect(!balances || balances->opening.minor() + moved == balances->closing.minor(), "the balances agree");
            expect(std::ranges::all_of(bank::findKnownLines(part.lines, file.layout, stored),
                                       [](const auto& id) { return id.has_value(); }),
                   "a statement adds nothing to itself");
            expect(bank::matchLines(stored, {}, "").empty(), "an empty book has no entry to match");
        }
    });
}

} // namespace

Target camtTarget() {
    return {
        [] {
            const auto of = [](int version) {
                const QString entries = test::camtEntry(seedLines[0], version) +
                                        test::camtEntry(seedLines[1], version) +
                                        test::camtEntry(seedLines[1], version, "PDNG");
                return test::camtDocument(test::camtStatement(500, 1500, "2027-01-05", entries), version).toStdString();
            };
            const QString batch =
                R"(<Ntry><Amt Ccy="CNY">3</Amt><CdtDbtInd>DBIT</CdtDbtInd><RvslInd>true</RvslInd>)"
                "<ValDt><DtTm>2027-01-05T10:00:00Z</DtTm></ValDt><NtryDtls><Btch><PmtInfId>B</PmtInfId></Btch>"
                "<TxDtls><Amt>1</Amt></TxDtls><TxDtls><AmtDtls><TxAmt><Amt>2</Amt></TxAmt></AmtDtls></TxDtls>"
                "</NtryDtls></Ntry>";
            return std::vector{of(2), of(8),
                               test::camtDocument(test::camtStatement(300, 0, "2027-01-05", batch)).toStdString()};
        },
        readAsStatement};
}

Target statementsTarget() {
    return {
        [] {
            return std::vector<std::string>{
                test::plainStatement(seedLines, 500).toStdString(),
                "账号:6222 0202 0011 "
                "2233,2027-01-01至2027-01-31\n期初余额:5.00\n交易日期,借方发生额,贷方发生额,余额,摘要\n"
                "20270105,2.00,,15.00,手续费\n20270104,,12.00,17.00,货款\n合计,2.00,12.00\n期末余额,15.00\n",
                "交易日期;借贷标志;交易金额;币种;交易状态\n2027/1/4;贷;12,00;人民币;成功\n2027/1/5;借;2,00;CNY;失败\n"};
        },
        readAsStatement};
}

} // namespace counterfoil::fuzz
