#include "core/bank/sheet.h"
#include "core/values/spelling.h"

namespace counterfoil::bank {
namespace {

constexpr qsizetype longestNote = 1000;
constexpr const char* openingLabels = "期初余额|上期余额|上日余额|承前余额|承上页|(?:opening|beginning|starting|"
                                      "previous) balance|(?:balance )?brought forward";
constexpr const char* closingLabels = "期末余额|本期余额|(?:closing|ending) balance|(?:balance )?carried forward";

QRegularExpression labelled(const char* labels, const char* value) {
    return QRegularExpression(QString(R"((?:%1)(?: ?\([^)]{1,9}\))?[ :\t\[]*(%2))").arg(labels, value),
                              QRegularExpression::CaseInsensitiveOption);
}

QRegularExpression labelledFigure(const char* labels) {
    return labelled(labels, R"([-(]?(?:[¥$€£]|[A-Z]{3} ?)?-?\d(?:[\d.,']| (?=\d{3}))*\)?(?![-/\d]))");
}

/// A label and its value may be in one cell or two.
QString textOfNote(const tables::CsvRow& row) {
    QStringList cells;
    for (const std::string& cell : row.cells) {
        cells << tables::narrowed(tables::withoutTextMarks(cell));
    }
    return cells.join('\t').left(longestNote);
}

template <class Read>
auto spelt(const tables::CsvRow& row, const QString& text, Read read) {
    try {
        return read(text.toStdString());
    } catch (const tables::Misspelt& misspelt) {
        tables::refuseLine(row.line, Message::of("%1 %2", quote(text.toStdString()), misspelt.message()));
    }
}

/// Two long numbers with a dash between them need not be days.
std::optional<Date> dayInNote(const QString& text) {
    try {
        return tables::readDate(text.toStdString());
    } catch (const tables::Misspelt&) {
        return std::nullopt;
    }
}

} // namespace

bool SheetNotes::take(const tables::CsvRow& row, Currency currency) {
    static const std::array figures{
        std::pair(&SheetNotes::opening, labelledFigure(openingLabels)),
        std::pair(&SheetNotes::closing, labelledFigure(closingLabels)),
        std::pair(
            &SheetNotes::moneyIn,
            labelledFigure(
                "(?:贷方|收入)(?:发生额|金额|交易)?(?:合计|总额|总金额|累计)(?:金额)?|总收入(?:金额)?|total credits?")),
        std::pair(
            &SheetNotes::moneyOut,
            labelledFigure(
                "(?:借方|支出)(?:发生额|金额|交易)?(?:合计|总额|总金额|累计)(?:金额)?|总支出(?:金额)?|total debits?"))};
    static const auto account = labelled("(?<!对方)[账帐] ?号|account (?:number|no\\.?)|iban",
                                         R"((?:[A-Z]{2}\d\d ?[A-Z]{0,4})?[\d*][\d* -]{4,40}\d(?![\w.]))");
    static const char* const day = R"(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d{8})";
    static const QRegularExpression days(QString(R"((?<!\d)(%1) ?(?:[-~—至到]+|to) ?(%1)(?!\d))").arg(day));

    const QString text = textOfNote(row);
    bool found = false;
    for (const auto& [member, pattern] : figures) {
        if (const auto match = pattern.match(text); match.hasMatch()) {
            found = true;
            const Money amount(spelt(row, match.captured(1), [&](const std::string& figure) {
                return tables::readNumber(figure, {currency.decimals(), currency});
            }));
            if (member != &SheetNotes::opening || !opening) {
                this->*member = Figure{amount, row.line};
            }
        }
    }
    if (const auto match = account.match(text); match.hasMatch() && number.empty()) {
        number = match.captured(1).toStdString();
    }
    if (const auto match = days.match(text); match.hasMatch() && !first) {
        first = dayInNote(match.captured(1));
        last = dayInNote(match.captured(2));
    }
    return found;
}

bool SheetNotes::takeBalanceRow(const tables::CsvReader& reader, Currency currency) {
    static const auto opens = tables::wholly(QString("(?:%1):?").arg(openingLabels));
    static const auto closes = tables::wholly(QString("(?:%1):?").arg(closingLabels));
    for (const std::string& cell : reader.row().cells) {
        const QString label = tables::narrowedIfShort(cell);
        const bool isOpening = opens.match(label).hasMatch();
        if (reader.has("balance") && (isOpening || closes.match(label).hasMatch())) {
            const Figure figure{reader.amount("balance", currency), reader.line()};
            if (isOpening) {
                opening = opening.value_or(figure);
            } else {
                closing = figure;
            }
            return true;
        }
    }
    return false;
}

} // namespace counterfoil::bank
