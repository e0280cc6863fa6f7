// ISO 20022's camt.053. Its versions differ only in where a few elements stand, so each is looked for in all its
// places.

#include "core/bank/layouts.h"
#include "core/bank/xml_element.h"
#include "core/tables/csv_rows.h"
#include "core/values/spelling.h"

#include <algorithm>
#include <map>

namespace counterfoil::bank {
namespace {

const XmlElement& requiredIn(const XmlElement& parent, QStringView path) {
    const XmlElement* found = parent.find(path);
    if (found == nullptr) {
        tables::refuseLine(
            parent.line, Message::of("%1 has no %2", quote(parent.name.toStdString()), path.toString().toStdString()));
    }
    return *found;
}

[[noreturn]] void refuseElement(const XmlElement& element, const Message& complaint) {
    tables::refuseLine(element.line, Message::of("%1 in %2 %3", quote(element.text.toStdString()),
                                                 quote(element.name.toStdString()), complaint));
}

bool isIn(const XmlElement& amount, Currency currency) {
    return amount.currency.isEmpty() || amount.currency.toStdString() == currency.code();
}

Money figureOf(const XmlElement& amount, Currency currency) {
    if (!isIn(amount, currency)) {
        refuseElement(amount, Message::of("is in %1, and the account in %2", quote(amount.currency.toStdString()),
                                          currency.code()));
    }
    // XML Schema allows +5, .5 and 5.
    QString digits = '0' + amount.text.mid(amount.text.startsWith('+') ? 1 : 0);
    digits += digits.endsWith('.') ? "0" : "";
    const auto figure = parseDecimal(digits.toStdString(), currency.decimals());
    if (!figure || amount.text.isEmpty()) {
        refuseElement(amount, Message::of("is not an amount in %1", currency.code()));
    }
    return *figure;
}

/// A reversal's indicator is its own direction already.
bool isCredit(const XmlElement& indicator) {
    if (indicator.text != u"CRDT" && indicator.text != u"DBIT") {
        refuseElement(indicator, Message::of("is neither CRDT nor DBIT"));
    }
    return indicator.text == u"CRDT";
}

Money signedAmountIn(const XmlElement& parent, Currency currency) {
    const Money figure = figureOf(requiredIn(parent, u"Amt"), currency);
    return isCredit(requiredIn(parent, u"CdtDbtInd")) ? figure : -figure;
}

/// The bank's own day, whatever the offset after it.
std::optional<Date> dayAt(const XmlElement& parent, std::initializer_list<QStringView> paths) {
    constexpr qsizetype dateLength = 10;
    for (const QStringView path : paths) {
        if (const XmlElement* found = parent.find(path)) {
            try {
                return tables::readDate(found->text.left(dateLength).toStdString());
            } catch (const tables::Misspelt& misspelt) {
                refuseElement(*found, misspelt.message());
            }
        }
    }
    return std::nullopt;
}

/// Leaves a reference as it is unless one of the paths gives one.
void takeReference(std::string& reference, const XmlElement& parent, std::initializer_list<QStringView> paths) {
    for (const QStringView path : paths) {
        if (const QString text = parent.textAt({path});
            !text.isEmpty() && text != u"NOTPROVIDED" && text != u"NONREF") {
            reference = fitted(text, maxReferenceBytes);
            return;
        }
    }
}

/// What is kept of a TxDtls, of which one entry may have thousands.
struct Detail {
    BankMovement movement;
    std::optional<Money> figure;
    std::optional<bool> credit;
    std::string debtor;
    std::string creditor;
    bool returned = false;
};

Detail detailOf(const XmlElement& details, Currency currency) {
    Detail detail;
    takeReference(detail.movement.reference, details,
                  {u"Refs/EndToEndId", u"Refs/InstrId", u"RmtInf/Strd/CdtrRefInf/Ref"});
    takeReference(detail.movement.bankReference, details, {u"Refs/AcctSvcrRef", u"Refs/TxId"});
    takeReference(detail.movement.batch, details, {u"Refs/PmtInfId", u"Refs/MsgId"});
    const QStringList words = details.textsAt(u"RmtInf/Ustrd") + details.textsAt(u"AddtlTxInf") +
                              details.textsAt(u"RtrInf/Rsn/Cd") + details.textsAt(u"RtrInf/AddtlInf");
    detail.movement.memo = fitted(words.join(' '), maxLineMemoBytes);
    detail.debtor = fitted(details.textAt({u"RltdPties/Dbtr/Nm", u"RltdPties/Dbtr/Pty/Nm"}), maxCounterpartyBytes);
    detail.creditor = fitted(details.textAt({u"RltdPties/Cdtr/Nm", u"RltdPties/Cdtr/Pty/Nm"}), maxCounterpartyBytes);
    detail.returned = details.find(u"RtrInf") != nullptr;
    for (const QStringView path :
         std::initializer_list<QStringView>{u"Amt", u"AmtDtls/TxAmt/Amt", u"AmtDtls/InstdAmt/Amt"}) {
        if (const XmlElement* amount = details.find(path); amount != nullptr && isIn(*amount, currency)) {
            detail.figure = figureOf(*amount, currency);
            break;
        }
    }
    if (const XmlElement* indicator = details.find(u"CdtDbtInd")) {
        detail.credit = isCredit(*indicator);
    }
    return detail;
}

/// The entry, with what one of its details adds.
BankMovement detailed(BankMovement entry, Detail detail, bool reversal) {
    for (const auto member :
         {&BankMovement::reference, &BankMovement::bankReference, &BankMovement::batch, &BankMovement::memo}) {
        if (!(detail.movement.*member).empty()) {
            entry.*member = std::move(detail.movement.*member);
        }
    }
    // What comes back names the parties as they were when it went.
    const bool fromDebtor = (entry.amount > Money()) != (reversal || detail.returned);
    entry.counterparty = std::move(fromDebtor ? detail.debtor : detail.creditor);
    return entry;
}

/// A batch becomes a line for each of its details if they make up its amount, and else stays one line.
std::vector<BankMovement> linesOfEntry(BankMovement entry, std::vector<Detail> details, bool reversal) {
    if (details.size() == 1) {
        return {detailed(std::move(entry), std::move(details.front()), reversal)};
    }
    const auto amountOf = [&](const Detail& detail) {
        return detail.credit.value_or(entry.amount > Money()) ? *detail.figure : -*detail.figure;
    };
    WideSum sum = 0;
    bool whole = !details.empty();
    for (const Detail& detail : details) {
        whole = whole && detail.figure;
        sum += whole ? amountOf(detail).minor() : 0;
    }
    if (!whole || sum != entry.amount.minor()) {
        if (entry.batch.empty() && !details.empty()) {
            entry.batch = details.front().movement.batch;
        }
        return {std::move(entry)};
    }
    std::vector<BankMovement> lines;
    lines.reserve(details.size());
    for (Detail& detail : details) {
        BankMovement share = entry;
        share.amount = amountOf(detail);
        lines.push_back(detailed(std::move(share), std::move(detail), reversal));
    }
    return lines;
}

class CamtReader {
public:
    CamtReader(QIODevice& input, const StatementReading& reading) : walk_(input), reading_(reading) {}

