#include "core/tables/export.h"

#include "core/tables/formats.h"
#include "core/values/message.h"
#include "core/values/problem.h"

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

} // namespace

Format parseFormat(std::string_view name) {
    std::string choices;
    for (const FormatEntry& entry : formatEntries) {
        if (entry.name == name) {
            return entry.format;
        }
        choices += (choices.empty() ? "" : ", ") + std::string(entry.name);
    }
    throw Failure(Code::InvalidRequest, Message::of("There is no format %1; choose from %2.", quote(name), choices));
}

std::string_view extensionOf(Format format) {
    return entryOf(format).extension;
}

std::unique_ptr<Export> Export::open(Format format, const std::filesystem::path& file, Heading heading,
                                     std::vector<Column> columns) {
    return entryOf(format).open({file, std::move(heading), std::move(columns)});
}

} // namespace counterfoil::tables
