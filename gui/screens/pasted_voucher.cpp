#include "gui/screens/pasted_voucher.h"

#include "core/values/spelling.h"
#include "gui/widgets/language/tr.h"

#include <algorithm>
#include <utility>

namespace counterfoil::gui {
namespace {

constexpr std::size_t mostPastedLines = 200;

enum class PastedAs { Summary, Account, Debit, Credit, Amount, Side, Other };
using PastedColumns = std::vector<PastedAs>;

bool isPastedWord(const QString& cell, const QRegularExpression& words) {
    return words.match(tables::narrowedIfShort(cell.toStdString()).remove(' ')).hasMatch();
}

PastedAs meaningOfHeader(QString header, Currency currency) {
    static const std::array<std::pair<PastedAs, QRegularExpression>, 6> headers{{
        {PastedAs::Summary, tables::wholly("(?:分录)?摘要|说明|备注|(?:line)?summary|description|memo|narration")},
        {PastedAs::Account, tables::wholly("(?:会计|总账|明细)?(?:科目|账户)(?:代码|编码|编号|名称|全名)?|"
                                           "(?:gl)?account_?(?:code|name|title|no\\.?)?|gl_?code")},
        {PastedAs::Debit, tables::wholly("借|借方(?:金额|发生额)?|debits?(?:amount)?|dr\\.?")},
        {PastedAs::Credit, tables::wholly("贷|贷方(?:金额|发生额)?|credits?(?:amount)?|cr\\.?")},
        {PastedAs::Amount, tables::wholly("金额|amount")},
        {PastedAs::Side, tables::wholly("(?:借贷)?方向|借/?贷|side|dr/cr|debit/credit")},
    }};
    // Any other unit, such as 万元, leaves the column unknown.
    static const auto withUnit = tables::wholly(R"((.*?) ?\((.+)\))");
    const auto unit = withUnit.match(tables::narrowedIfShort(header.toStdString()));
    if (tables::currenciesCalled(unit.captured(2)).contains(qtext(currency.code()))) {
        header = unit.captured(1);
    }
    const auto found = std::ranges::find_if(headers, [&](const auto& one) { return isPastedWord(header, one.second); });
    return found == headers.end() ? PastedAs::Other : found->first;
}

/// Empty if the row is no header.
PastedColumns columnsInHeader(const QStringList& row, Currency currency) {
    PastedColumns columns;
    for (const QString& cell : row) {
        columns.push_back(meaningOfHeader(cell, currency));
    }
    const auto count = [&columns](PastedAs meaning) { return std::ranges::count(columns, meaning); };
    if (count(PastedAs::Account) == 0 && (count(PastedAs::Debit) == 0 || count(PastedAs::Credit) == 0)) {
        return {};
    }
    const bool twoSides = count(PastedAs::Debit) == 1 && count(PastedAs::Credit) == 1;
    const bool oneAmount = count(PastedAs::Amount) == 1 && count(PastedAs::Side) == 1 &&
                           count(PastedAs::Debit) + count(PastedAs::Credit) == 0;
    if (!twoSides && !oneAmount) {
        throw BadInput(Tr::tr("Nothing was pasted. The header must have one column of debits and one of credits, or "
                              "one amount and its side, in %1.")
                           .arg(qtext(currency.code())));
    }
    std::ranges::replace_if(
        columns, [twoSides](PastedAs one) { return twoSides && (one == PastedAs::Amount || one == PastedAs::Side); },
        PastedAs::Other);
    return columns;
}

bool isPastedTotal(const QStringList& row) {
    static const auto label = tables::wholly("(?:合计|总计)(?:[:(].*)?|totals?:?");
    return std::ranges::any_of(row, [](const QString& cell) { return isPastedWord(cell, label); });
}

/// By the one pair of neighbouring columns in which each row has one amount. Empty if the block shows none.
PastedColumns columnsByAmounts(const PastedCells& rows, qsizetype width, Currency currency) {
    using enum PastedAs;
    static const std::array<PastedColumns, 4> usual{{{Account, Debit, Credit},
                                                     {Summary, Account, Debit, Credit},
                                                     {Account, Debit, Credit, Summary},
                                                     {Summary, Account, Account, Debit, Credit}}};
    PastedColumns found;
    for (const PastedColumns& columns : usual) {
        const auto debit = std::ranges::find(columns, Debit) - columns.begin();
        const auto hasOneAmount = [&](const QStringList& row) {
            const auto left = pastedFigure(row.value(debit), currency);
            const auto right = pastedFigure(row.value(debit + 1), currency);
            return isPastedTotal(row) || (left && right && (*left == 0) != (*right == 0));
        };
        if (std::ssize(columns) == width && std::ranges::all_of(rows, hasOneAmount)) {
            if (!found.empty()) {
                return {};
            }
            found = columns;
        }
    }
    return found;
}

PastedColumns columnsFromCursor(VoucherColumn cursor, qsizetype width) {
    const PastedColumns grid{PastedAs::Summary, PastedAs::Account, PastedAs::Debit, PastedAs::Credit};
    if (cursor + static_cast<std::size_t>(width) > grid.size()) {
        throw BadInput(Tr::tr("Nothing was pasted. The block is wider than the grid; copy it with its header row."));
    }
    const auto first = grid.begin() + static_cast<std::ptrdiff_t>(cursor);
    return {first, first + width};
}

PastedVoucher::Line pastedLine(const QStringList& row, const PastedColumns& columns, Currency currency) {
    static const auto debit = tables::wholly("借方?|debit|dr?\\.?");
    static const auto credit = tables::wholly("贷方?|credit|cr?\\.?");
    const auto cellsOf = [&](PastedAs meaning) -> std::optional<QString> {
        QStringList cells;
        for (qsizetype at = 0; at < std::ssize(columns); ++at) {
            if (columns[at] == meaning) {
                cells << row.value(at).trimmed();
            }
        }
        return cells.empty() ? std::nullopt : std::optional(cells.join(' ').trimmed());
    };
    PastedVoucher::Line line{cellsOf(PastedAs::Summary), cellsOf(PastedAs::Account), cellsOf(PastedAs::Debit),
                             cellsOf(PastedAs::Credit)};
    if (const auto side = cellsOf(PastedAs::Side); side && !isPastedTotal(row)) {
        const bool debited = isPastedWord(*side, debit);
        if (!debited && !isPastedWord(*side, credit)) {
            throw BadInput(Tr::tr("Nothing was pasted. “%1” is neither debit nor credit.").arg(side->left(40)));
        }
        line[debited ? DebitColumn : CreditColumn] = cellsOf(PastedAs::Amount);
        line[debited ? CreditColumn : DebitColumn] = "";
    }
    for (const VoucherColumn amount : {DebitColumn, CreditColumn}) {
        if (line[amount] && pastedFigure(*line[amount], currency) == 0) {
            line[amount] = "";
        }
    }
    return line;
}

} // namespace

std::optional<std::int64_t> pastedFigure(const QString& cell, Currency currency) {
    try {
        return cell.trimmed().isEmpty()
                   ? 0
                   : tables::readNumber(cell.trimmed().toStdString(), {currency.decimals(), currency, '\t', true});
    } catch (const tables::Misspelt&) {
        return std::nullopt;
    }
}

PastedVoucher readPastedVoucher(const PastedCells& cells, VoucherColumn cursor, Currency currency) {
    constexpr qsizetype mostTitles = 5;
    PastedVoucher pasted;
    PastedCells rows = cells;
    // In a single column, an empty cell keeps the others beside their lines.
    rows.removeIf([](const QStringList& row) { return row.size() > 2 && row.join("").trimmed().isEmpty(); });
    PastedColumns columns;
    for (qsizetype at = 0; columns.empty() && at < std::min(rows.size(), mostTitles + 1); ++at) {
        columns = rows[at].size() > 1 ? columnsInHeader(rows[at], currency) : PastedColumns();
        for (qsizetype column = 0; column < std::ssize(columns); ++column) {
            if (columns[column] == PastedAs::Other && !rows[at][column].trimmed().isEmpty()) {
                pasted.passedOver << rows[at][column].trimmed();
            }
        }
        rows.remove(0, columns.empty() ? 0 : at + 1);
    }
    if (columns.empty() && !rows.empty()) {
        const qsizetype width = std::ranges::max(rows, {}, &QStringList::size).size();
        columns = cursor < DebitColumn ? columnsByAmounts(rows, width, currency) : PastedColumns();
        columns = columns.empty() ? columnsFromCursor(cursor, width) : columns;
    }
    if (columns.size() > 2 && !rows.empty() && isPastedTotal(rows.back())) {
        pasted.total = pastedLine(rows.takeLast(), columns, currency);
    }
    if (std::cmp_greater(rows.size(), mostPastedLines)) {
        throw BadInput(Tr::tr("Nothing was pasted. The grid takes at most %1 rows at once.").arg(mostPastedLines));
    }
    pasted.lines.reserve(rows.size());
    for (const QStringList& row : rows) {
        pasted.lines.push_back(pastedLine(row, columns, currency));
    }
    return pasted;
}

} // namespace counterfoil::gui