    StatementFile read() {
        requireCamt(walk_);
        forChildren(u"BkToCstmrStmt", [this] { forChildren(u"Stmt", [this] { readStatement(); }); });
        walk_.finish();
        if (file_.parts.empty()) {
            throw Failure(
                otherwise_.value_or(Problem{Code::InvalidRequest, Message::of("The file holds no statement.")}));
        }
        return std::move(file_);
    }

private:
    template <class Read>
    void forChildren(QStringView name, Read read) {
        while (walk_.nextChild()) {
            if (walk_.name() == name) {
                read();
            } else {
                walk_.take();
            }
        }
    }

    /// Whether the statement, of which all before its entries has been read, is of the account that is wanted.
    bool isWanted(const XmlElement& heading) {
        const std::string number = fitted(heading.textAt({u"Acct/Id/IBAN", u"Acct/Id/Othr/Id"}), maxReferenceBytes);
        QString currency = heading.textAt({u"Acct/Ccy"});
        if (const XmlElement* balance = heading.find(u"Bal/Amt"); currency.isEmpty() && balance != nullptr) {
            currency = balance->currency;
        }
        if (!reading_.number.empty() && !number.empty() && !isSameAccount(number, reading_.number)) {
            otherwise_ = otherwise_.value_or(otherAccount(number, reading_.number));
            return false;
        }
        if (!currency.isEmpty() && currency.toStdString() != reading_.currency.code()) {
            otherwise_ =
                Problem{Code::CurrencyMismatch, Message::of("The statement is in %1 and the account in %2.",
                                                            quote(currency.toStdString()), reading_.currency.code())};
            return false;
        }
        if (!file_.number.empty() && !isSameAccount(number, file_.number)) {
            throw Failure(Code::InvalidRequest,
                          Message::of("The file has statements of the bank accounts %1 and %2. Give this account its "
                                      "bank number, and only its own are read.",
                                      quote(maskedAccount(file_.number)), quote(maskedAccount(number))));
        }
        file_.number = number;
        return true;
    }

    void readStatement() {
        XmlElement heading{.name = "Stmt", .line = walk_.line()};
        if (std::ssize(file_.parts) + file_.otherStatements >= std::int64_t{maxStatementsInFile}) {
            throw Failure(Code::TooLarge, Message::of("A file may hold %1 statements at most.", maxStatementsInFile));
        }
        StatementPart part;
        std::optional<bool> wanted;
        while (walk_.nextChild()) {
            if (walk_.name() != u"Ntry") {
                keep(heading);
                continue;
            }
            wanted = wanted ? *wanted : isWanted(heading);
            readEntry(part, *wanted);
        }
        if (!(wanted ? *wanted : isWanted(heading))) {
            ++file_.otherStatements;
            return;
        }
        takeBalances(heading, part);
        file_.parts.push_back(std::move(part));
    }

