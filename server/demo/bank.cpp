#include "core/model/kinds.h"
#include "core/office/bank/statements.h"
#include "core/store/bank/matches.h"
#include "core/store/payouts/payouts.h"
#include "core/tables/output_file.h"
#include "server/demo/stage.h"

#include <QXmlStreamWriter>

namespace counterfoil::demo {
namespace {

/// Writes camt.053 as the demo's bank would.
class DemoBank {
public:
    DemoBank(Currency currency, Money opening) : currency_(currency), balance_(opening) {}

    void writeStatement(const std::filesystem::path& path, Date first, Date last,
                        const std::vector<BankMovement>& lines) {
        QByteArray bytes;
        QXmlStreamWriter xml(&bytes);
        xml.setAutoFormatting(true);
        xml.writeStartDocument();
        xml.writeDefaultNamespace("urn:iso:std:iso:20022:tech:xsd:camt.053.001.02");
        xml.writeStartElement("Document");
        xml.writeStartElement("BkToCstmrStmt");
        const auto heading = [&](const char* element, const char* id) {
            xml.writeStartElement(element);
            put(xml, id, formatDate(last));
            put(xml, "CreDtTm", formatInstant(now()));
        };
        heading("GrpHdr", "MsgId");
        xml.writeEndElement();
        heading("Stmt", "Id");
        put(xml, "Acct/Id/Othr/Id", bankNumber);
        writeBalance(xml, "OPBD", first - std::chrono::days(1));
        for (const BankMovement& line : lines) {
            balance_ += line.amount;
        }
        writeBalance(xml, "CLBD", last);
        for (const BankMovement& line : lines) {
            writeEntry(xml, line);
        }
        xml.writeEndDocument();
        tables::OutputFile file(path);
        file.write(bytes.toStdString());
        file.commit();
    }

private:
    static void put(QXmlStreamWriter& xml, const QString& path, const std::string& text) {
        const QStringList names = path.split('/');
        for (const QString& name : names) {
            xml.writeStartElement(name);
        }
        xml.writeCharacters(QString::fromStdString(text));
        for (qsizetype open = names.size(); open > 0; --open) {
            xml.writeEndElement();
        }
    }

    void writeAmount(QXmlStreamWriter& xml, Money amount) const {
        xml.writeStartElement("Amt");
        xml.writeAttribute("Ccy", QString::fromStdString(std::string(currency_.code())));
        xml.writeCharacters(QString::fromStdString(formatDecimal(std::abs(amount.minor()), currency_.decimals())));
        xml.writeEndElement();
        put(xml, "CdtDbtInd", amount < Money() ? "DBIT" : "CRDT");
    }

    void writeBalance(QXmlStreamWriter& xml, const std::string& type, Date day) const {
        xml.writeStartElement("Bal");
        put(xml, "Tp/CdOrPrtry/Cd", type);
        writeAmount(xml, balance_);
        put(xml, "Dt/Dt", formatDate(day));
        xml.writeEndElement();
    }

    void writeEntry(QXmlStreamWriter& xml, const BankMovement& line) {
        xml.writeStartElement("Ntry");
        writeAmount(xml, line.amount);
        put(xml, "Sts", "BOOK");
        put(xml, "BookgDt/Dt", formatDate(line.date));
        put(xml, "AcctSvcrRef", std::to_string(++serial_));
        put(xml, "BkTxCd/Prtry/Cd", "TRF");
        xml.writeStartElement("NtryDtls");
        xml.writeStartElement("TxDtls");
        put(xml, "Refs/EndToEndId", line.reference.empty() ? "NOTPROVIDED" : line.reference);
        put(xml, line.amount < Money() ? "RltdPties/Cdtr/Nm" : "RltdPties/Dbtr/Nm", line.counterparty);
        put(xml, "RmtInf/Ustrd", line.memo);
        xml.writeEndElement();
        xml.writeEndElement();
        xml.writeEndElement();
    }

    Currency currency_;
    Money balance_;
    std::int64_t serial_ = 88'000'000;
};

BankMovement lineOfPayout(const BankPayout& payout, Date day) {
    return {.date = day,
            .amount = -payout.amount,
            .reference = payout.reference,
            .counterparty = payout.payee ? payout.payee->holder : payout.merchantCode.value,
            .memo = "提现 Payout"};
}

} // namespace

void playBank(Stage& stage) {
    const BookInfo& book = stage.book.info();
    const Date yesterday = stage.today - std::chrono::days(1);
    Money opening;
    // The book does not have this one, so staff have a line to make a voucher of.
    std::vector<BankMovement> past{
        {.date = yesterday, .amount = Money(-2500), .counterparty = "工商银行", .memo = "账户管理费 Account fee"}};
    std::vector<BankMovement> toCome;
    stage.book.read([&](store::Snapshot& snapshot) {
        store::Connection& db = snapshot.db;
        for (const BankEntry& entry : store::openEntriesSince(db, store::requireBankAccount(db, {}).id, book.start)) {
            std::vector<BankMovement>& lines = entry.date < stage.today ? past : toCome;
            if (entry.kind == kinds::opening) {
                opening += entry.amount;
            } else if (entry.kind == kinds::payoutPaid) {
                lines.push_back(lineOfPayout(store::findPayouts(db, book, {entry.ref.value()}).at(0), entry.date));
            } else if (entry.kind != kinds::settlement) {
                lines.push_back({.date = entry.date,
                                 .amount = entry.amount,
                                 .reference = entry.voucherNo,
                                 .counterparty = "工商银行",
                                 .memo = entry.memo});
            } else {
                const std::string& number = entry.orderNo.value;
                lines.push_back({.date = entry.date,
                                 .amount = entry.amount,
                                 .reference = number.substr(number.rfind('/') + 1),
                                 .counterparty = "收银台 Checkout",
                                 .memo = "结算 Settlement"});
            }
        }
        for (const BankPayout& payout : store::waitingPayouts(db, book)) {
            if (payout.payee) {
                toCome.push_back(lineOfPayout(payout, stage.today));
            }
        }
    });
    std::ranges::stable_sort(past, {}, &BankMovement::date);
    DemoBank bank(book.currency, opening);
    const tables::Scratch scratch;
    bank.writeStatement(scratch / "past.xml", book.start, yesterday, past);
    office::importStatement(stage.book, office::operatorActor(),
                            {.path = scratch / "past.xml", .name = formatDate(yesterday) + ".xml"});
    bank.writeStatement(stage.home.folder() / statementName, stage.today, stage.today, toCome);
}

} // namespace counterfoil::demo
