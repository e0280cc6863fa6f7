#include "core/model/bank_details.h"
#include "core/tables/payment_file.h"

#include <QXmlStreamWriter>

#include <functional>

namespace counterfoil::tables {
namespace {

class Pain001Writer {
public:
    explicit Pain001Writer(const PaymentOrder& order) : order_(order) {
        xml_.setAutoFormatting(true);
        xml_.setAutoFormattingIndent(1);
        xml_.writeStartDocument();
        xml_.writeStartElement("Document");
        xml_.writeDefaultNamespace("urn:iso:std:iso:20022:tech:xsd:pain.001.001.03");
        within({"CstmrCdtTrfInitn"}, [this] {
            within({"GrpHdr"}, [this] { writeHeader(); });
            within({"PmtInf"}, [this] { writePayment(); });
        });
        xml_.writeEndDocument();
    }

    std::string text() const { return bytes_.toStdString(); }

private:
    using Path = std::initializer_list<const char*>;

    void within(Path path, const std::function<void()>& write) {
        for (const char* element : path) {
            xml_.writeStartElement(element);
        }
        write();
        for (std::size_t open = path.size(); open > 0; --open) {
            xml_.writeEndElement();
        }
    }

    void put(Path path, const std::string& text) {
        within(path, [&] { xml_.writeCharacters(QString::fromStdString(text)); });
    }

    std::string decimal(Money amount) const { return formatDecimal(amount.minor(), order_.currency.decimals()); }

    void writeTotals() {
        Money total;
        for (const CreditTransfer& transfer : order_.transfers) {
            total += transfer.amount;
        }
        put({"NbOfTxs"}, std::to_string(order_.transfers.size()));
        put({"CtrlSum"}, decimal(total));
    }

    void writeParty(const char* element, const BankParty& party) {
        within({element}, [&] {
            if (!party.name.empty()) {
                put({"Nm"}, party.name);
            }
        });
    }

    void writeAccount(const char* element, const BankParty& party) {
        if (isIban(party.number)) {
            put({element, "Id", "IBAN"}, party.number);
        } else {
            put({element, "Id", "Othr", "Id"}, party.number);
        }
    }

    void writeAgent(const char* element, const BankParty& party) {
        if (isBic(party.bank)) {
            put({element, "FinInstnId", "BIC"}, party.bank);
            return;
        }
        within({element, "FinInstnId", "ClrSysMmbId"}, [&] {
            constexpr std::size_t cnapsDigits = 12;
            if (order_.currency.code() == "CNY" && party.bank.size() == cnapsDigits) {
                put({"ClrSysId", "Cd"}, "CNAPS");
            }
            put({"MmbId"}, party.bank);
        });
    }

    void writeHeader() {
        put({"MsgId"}, order_.reference);
        put({"CreDtTm"}, formatInstant(order_.madeAt));
        writeTotals();
        writeParty("InitgPty", order_.payer);
    }

    void writePayment() {
        put({"PmtInfId"}, order_.reference);
        put({"PmtMtd"}, "TRF");
        writeTotals();
        put({"ReqdExctnDt"}, formatDate(order_.date));
        writeParty("Dbtr", order_.payer);
        writeAccount("DbtrAcct", order_.payer);
        writeAgent("DbtrAgt", order_.payer);
        for (const CreditTransfer& transfer : order_.transfers) {
            within({"CdtTrfTxInf"}, [&] { writeTransfer(transfer); });
        }
    }

    void writeTransfer(const CreditTransfer& transfer) {
        put({"PmtId", "EndToEndId"}, transfer.reference);
        within({"Amt", "InstdAmt"}, [&] {
            xml_.writeAttribute("Ccy", QString::fromStdString(std::string(order_.currency.code())));
            xml_.writeCharacters(QString::fromStdString(decimal(transfer.amount)));
        });
        writeAgent("CdtrAgt", transfer.payee);
        writeParty("Cdtr", transfer.payee);
        writeAccount("CdtrAcct", transfer.payee);
        put({"RmtInf", "Ustrd"}, transfer.memo);
    }

    const PaymentOrder& order_;
    QByteArray bytes_;
    QXmlStreamWriter xml_{&bytes_};
};

} // namespace

std::string pain001Of(const PaymentOrder& order) {
    return Pain001Writer(order).text();
}

} // namespace counterfoil::tables