    /// Adds the current element to those of a statement or entry, of which there are only ever a few.
    void keep(XmlElement& parent) {
        constexpr std::size_t mostKept = 1000;
        if (parent.children.size() == mostKept) {
            tables::refuseLine(walk_.line(), Message::of("%1 has more than %2 elements besides its entries and details",
                                                         quote(parent.name.toStdString()), mostKept));
        }
        parent.children.push_back(walk_.take());
    }

    void readEntry(StatementPart& part, bool wanted) {
        XmlElement entry{.name = "Ntry", .line = walk_.line()};
        BankMovement movement;
        std::vector<Detail> details;
        while (walk_.nextChild()) {
            if (walk_.name() != u"NtryDtls") {
                keep(entry);
                continue;
            }
            while (walk_.nextChild()) {
                const XmlElement element = walk_.take();
                if (element.name == u"Btch") {
                    takeReference(movement.batch, element, {u"PmtInfId", u"MsgId"});
                } else if (wanted && element.name == u"TxDtls") {
                    details.push_back(detailOf(element, reading_.currency));
                    countLine(lines_ + details.size(), reading_);
                }
            }
        }
        if (wanted) {
            addEntry(part, entry, std::move(movement), std::move(details));
        }
    }

    void addEntry(StatementPart& part, const XmlElement& entry, BankMovement movement, std::vector<Detail> details) {
        movement.amount = signedAmountIn(entry, reading_.currency);
        const QString status = entry.textAt({u"Sts", u"Sts/Cd", u"Sts/Prtry"});
        if ((!status.isEmpty() && status != u"BOOK") || movement.amount == Money()) {
            ++file_.passedOver;
            return;
        }
        const auto day = dayAt(entry, {u"BookgDt/Dt", u"BookgDt/DtTm", u"ValDt/Dt", u"ValDt/DtTm"});
        if (!day) {
            tables::refuseLine(entry.line, Message::of("the entry has no booking date"));
        }
        movement.date = *day;
        takeReference(movement.bankReference, entry, {u"AcctSvcrRef"});
        takeReference(movement.reference, entry, {u"NtryRef"});
        movement.memo = fitted(entry.textAt({u"AddtlNtryInf"}), maxLineMemoBytes);
        const QString reversal = entry.textAt({u"RvslInd"});
        for (BankMovement& line :
             linesOfEntry(std::move(movement), std::move(details), reversal == u"true" || reversal == u"1")) {
            if (line.amount != Money()) {
                part.lines.push_back(std::move(line));
                countLine(++lines_, reading_);
            }
        }
    }

    void takeBalances(const XmlElement& heading, StatementPart& part) const {
        std::map<QString, std::vector<const XmlElement*>> ofType;
        for (const XmlElement& child : heading.children) {
            if (child.name == u"Bal") {
                ofType[child.textAt({u"Tp/CdOrPrtry/Cd"})].push_back(&child);
            }
        }
        // The pages of a long statement begin and end with interim balances.
        std::vector<const XmlElement*>& interim = ofType["ITBD"];
        const auto balanceOf = [&](std::initializer_list<const char*> types) -> const XmlElement* {
            const auto* type = std::ranges::find_if(types, [&](const char* code) { return !ofType[code].empty(); });
            if (type == types.end()) {
                return nullptr;
            }
            const XmlElement* found = ofType[*type].front();
            std::erase(interim, found);
            return found;
        };
        const XmlElement* opening = balanceOf({"OPBD", "PRCD", "ITBD"});
        const XmlElement* closing = balanceOf({"CLBD", "ITBD"});
        const auto amountOf = [this](const XmlElement* balance) {
            return balance == nullptr ? std::nullopt : std::optional(signedAmountIn(*balance, reading_.currency));
        };
        const auto closed = closing == nullptr ? std::nullopt : dayAt(*closing, {u"Dt/Dt", u"Dt/DtTm"});
        auto opened = opening == nullptr ? std::nullopt : dayAt(*opening, {u"Dt/Dt", u"Dt/DtTm"});
        // Many banks date the opening balance by the day that it closed, which is no day of this statement.
        if (opened) {
            ++*opened;
        }
        spanDays(part, opened, closed);
        setBalances(heading.line, part, amountOf(opening), amountOf(closing), reading_.currency);
    }

    XmlWalk walk_;
    const StatementReading& reading_;
    StatementFile file_{.layout = StatementLayout::Camt};
    std::size_t lines_ = 0;
    /// What to say if no statement is wanted.
    std::optional<Problem> otherwise_;
};

} // namespace

void requireCamt(const XmlWalk& walk) {
    static const auto versions = tables::wholly(R"(.*camt\.053\.001\.0[2-8]\b.*)");
    if (walk.name() != u"Document" || !versions.match(walk.space().toString()).hasMatch()) {
        const QStringView kind = walk.space().empty() ? walk.name() : walk.space();
        throw Failure(Code::InvalidRequest,
                      Message::of("The file is XML, but no camt.053 statement of the versions 2 to 8: it is %1.",
                                  quote(kind.toString().toStdString())));
    }
}

StatementFile readCamt(QIODevice& input, const StatementReading& reading) {
    return CamtReader(input, reading).read();
}

} // namespace counterfoil::bank
