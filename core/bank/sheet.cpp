#include "core/bank/sheet.h"

#include "core/bank/layouts.h"
#include "core/tables/column_sums.h"
#include "core/values/spelling.h"

#include <algorithm>

namespace counterfoil::bank {
namespace {

struct SheetRow {
    BankMovement movement;
    std::int64_t line = 0;
};

/// Banks fill an empty cell with dashes.
std::string wordsIn(const tables::CsvReader& reader, std::string_view field, std::size_t mostBytes) {
    const std::string cell = tables::withoutTextMarks(reader.text(field));
    return cell.find_first_not_of('-') == std::string::npos ? "" : fitted(QString::fromStdString(cell), mostBytes);
}

std::string referenceIn(const tables::CsvReader& reader, std::string_view field) {
    const bool stated = reader.has(field) && reader.id(field).find_first_not_of('0') != std::string::npos;
    return stated ? wordsIn(reader, field, maxReferenceBytes) : "";
}

/// On a bank's statement, a credit is money in.
std::optional<bool> saysMoneyIn(const std::string& cell) {
    static const QStringList in{"贷",   "贷方", "贷记", "收", "收入", "入",     "转入",
                                "存入", "来账", "c",    "cr", "crdt", "credit", "in"};
    static const QStringList out{"借",   "借方", "借记", "支", "付",   "支出",  "出", "转出",
                                 "支取", "往账", "d",    "dr", "dbit", "debit", "out"};
    const QString word = tables::headerKey(cell);
    return in.contains(word) || out.contains(word) ? std::optional(in.contains(word)) : std::nullopt;
}

/// Some banks call the direction a type, which others use for anything else.
bool isMarkedAsDebit(const tables::CsvReader& reader) {
    if (!reader.hasColumn("direction")) {
        return !saysMoneyIn(reader.text("type")).value_or(true);
    }
    const auto in = saysMoneyIn(reader.id("direction"));
    if (!in) {
        reader.refuse("direction", Message::of("does not say which way the money went; write credit or debit"));
    }
    return !*in;
}

bool isBooked(const tables::CsvReader& reader) {
    static const QStringList booked{"booked",  "book", "posted",   "cleared", "completed", "complete", "settled",
                                    "success", "成功", "交易成功", "已入账",  "已记账",    "正常"};
    static const QStringList unbooked{"pending",  "pdng", "failed",   "declined", "rejected", "cancelled",
                                      "canceled", "失败", "交易失败", "处理中",   "未入账"};
    if (!reader.has("status")) {
        return true;
    }
    const QString word = tables::headerKey(reader.id("status"));
    if (!booked.contains(word) && !unbooked.contains(word)) {
        reader.refuse("status", Message::of("does not say whether money moved; write succeeded or failed"));
    }
    return booked.contains(word);
}

/// The first row whose balance is not the one before it with the amounts since, and what it should be.
std::optional<std::pair<const SheetRow*, WideSum>> firstBreakIn(const std::vector<SheetRow>& rows) {
    std::optional<WideSum> balance;
    for (const SheetRow& row : rows) {
        if (balance) {
            *balance += row.movement.amount.minor();
        }
        if (const auto& stated = row.movement.balance) {
            if (balance && *balance != stated->minor()) {
                return std::pair(&row, *balance);
            }
            balance = stated->minor();
        }
    }
    return std::nullopt;
}

/// Puts the oldest first. The balances tell the order where the dates cannot, as within one day.
void putInOrder(std::vector<SheetRow>& rows, Currency currency) {
    const auto dateOf = [](const SheetRow& row) { return row.movement.date; };
    const auto reverse = [&] { std::ranges::reverse(rows); };
    if (!rows.empty() && dateOf(rows.front()) > dateOf(rows.back())) {
        reverse();
    }
    const auto broken = firstBreakIn(rows);
    if (!broken) {
        return;
    }
    const SheetRow wrong = *broken->first;
    // Some banks list the newest day first, but each day's lines from its morning on.
    reverse();
    std::ranges::stable_sort(rows, {}, dateOf);
    if (firstBreakIn(rows)) {
        checkStated(wrong.line, Message::of("the balance"), wrong.movement.balance->minor(), broken->second,
                    currency.decimals());
    }
}

std::optional<Money> openingOf(const std::vector<SheetRow>& rows) {
    WideSum moved = 0;
    for (const SheetRow& row : rows) {
        moved += row.movement.amount.minor();
        if (row.movement.balance) {
            return Money::checked(row.movement.balance->minor() - moved);
        }
    }
    return std::nullopt;
}

class SheetReader {
public:
    SheetReader(QIODevice& input, const StatementReading& reading)
        : reader_(input, sheetLayouts(), reading.encoding), reading_(reading), currency_(reading.currency) {
        reader_.refuseDoubtfulColumns(reading.ignoredColumns);
    }

