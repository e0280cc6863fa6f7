#include "core/tables/csv_reader.h"

#include "core/tables/header_search.h"
#include "core/values/ids.h"
#include "core/values/message.h"
#include "core/values/problem.h"
#include "core/values/spelling.h"

#include <algorithm>

namespace counterfoil::tables {
namespace {

constexpr std::size_t maxColumnNameBytes = 255;

bool isTotalsLabel(const std::string& cell) {
    static const auto label = wholly(
        R"((?:.* )?(?:(?:grand|sub)[-_]?)?(?:totals?|totale|sum|summary|\w*summe|gesamt\w*|итого)(?:[ (].*|:(?: .*)?)?|)"
        R"(.*(?:[合总小累共總] ?[计計]|汇总|总额).*)");
    const bool isNumbered = isName(cell) && cell.find_first_of("0123456789") != std::string::npos;
    return !isNumbered && label.match(narrowedIfShort(cell)).hasMatch();
}

bool isFigureOrNothing(const std::string& cell) {
    static const auto figure = wholly(R"([-+–—(¥$€£ \d.,')元]*)");
    return figure.match(narrowed(withoutTextMarks(cell))).hasMatch();
}

/// As 1,234.56 and 12,50 are when nothing quotes them.
bool couldBeOneNumber(const std::string& left, const std::string& right) {
    static const auto number = wholly(R"([-+(¥$€£]*[\d.]+,(?:\d{3}(?:\.\d+)?|\d\d?)[-)元]?)");
    static const auto whole = wholly(R"([^.]*|.*\.\d{3})");
    return whole.match(narrowedIfShort(left)).hasMatch() &&
           number.match(narrowedIfShort(left + ',' + right)).hasMatch();
}

bool isTimeOfDay(const std::string& cell) {
    static const auto time = wholly(R"(\d\d?:\d\d.*)");
    return time.match(narrowed(cell)).hasMatch();
}

bool isAmong(const std::string& header, std::span<const std::string> names) {
    return std::ranges::find(names, headerKey(header), headerKey) != names.end();
}

} // namespace

void checkColumnNames(std::span<const std::string> names) {
    const auto bad = [](const std::string& name) {
        return name.size() > maxColumnNameBytes || !QByteArrayView(name).isValidUtf8();
    };
    if (names.size() > maxColumnsToIgnore || std::ranges::any_of(names, bad)) {
        throw Failure(Code::InvalidRequest,
                      Message::of("At most %1 columns can be ignored, each named in at most %2 bytes of UTF-8.",
                                  maxColumnsToIgnore, maxColumnNameBytes));
    }
}

std::vector<std::string> splitColumnNames(std::string_view names) {
    std::vector<std::string> split;
    for (const QByteArray& name : QByteArray(names.data(), std::ssize(names)).replace("，", ",").split(',')) {
        if (!name.trimmed().isEmpty()) {
            split.push_back(name.trimmed().toStdString());
        }
    }
    checkColumnNames(split);
    return split;
}

CsvReader::CsvReader(QIODevice& device, std::span<const Layout> layouts, const std::optional<std::string>& encoding) {
    if (isZip(device) || isWorkbook(device)) {
        workbook_ = std::make_shared<const Workbook>(device);
        const auto [sheet, layout] = HeaderSearch().sheetOf(*workbook_, layouts);
        sheet_ = sheet.name;
        layout_ = layout;
        // No cell of a sheet was split at a comma.
        separator_ = '\t';
        rows_ = workbook_->rowsOf(sheet);
    } else {
        openText(device, layouts, encoding);
    }
    while (next() && !switchTo(layouts[layout_])) {
        titles_.push_back(row_);
    }
    titleUnit_ = unitInTitles(titles_);
    const auto titleOffset = offsetInTitles(titles_);
    titleZone_ = titleOffset ? std::nullopt : zoneInTitles(titles_);
    for (Header& header : headers_) {
        header.offset = header.offset ? header.offset : titleOffset;
    }
}

void CsvReader::openText(QIODevice& device, std::span<const Layout> layouts,
                         const std::optional<std::string>& encoding) {
    const QByteArray head = device.peek(headerSearchBytes);
    const auto marked = QStringConverter::encodingForData(head);
    HeaderSearch search(head);
    for (const Layout& layout : layouts) {
        const std::string used =
            marked ? QStringConverter::nameForEncoding(*marked) : encoding.value_or(layout.encoding);
        if (const auto separator = search.separatorOf(layout, used)) {
            separator_ = *separator;
            rows_ = std::make_unique<CsvRows>(device, used, separator_, layout.quoting);
            return;
        }
        ++layout_;
    }
    search.fail(layouts);
}

bool CsvReader::switchTo(const Layout& layout) {
    HeaderMatch match(row_, WantedHeaders(layout));
    if (!match.missing.empty()) {
        return false;
    }
    if (match.repeated) {
        refuseLine(row_.line, Message::of("two columns are called %1", quote(*match.repeated)));
    }
    header_ = row_;
    headers_ = std::vector<Header>(row_.cells.begin(), row_.cells.end());
    inUse_ = layout;
    misaligned_ = false;
    takeColumns(std::move(match.columns));
    return true;
}

void CsvReader::takeColumns(Columns columns) {
    columns_ = std::move(columns);
    otherColumns_.clear();
    unknown_.clear();
    watched_.clear();
    for (std::size_t at = 0; at < header_.cells.size(); ++at) {
        if (std::ranges::any_of(columns_, [at](const auto& column) { return column.second == at; })) {
            continue;
        }
        if (!header_.cells[at].empty()) {
            otherColumns_.push_back(header_.cells[at]);
        }
        if (!isAmong(header_.cells[at], inUse_.harmless) &&
            !isAmong(headers_[at].bareKey.toStdString(), inUse_.harmless)) {
            unknown_.push_back(at);
        }
    }
}

std::string CsvReader::nameOfColumn(std::size_t at) const {
    return headers_[at].key.isEmpty() ? '#' + std::to_string(at + 1) : header_.cells[at];
}

void CsvReader::refuseDoubtfulColumns(std::span<const std::string> ignored) {
    // Another column may then take the place of one that is ignored.
    CsvRow wanted = header_;
    std::ranges::replace_if(wanted.cells, [&](const std::string& cell) { return isAmong(cell, ignored); }, "");
    HeaderMatch match(wanted, WantedHeaders(inUse_));
    if (!match.missing.empty()) {
        refuseLine(header_.line,
                   Message::of("the column %1 is needed, and cannot be ignored", quote(match.missing.front())));
    }
    takeColumns(std::move(match.columns));
    watched_ = unknown_;
    std::erase_if(watched_, [&](std::size_t at) { return isAmong(nameOfColumn(at), ignored); });
    std::vector<std::size_t> doubtful = watched_;
    std::erase_if(doubtful, [&](std::size_t at) { return !headerBearsOnMeaning(header_.cells[at]); });
    if (!doubtful.empty()) {
        refuseColumns(header_.line, doubtful);
    }
}

void CsvReader::refuseColumns(std::int64_t line, const std::vector<std::size_t>& columns) const {
    std::vector<std::string> names;
    std::string listed;
    for (const std::size_t at : std::span(columns).first(std::min(columns.size(), maxColumnsToIgnore))) {
        names.emplace_back(nameOfColumn(at));
        listed += (listed.empty() ? "" : ", ") + quote(nameOfColumn(at));
    }
    throw Failure(Code::InvalidRequest,
                  Message::of("Line %1: %2.", line,
                              Message::of("the column %1 is not one that is read, and may change what the rows mean; "
                                          "rename it, or name it among the columns to ignore (--ignore-column, or "
                                          "ignore_columns in the API)",
                                          listed)),
                  {{"line", line}, {"columns", std::move(names)}});
}

bool CsvReader::next() {
    std::optional<CsvRow> row = rows_->next();
    while (row && row->cells == header_.cells) {
        row = rows_->next();
    }
    if (!row) {
        refuseMergedRows();
        return false;
    }
    row_ = std::move(*row);
    misaligned_ = !inUse_.endsInBareText && spillsOverHeader();
    for (const std::size_t at : watched_) {
        if (misaligned_ || at >= row_.cells.size()) {
            break;
        }
        if (!row_.cells[at].empty() && cellBearsOnMeaning(row_.cells[at])) {
            refuseColumns(row_.line, {at});
        }
    }
    return true;
}

void CsvReader::refuseMergedRows() const {
    for (const MergedCells& merged : rows_->mergedDown()) {
        const bool isRead = std::ranges::any_of(columns_, [&](const auto& one) { return one.second == merged.column; });
        if (isRead && merged.firstLine > header_.line && merged.firstLine < row_.line) {
            refuseLine(
                merged.firstLine,
                Message::of("in the column %1 it is merged with the rows down to line %2; unmerge the cells, and "
                            "give each row its own value",
                            quote(header_.cells[merged.column]), merged.lastLine));
        }
    }
}

bool CsvReader::spillsOverHeader() const {
    // Some programs end every row with a separator, so empty cells are a surplus only if something has pushed them.
    return row_.cells.size() > header_.cells.size() ||
           (row_.width > header_.width && separator_ == ',' &&
            std::ranges::adjacent_find(row_.cells, couldBeOneNumber) != row_.cells.end());
}

bool CsvReader::isTotal(std::string_view keyField) const {
    const auto key = columns_.find(keyField);
    if (key != columns_.end() && key->second < row_.cells.size()) {
        if (const std::string cell = withoutTextMarks(row_.cells[key->second]); !cell.empty()) {
            return isTotalsLabel(cell);
        }
    }
    return std::ranges::any_of(row_.cells, isTotalsLabel) || std::ranges::all_of(row_.cells, isFigureOrNothing);
}

const std::string& CsvReader::text(std::string_view field) const {
    static const std::string nothing;
    if (misaligned_ && workbook_) {
        refuseLine(row_.line, Message::of("%1 stands to the right of the last header; delete it, or give its column a "
                                          "header",
                                          quote(row_.cells.back())));
    }
    if (misaligned_) {
        const bool padded = row_.width > header_.width;
        refuseLine(
            row_.line,
            Message::of(
                "the row has %1 cells and the header %2; put quotation marks around a cell that holds the separator",
                padded ? row_.width : row_.cells.size(), padded ? header_.width : header_.cells.size()));
    }
    const auto column = columns_.find(field);
    if (column == columns_.end() || column->second >= row_.cells.size()) {
        return nothing;
    }
    const std::string& cell = row_.cells[column->second];
    if (const auto flaw = std::ranges::find(row_.flaws, column->second, &CellFlaw::column); flaw != row_.flaws.end()) {
        refuseLine(row_.line, flaw->kind == CellFlaw::Kind::Error
                                  ? Message::of("the column %1 shows the error %2", quote(heading(field)), quote(cell))
                                  : Message::of("the formula in the column %1 was never worked out; open the workbook "
                                                "in a spreadsheet and save it again",
                                                quote(heading(field))));
    }
    return cell;
}

std::string CsvReader::heading(std::string_view field) const {
    const auto column = columns_.find(field);
    return column == columns_.end() ? std::string(field) : header_.cells[column->second];
}

void CsvReader::refuse(std::string_view field, const Message& complaint) const {
    const std::string name = heading(field);
    const std::string cell = withoutTextMarks(text(field));
    refuseLine(row_.line, cell.empty() ? Message::of("the column %1 %2", quote(name), complaint)
                                       : Message::of("%1 in the column %2 %3", quote(cell), quote(name), complaint));
}

std::string CsvReader::id(std::string_view field) const {
    std::string bare = withoutTextMarks(text(field));
    if (isScientific(std::string_view(bare).substr(bare.starts_with('-') ? 1 : 0))) {
        refuse(field, Message::of("is a long number that a spreadsheet has rounded to scientific notation, losing its "
                                  "digits; use the file as it was downloaded, or make the column text before saving"));
    }
    return bare;
}

template <class Read>
auto CsvReader::spelt(std::string_view field, Read read) const {
    const std::string bare = id(field);
    if (bare.empty()) {
        refuse(field, Message::of("is empty"));
    }
    try {
        return read(bare);
    } catch (const Misspelt& misspelt) {
        refuse(field, misspelt.message());
    }
}

Money CsvReader::amount(std::string_view field, Currency currency) const {
    return Money(decimal(field, currency.decimals(), currency));
}

std::int64_t CsvReader::decimal(std::string_view field, int decimals, Currency currency) const {
    return figure(field, decimals, currency);
}

std::int64_t CsvReader::integer(std::string_view field) const {
    return figure(field, 0, std::nullopt);
}

const Header* CsvReader::headerOf(std::string_view field) const {
    const auto column = columns_.find(field);
    return column == columns_.end() ? nullptr : &headers_[column->second];
}

void CsvReader::refuseSplitFigure(std::string_view field, bool isAmount) const {
    // A row that leaves out its last empty cell has room for the second half, so its width shows nothing.
    static const auto halves = wholly(R"([-+(¥$€£]*[1-9]\d{0,2},(?:(\d{3}\.\d+|000)|\d{3})\)?)");
    const auto column = columns_.find(field);
    const std::size_t after = column == columns_.end() ? row_.cells.size() : column->second + 1;
    if (separator_ != ',' || after >= std::min(row_.cells.size(), header_.cells.size()) ||
        text(field).find('.') != std::string::npos) {
        return;
    }
    const auto match = halves.match(narrowedIfShort(text(field) + ',' + row_.cells[after]));
    const auto isProseAfter = [&](const Field& other) {
        return other.isProse && hasColumn(other.name) && columns_.at(other.name) == after;
    };
    if (match.hasMatch() &&
        (std::ranges::any_of(inUse_.fields, isProseAfter) ||
         (isAmount && match.capturedLength(1) > 0 && !headerBearsOnMeaning(header_.cells[after])))) {
        refuse(field, Message::of("and the %1 after it look like one figure that a comma has split; put quotation "
                                  "marks around it, or write the figure with decimals",
                                  quote(row_.cells[after])));
    }
}

std::int64_t CsvReader::figure(std::string_view field, int decimals, std::optional<Currency> currency) const {
    refuseSplitFigure(field, currency.has_value());
    NumberStyle style{decimals, currency, separator_, true};
    const Header* header = headerOf(field);
    const bool stated = header != nullptr && header->unit;
    if (const std::optional<Unit>& unit = stated ? header->unit : titleUnit_; unit && (stated || currency)) {
        style.decimals += unit->power;
        // "¥5" would contradict 分 or 万元.
        style.currency = unit->power == 0 ? currency : std::nullopt;
        const QString code = currency ? QString::fromStdString(std::string(currency->code())) : QString();
        if (style.decimals < 0 || (!unit->currencies.isEmpty() && !unit->currencies.contains(code))) {
            refuse(field, currency ? Message::of("is counted in %1, but is wanted in %2", quote(unit->spelling),
                                                 currency->code())
                                   : Message::of("is counted in %1, but is not an amount", quote(unit->spelling)));
        }
    }
    return spelt(field, [&](const std::string& cell) { return readNumber(cell, style); });
}

template <class Read>
auto CsvReader::moment(std::string_view dateField, std::string_view timeField, Read read) const {
    static const auto localTime = wholly(R"(.*[ T日]\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[AP]M)?|\d{8}T?\d{6})");
    const std::string time = id(timeField);
    const bool beside = !time.empty() && has(dateField) && isTimeOfDay(time);
    const bool inTime = !beside && (!time.empty() || (!hasColumn(dateField) && hasColumn(timeField)));
    return spelt(inTime ? timeField : dateField, [&](const std::string& cell) {
        std::string whole = beside ? cell + ' ' + time : cell;
        for (const Header* header : {headerOf(beside || inTime ? timeField : dateField), headerOf(dateField)}) {
            if (header != nullptr && header->offset && localTime.match(narrowed(whole)).hasMatch()) {
                const auto minutes = std::abs(header->offset->count());
                whole += (header->offset->count() < 0 ? " GMT-" : " GMT+") +
                         QString::number(minutes / 60 * 100 + minutes % 60).rightJustified(4, '0').toStdString();
            }
        }
        if (titleZone_ && localTime.match(narrowed(whole)).hasMatch()) {
            whole = formatInstant(readInstant(whole, *titleZone_));
        }
        return read(whole);
    });
}

Date CsvReader::date(std::string_view dateField, std::string_view timeField, const Zone& zone) const {
    // Beside the day that a row is booked on, a time with a date of its own only says when the thing happened.
    const std::string time = id(timeField);
    const bool dayStands = !time.empty() && has(dateField) && !isTimeOfDay(time);
    return moment(dateField, dayStands ? std::string_view() : timeField,
                  [&](const std::string& cell) { return readDate(cell, zone); });
}

Instant CsvReader::instant(std::string_view dateField, std::string_view timeField, const Zone& zone) const {
    return moment(dateField, timeField, [&](const std::string& cell) { return readInstant(cell, zone); });
}

} // namespace counterfoil::tables
