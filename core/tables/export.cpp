#include "core/tables/export.h"

#include "core/model/phrase.h"
#include "core/model/problem.h"
#include "core/tables/formats.h"

#include <algorithm>

namespace counterfoil::tables {
namespace {

struct FormatEntry {
    Format format;
    std::string_view name;
    std::string_view extension;
    std::unique_ptr<Export> (*open)(ExportSetup);
};

constexpr std::array formatEntries{
    FormatEntry{Format::Csv, "csv", "csv", openCsv},
    FormatEntry{Format::Json, "json", "json", openJson},
    FormatEntry{Format::Jsonl, "jsonl", "jsonl", openJsonLines},
    FormatEntry{Format::Xlsx, "xlsx", "xlsx", openXlsx},
    FormatEntry{Format::Pdf, "pdf", "pdf", openPdf},
    FormatEntry{Format::Hledger, "hledger", "journal", openHledger},
};

const FormatEntry& entryOf(Format format) {
    return formatEntries.at(static_cast<std::size_t>(format));
}

struct CellToText {
    const Zone& zone;

    std::string operator()(std::monostate /*empty*/) const { return {}; }
    std::string operator()(const std::string& text) const { return text; }
    std::string operator()(std::int64_t number) const { return std::to_string(number); }
    std::string operator()(const Amount& sum) const { return formatDecimal(sum.minor, sum.currency.decimals()); }
    std::string operator()(Date date) const { return formatDate(date); }
    std::string operator()(Instant instant) const { return zone.format(instant); }
};

} // namespace

Format parseFormat(std::string_view name) {
    std::string choices;
    for (const FormatEntry& entry : formatEntries) {
        if (entry.name == name) {
            return entry.format;
        }
        choices += (choices.empty() ? "" : ", ") + std::string(entry.name);
    }
    throw Failure(Code::InvalidRequest, Phrase::of("There is no format %1; choose from %2.", quote(name), choices));
}

std::string_view extensionOf(Format format) {
    return entryOf(format).extension;
}

std::unique_ptr<Export> Export::open(Format format, const std::filesystem::path& file, Heading heading,
                                     std::vector<Column> columns) {
    return entryOf(format).open({file, std::move(heading), std::move(columns)});
}

void Totals::add(const std::vector<Column>& columns, const Row& row) {
    for (std::size_t at = 0; at < columns.size(); ++at) {
        const auto* amount = std::get_if<Amount>(&row.at(at));
        if (amount != nullptr && columns[at].totalled) {
            Cell& total = rows_.try_emplace(amount->currency, columns.size()).first->second[at];
            const auto* sofar = std::get_if<Amount>(&total);
            total = Amount(amount->minor + (sofar != nullptr ? sofar->minor : 0), amount->currency);
        }
    }
}

std::string cellText(const Cell& cell, const Zone& zone) {
    return std::visit(CellToText{zone}, cell);
}

} // namespace counterfoil::tables