    StatementFile read() {
        for (const tables::CsvRow& title : reader_.titles()) {
            notes_.take(title, currency_);
        }
        takeNumber(notes_.number);
        while (reader_.next()) {
            if (!takeNote()) {
                takeLine();
            }
        }
        signDebits();
        putInOrder(rows_, currency_);
        file_.parts.push_back(checkedPart());
        return std::move(file_);
    }

private:
    bool hasFigure(std::string_view field) const { return reader_.has(field) && figure(field) != Money(); }
    Money figure(std::string_view field) const {
        return reader_.has(field) ? reader_.amount(field, currency_) : Money();
    }

    /// Whether the row is one about the table, and not of it.
    bool takeNote() {
        static const auto aDay = tables::wholly(R"((?:[a-z]{3,9}[- ])?\d.*)");
        const bool dated = aDay.match(tables::narrowed(tables::withoutTextMarks(reader_.text("date")))).hasMatch();
        const auto movesMoney = [this] { return hasFigure("credit") || hasFigure("debit") || hasFigure("amount"); };
        if (dated) {
            return !movesMoney() && notes_.takeBalanceRow(reader_, currency_);
        }
        if (notes_.takeBalanceRow(reader_, currency_) || notes_.take(reader_.row(), currency_)) {
            return true;
        }
        const auto holdsFigure = [this](std::string_view field) {
            static const auto aFigure = tables::wholly(R"([-+(¥$€£ ]*\d[^:笔]*)");
            return aFigure.match(tables::narrowed(reader_.id(field))).hasMatch();
        };
        constexpr std::array moneyFields{"credit", "debit", "amount"};
        if (!reader_.isTotal("date")) {
            return std::ranges::none_of(moneyFields, holdsFigure);
        }
        // Figures alone may be a line that has lost its date, so they too must be the sums.
        for (const char* field : moneyFields) {
            if (holdsFigure(field) && (debits_.empty() || field != std::string_view("amount"))) {
                sums_.check(reader_, field, currency_.decimals(), currency_);
            }
        }
        return true;
    }

    void takeNumber(const std::string& number) {
        const std::string& wanted = reading_.number.empty() ? file_.number : reading_.number;
        // A column called Account may hold its name.
        if (number == file_.number || std::ranges::count_if(number, [](char c) { return c >= '0' && c <= '9'; }) < 4) {
            return;
        }
        if (!wanted.empty() && !isSameAccount(number, wanted)) {
            throw Failure(otherAccount(number, wanted));
        }
        file_.number = number;
    }

    Money amountOfLine() {
        for (const char* field : {"credit", "debit", "amount"}) {
            sums_.add(field, figure(field).minor());
        }
        if (!reader_.hasColumn("credit")) {
            const Money amount = reader_.amount("amount", currency_);
            if (!isMarkedAsDebit(reader_)) {
                return amount;
            }
            debits_.push_back({rows_.size(), amount});
            return -amount;
        }
        if (hasFigure("credit") && hasFigure("debit")) {
            tables::refuseLine(reader_.line(), Message::of("the row has money both in and out"));
        }
        if (!reader_.has("credit") && !reader_.has("debit")) {
            tables::refuseLine(reader_.line(), Message::of("the row has no amount"));
        }
        if (hasFigure("debit")) {
            debits_.push_back({rows_.size(), figure("debit")});
        }
        return figure("credit") - figure("debit");
    }

