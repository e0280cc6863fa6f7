#include "core/tables/header_search.h"

#include "core/values/message.h"

#include <QBuffer>

#include <algorithm>

namespace counterfoil::tables {
namespace {

constexpr int maxTitleRows = 100;

std::string requiredHeaders(const Layout& layout) {
    std::string names;
    for (const std::string& name : HeaderMatch({}, WantedHeaders(layout)).missing) {
        names += (names.empty() ? "" : ", ") + name;
    }
    return names;
}

/// The first rows of a sheet, which are read once and tried for every layout.
class TopRows final : public Rows {
public:
    explicit TopRows(std::unique_ptr<Rows> source) : source_(std::move(source)) {}

    std::optional<CsvRow> next() override {
        if (at_ == read_.size()) {
            std::optional<CsvRow> row = bytes_ < headerSearchBytes ? source_->next() : std::nullopt;
            if (!row) {
                return std::nullopt;
            }
            for (const std::string& cell : row->cells) {
                bytes_ += std::ssize(cell) + 1;
            }
            read_.push_back(std::move(*row));
        }
        return read_[at_++];
    }

    void rewind() { at_ = 0; }

private:
    std::unique_ptr<Rows> source_;
    std::vector<CsvRow> read_;
    std::size_t at_ = 0;
    qint64 bytes_ = 0;
};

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

void HeaderSearch::refuseNearMiss() const {
    if (nearest_.columns.size() > 1 || (!nearest_.columns.empty() && !unreadable_)) {
        refuseLine(nearestLine_, Message::of("this looks like the header of %1, but it has no column %2",
                                             nearestLayout_, quote(nearest_.missing.front())));
    }
    if (unreadable_) {
        throw Failure(*unreadable_);
    }
}

std::pair<Workbook::Sheet, std::size_t> HeaderSearch::sheetOf(const Workbook& workbook,
                                                              std::span<const Layout> layouts) {
    std::optional<std::pair<Workbook::Sheet, std::size_t>> found;
    bool foundHasRows = false;
    std::vector<Workbook::Sheet> sheets = workbook.sheets();
    std::ranges::stable_sort(sheets, {}, &Workbook::Sheet::hidden);
    for (const Workbook::Sheet& sheet : sheets) {
        if (found && sheet.hidden) {
            break;
        }
        TopRows rows(workbook.rowsOf(sheet));
        const auto layout = std::ranges::find_if(layouts, [&](const Layout& one) {
            rows.rewind();
            return columnsFound(one, rows) > 0;
        });
        if (layout == layouts.end()) {
            continue;
        }
        if (sheet.hidden) {
            refuseWorkbook(Message::of("the table is on the hidden sheet %1; show that sheet", quote(sheet.name)));
        }
        const bool hasRows = rows.next().has_value();
        if (hasRows && foundHasRows) {
            refuseWorkbook(
                Message::of("the sheets %1 and %2 both have a table; save each as a file of its own, or hide "
                            "the one that is not meant",
                            quote(found->first.name), quote(sheet.name)));
        }
        if (hasRows || !found) {
            found.emplace(sheet, layout - layouts.begin());
            foundHasRows = hasRows;
        }
    }
    if (found) {
        return *found;
    }
    refuseNearMiss();
    std::vector<Message> wanted;
    wanted.reserve(layouts.size());
    for (const Layout& layout : layouts) {
        wanted.push_back(Message::of("%1 has %2", layout.description, requiredHeaders(layout)));
    }
    refuseWorkbook(Message::of("no sheet has a header that is known: %1", Message::list(std::move(wanted), "; ")));
}

void HeaderSearch::fail(std::span<const Layout> layouts) const {
    if (head_.trimmed().isEmpty()) {
        throw Failure(Code::InvalidRequest, Message::of("The file is empty."));
    }
    refuseOtherEncoding(layouts);
    refuseNearMiss();
    std::vector<Message> wanted;
    wanted.reserve(layouts.size());
    for (const Layout& layout : layouts) {
        wanted.push_back(Message::of("%1 (%2) has %3", layout.description, layout.encoding, requiredHeaders(layout)));
    }
    throw Failure(Code::InvalidRequest, Message::of("The file has no header that is known in its encoding: %1.",
                                                    Message::list(std::move(wanted), "; ")));
}

std::size_t HeaderSearch::columnsFound(const Layout& layout, const std::string& encoding, char separator) {
    QBuffer buffer(&head_);
    buffer.open(QIODevice::ReadOnly);
    CsvRows rows(buffer, encoding, separator);
    try {
        return columnsFound(layout, rows);
    } catch (const Failure& failure) {
        // Under a wrong separator, or past the end of the head, errors say nothing about the file.
        const bool early = !buffer.atEnd() || head_.size() < headerSearchBytes;
        if (!unreadable_ && separator == ',' && early) {
            unreadable_ = failure.problem();
        }
    }
    return 0;
}

std::size_t HeaderSearch::columnsFound(const Layout& layout, Rows& rows) {
    const WantedHeaders wanted(layout);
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
    return 0;
}

} // namespace counterfoil::tables
