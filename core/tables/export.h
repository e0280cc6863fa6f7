#pragma once

#include "core/values/message.h"
#include "core/values/table.h"

#include <filesystem>
#include <map>
#include <memory>
#include <span>

namespace counterfoil::tables {

enum class Format { Csv, Json, Jsonl, Xlsx, Pdf, Hledger };

/// Takes `csv`, `json`, `jsonl`, `xlsx`, `pdf` or `hledger`; throws a Failure that names the choices.
Format parseFormat(std::string_view name);
/// The usual ending of a file's name, without the dot.
std::string_view extensionOf(Format format);

/// What stands around the table, in the formats that have room for it.
struct Heading {
    std::string title;
    /// The filter in words.
    std::string subtitle;
    /// "ends at seq N, hash H"
    std::string provenance;
    /// Instants are shown as the clock in this zone showed them.
    Zone zone;
    /// Patterns in the reader's language for the words around the table, under keys such as `export/page`.
    std::map<std::string, std::string> labels;

    template <class... Arguments>
    std::string worded(const std::string& key, std::string_view english, const Arguments&... arguments) const {
        const auto label = labels.find("export/" + key);
        return fillMarkers(label == labels.end() ? english : label->second, {cellText(arguments, zone)...});
    }
};

/// Writes a table to a file, a page at a time. Every step throws a Failure that names the cause.
class Export {
public:
    /// The file "-" is standard output, for the text formats.
    static std::unique_ptr<Export> open(Format format, const std::filesystem::path& file, Heading heading,
                                        std::vector<Column> columns);

    virtual void write(std::span<const Row> rows) = 0;
    /// The file appears only now. Destroyed before that, an export leaves nothing, and an older file is untouched.
    virtual void finish() = 0;
    virtual ~Export() = default;
};

} // namespace counterfoil::tables