    void takeLine() {
        if (!isBooked(reader_)) {
            ++file_.passedOver;
            return;
        }
        if (const std::string code = reader_.id("currency");
            !code.empty() && code != currency_.code() &&
            !tables::currenciesCalled(QString::fromStdString(code))
                 .contains(QLatin1String(currency_.code().data(), 3))) {
            reader_.refuse("currency", Message::of("is not the account's currency, %1", currency_.code()));
        }
        takeNumber(wordsIn(reader_, "account_number", maxReferenceBytes));
        BankMovement line{.date = reader_.date("date", reading_.zone),
                          .amount = amountOfLine(),
                          .reference = referenceIn(reader_, "reference"),
                          .bankReference = referenceIn(reader_, "bank_reference"),
                          .counterparty = wordsIn(reader_, "counterparty", maxCounterpartyBytes)};
        QStringList words;
        for (const char* field : {"memo", "purpose", "postscript", "remark"}) {
            words << QString::fromStdString(wordsIn(reader_, field, maxLineMemoBytes));
        }
        words.removeDuplicates();
        line.memo = fitted(words.join(' '), maxLineMemoBytes);
        if (!wordsIn(reader_, "balance", maxReferenceBytes).empty()) {
            line.balance = figure("balance");
        }
        rows_.push_back({std::move(line), reader_.line()});
        countLine(rows_.size(), reading_);
    }

    /// Some banks write every debit with a minus. Among debits that have none, a minus takes one back (红字冲正).
    void signDebits() {
        if (std::ranges::any_of(debits_, [](const Debit& debit) { return debit.written > Money(); })) {
            return;
        }
        // If the balances agree as it is, the only debits are ones that were taken back.
        const auto stated =
            std::ranges::count_if(rows_, [](const SheetRow& row) { return row.movement.balance.has_value(); });
        const std::vector<SheetRow> reversed(rows_.rbegin(), rows_.rend());
        const bool agreed = stated > 1 && (!firstBreakIn(rows_) || !firstBreakIn(reversed));
        const auto flip = [this] {
            for (const Debit& debit : debits_) {
                rows_[debit.row].movement.amount = -rows_[debit.row].movement.amount;
            }
        };
        flip();
        if (agreed && firstBreakIn(rows_) && firstBreakIn({rows_.rbegin(), rows_.rend()})) {
            flip();
        }
    }

    StatementPart checkedPart() {
        const auto opening = openingOf(rows_);
        if (opening && notes_.opening) {
            checkStated(notes_.opening->line, Message::of("the opening balance"), notes_.opening->amount.minor(),
                        opening->minor(), currency_.decimals());
        }
        StatementPart part;
        WideSum in = 0;
        WideSum out = 0;
        for (SheetRow& row : rows_) {
            (row.movement.amount > Money() ? in : out) += std::abs(row.movement.amount.minor());
            if (row.movement.amount == Money()) {
                ++file_.passedOver;
            } else {
                part.lines.push_back(std::move(row.movement));
            }
        }
        for (const auto& [stated, summed, field] :
             {std::tuple(notes_.moneyIn, in, "credit"), {notes_.moneyOut, out, "debit"}}) {
            if (stated && !sums_.agrees(field, stated->amount.minor())) {
                checkStated(stated->line, Message::of("a total"), std::abs(stated->amount.minor()), summed,
                            currency_.decimals());
            }
        }
        const auto amountOf = [](const auto& figure) { return figure ? std::optional(figure->amount) : std::nullopt; };
        spanDays(part, notes_.first, notes_.last);
        setBalances(notes_.closing ? notes_.closing->line : 0, part, opening ? opening : amountOf(notes_.opening),
                    amountOf(notes_.closing), currency_);
        return part;
    }

    struct Debit {
        std::size_t row;
        Money written;
    };

    tables::CsvReader reader_;
    const StatementReading& reading_;
    Currency currency_;
    SheetNotes notes_;
    tables::ColumnSums sums_;
    std::vector<SheetRow> rows_;
    std::vector<Debit> debits_;
    StatementFile file_;
};

} // namespace

StatementFile readSheet(QIODevice& input, const StatementReading& reading) {
    return SheetReader(input, reading).read();
}

} // namespace counterfoil::bank
