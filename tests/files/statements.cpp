#include "tests/files/statements.h"

#include "core/values/money.h"

namespace counterfoil::test {
namespace {

QString camtAmount(std::int64_t fen) {
    return QString(R"(<Amt Ccy="CNY">%1</Amt><CdtDbtInd>%2</CdtDbtInd>)")
        .arg(formatDecimal(std::abs(fen), 2).c_str(), fen < 0 ? "DBIT" : "CRDT");
}

} // namespace

QByteArray plainStatement(const std::vector<StatedLine>& lines, std::optional<std::int64_t> opening) {
    QString text = QString("date,amount,reference,counterparty,memo%1\n").arg(opening ? ",balance" : "");
    std::int64_t balance = opening.value_or(0);
    for (const StatedLine& line : lines) {
        balance += line.fen;
        QStringList cells{line.date, formatDecimal(line.fen, 2).c_str(), line.reference, line.counterparty, line.memo};
        if (opening) {
            cells << formatDecimal(balance, 2).c_str();
        }
        text += cells.join(',');
        text += '\n';
    }
    return text.toUtf8();
}

QString camtEntry(const StatedLine& line, int version, const QString& status) {
    const bool nested = version >= 7;
    const QString name = QString(nested ? "<Pty><Nm>%1</Nm></Pty>" : "<Nm>%1</Nm>").arg(line.counterparty);
    return QString(
               "<Ntry>%1<Sts>%2</Sts><BookgDt><Dt>%3</Dt></BookgDt><NtryDtls><TxDtls><Refs><EndToEndId>%4</EndToEndId>"
               "</Refs><RltdPties><%5>%6</%5></RltdPties><RmtInf><Ustrd>%7</Ustrd></RmtInf></TxDtls></NtryDtls></"
               "Ntry>\n")
        .arg(camtAmount(line.fen), nested ? "<Cd>" + status + "</Cd>" : status, line.date,
             line.reference.isEmpty() ? "NOTPROVIDED" : line.reference, line.fen < 0 ? "Cdtr" : "Dbtr", name,
             line.memo);
}

QString camtStatement(std::int64_t opening, std::int64_t closing, const QString& day, const QString& entries,
                      const QString& iban) {
    const QString balance("<Bal><Tp><CdOrPrtry><Cd>%1</Cd></CdOrPrtry></Tp>%2<Dt><Dt>%3</Dt></Dt></Bal>\n");
    return QString("<Stmt><Id>S</Id><Acct><Id><IBAN>%1</IBAN></Id></Acct>\n%2%3%4</Stmt>\n")
        .arg(iban, balance.arg("OPBD", camtAmount(opening), day), balance.arg("CLBD", camtAmount(closing), day),
             entries);
}

QByteArray camtDocument(const QString& statements, int version) {
    return QString(
               R"(<?xml version="1.0" encoding="UTF-8"?><Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.0%1">)"
               "<BkToCstmrStmt><GrpHdr><MsgId>M</MsgId></GrpHdr>\n%2</BkToCstmrStmt></Document>\n")
        .arg(QString::number(version), statements)
        .toUtf8();
}

} // namespace counterfoil::test
