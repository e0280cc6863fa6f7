#include "core/tables/header_search.h"

#include "core/values/message.h"

#include <QBuffer>

#include <algorithm>

namespace counterfoil::tables {
namespace {

constexpr int maxTitleRows = 100;

} // namespace

WantedHeaders::WantedHeaders(const Layout& layout) {
    fields.reserve(layout.fields.size());
    for (const Field& field : layout.fields) {
        QStringList keys{headerKey(field.name)};
        std::ranges::transform(field.aliases, std::back_inserter(keys), headerKey);
        allKeys << keys;
        fields.emplace_back(&field, std::move(keys));
    }
}

HeaderMatch::HeaderMatch(const CsvRow& row, const WantedHeaders& wanted) {
    QStringList keys;
    QStringList bareKeys;
    for (const std::string& cell : row.cells) {
        const QString key = headerKey(cell);
        // Taking a header apart is slow, and most rows that are tried are none.
        const bool mayBeField =
            std::ranges::any_of(wanted.allKeys, [&](const QString& name) { return key.startsWith(name); });
        keys << key;
        bareKeys << (mayBeField ? Header(cell).bareKey : key);
    }
    const auto take = [&](const Field& field, const QStringList& names, const QStringList& among) {
        qsizetype at = -1;
        for (const QString& name : names) {
            at = at >= 0 ? at : among.indexOf(name);
        }
        if (at >= 0) {
            columns.emplace(field.name, at);
            repeated = among.count(among[at]) > 1 ? row.cells[at] : repeated;
        }
        return at >= 0;
    };
    for (const auto& [field, names] : wanted.fields) {
        if (!take(*field, names, keys) && !take(*field, names, bareKeys) && field->required) {
            missing.push_back(field->name);
        }
    }
}

std::optional<char> HeaderSearch::separatorOf(const Layout& layout, const std::string& encoding) {
    std::optional<char> found;
    std::size_t most = 0;
    for (const char separator : {',', ';', '\t', '|'}) {
        if (const std::size_t columns = columnsFound(layout, encoding, separator); columns > most) {
            most = columns;
            found = separator;
        }
    }
    return found;
}

void HeaderSearch::refuseOtherEncoding(std::span<const Layout> layouts) const {
    for (const Layout& layout : layouts) {
        for (const Layout& other : layouts) {
            if (HeaderSearch(head_).separatorOf(layout, other.encoding)) {
                throw Failure(
                    Code::InvalidRequest,
                    Message::of(
                        "The file is %1 that was saved in %2; use it as it was downloaded, or name that encoding.",
                        layout.description, other.encoding));
            }
        }
    }
}

void HeaderSearch::fail(std::span<const Layout> layouts) const {
    if (head_.trimmed().isEmpty()) {
        throw Failure(Code::InvalidRequest, Message::of("The file is empty."));
    }
    if (head_.startsWith("PK\x03\x04") || head_.startsWith("\xD0\xCF\x11\xE0")) {
        throw Failure(Code::InvalidRequest,
                      Message::of("The file is a workbook or an archive; save the table as CSV."));
    }
    refuseOtherEncoding(layouts);
    if (nearest_.columns.size() > 1 || (!nearest_.columns.empty() && !unreadable_)) {
        refuseLine(nearestLine_, Message::of("this looks like the header of %1, but it has no column %2",
                                             nearestLayout_, quote(nearest_.missing.front())));
    }
    if (unreadable_) {
        throw Failure(*unreadable_);
    }
    std::vector<Message> wanted;
    wanted.reserve(layouts.size());
    for (const Layout& layout : layouts) {
        std::string names;
        for (const std::string& name : HeaderMatch({}, WantedHeaders(layout)).missing) {
            names += (names.empty() ? "" : ", ") + name;
        }
        wanted.push_back(Message::of("%1 (%2) has %3", layout.description, layout.encoding, names));
    }
    throw Failure(Code::InvalidRequest, Message::of("The file has no header that is known in its encoding: %1.",
                                                    Message::list(std::move(wanted), "; ")));
}

std::size_t HeaderSearch::columnsFound(const Layout& layout, const std::string& encoding, char separator) {
    QBuffer buffer(&head_);
    buffer.open(QIODevice::ReadOnly);
    CsvRows rows(buffer, encoding, separator);
    const WantedHeaders wanted(layout);
    try {
        std::optional<CsvRow> row;
        for (int count = 0; count <= maxTitleRows && (row = rows.next()); ++count) {
            HeaderMatch match(*row, wanted);
            if (match.missing.empty()) {
                return match.columns.size();
            }
            if (match.columns.size() > nearest_.columns.size()) {
                nearest_ = std::move(match);
                nearestLine_ = row->line;
                nearestLayout_ = layout.description;
            }
        }
    } catch (const Failure& failure) {
        // Under a wrong separator, or past the end of the head, errors say nothing about the file.
        const bool early = !buffer.atEnd() || head_.size() < headerSearchBytes;
        if (!unreadable_ && separator == ',' && early) {
            unreadable_ = failure.problem();
        }
    }
    return 0;
}

} // namespace counterfoil::tables
