#include "core/tables/preview.h"

#include <algorithm>

namespace counterfoil::tables {
namespace {

constexpr std::size_t rowsPreviewed = 10;
constexpr std::size_t columnsPreviewed = 50;
constexpr qsizetype charactersPreviewed = 80;

std::vector<std::string> cutForPreview(const std::vector<std::string>& cells, std::size_t width) {
    std::vector<std::string> cut(std::min(width, columnsPreviewed));
    for (std::size_t at = 0; at < std::min(cut.size(), cells.size()); ++at) {
        const QString text = QString::fromStdString(cells[at]);
        cut[at] = (text.size() > charactersPreviewed ? text.left(charactersPreviewed) + u'…' : text).toStdString();
    }
    return cut;
}

} // namespace

Preview previewOf(QIODevice& file, std::span<const Layout> layouts, const std::optional<std::string>& encoding) {
    CsvReader reader(file, layouts, encoding);
    Preview preview{layouts[reader.layout()].description, reader.sheet()};
    const std::vector<std::string>& headers = reader.header().cells;
    for (std::size_t at = 0; std::string & header : cutForPreview(headers, headers.size())) {
        const std::string& whole = headers[at++];
        preview.headings.push_back(
            {std::move(header), !whole.empty() && std::ranges::count(reader.otherColumns(), whole) == 0});
    }
    while (preview.rows.size() < rowsPreviewed && reader.next()) {
        preview.rows.push_back({reader.line(), cutForPreview(reader.row().cells, headers.size())});
    }
    return preview;
}

} // namespace counterfoil::tables
