#include "core/tables/paper_file.h"
#include "core/tables/workbook_writer.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace counterfoil::tables {
namespace {

using layout::Block;
using layout::Box;

/// One sheet with the papers under one another. Its columns are those of the first paper's widest table, and the
/// boxes of other blocks are merged over the columns nearest to their edges.
class XlsxPapers final : public PaperFile {
public:
    explicit XlsxPapers(const std::filesystem::path& file) : book_(file) {}

    void write(const layout::Paper& paper) override {
        const bool first = widths_.empty();
        if (first) {
            startSheet(paper);
        }
        for (const std::vector<Block>* part : {&paper.head, &paper.body, &paper.foot}) {
            for (const Block& block : *part) {
                putLines(block, block.header);
                if (first && paper.body.size() == 1 && !block.header.empty()) {
                    worksheet_freeze_panes(book_.sheet(), row_, 0);
                    worksheet_repeat_rows(book_.sheet(), 0, row_ - 1);
                }
                putLines(block, block.lines);
            }
        }
        putLines({.points = 8}, {{{{paper.provenance}}}});
        row_ += 2;
    }

    void finish() override {
        for (std::size_t at = 0; at < widths_.size(); ++at) {
            book_.check(worksheet_set_column(book_.sheet(), lxw_col_t(at), lxw_col_t(at), widths_[at], nullptr));
        }
        book_.finish();
    }

private:
    void startSheet(const layout::Paper& paper) {
        constexpr std::size_t longestSheetName = 31;
        book_.addSheet(QString::fromStdString(paper.title).left(longestSheetName).toStdString());
        const bool landscape = paper.sheet == layout::Sheet::Landscape;
        if (landscape) {
            worksheet_set_landscape(book_.sheet());
        }
        constexpr std::uint8_t a4 = 9;
        worksheet_set_paper(book_.sheet(), a4);
        worksheet_fit_to_pages(book_.sheet(), 1, 0);
        shares_ = std::ranges::max(paper.body, {}, [](const Block& block) { return block.widths.size(); }).widths;
        pageWidth_ = landscape ? 165 : 115;
        widths_.reserve(shares_.size());
        for (const int share : shares_) {
            widths_.push_back(pageWidth_ * share / std::reduce(shares_.begin(), shares_.end()));
        }
    }

    static double edgeOf(const std::vector<int>& shares, std::size_t column) {
        const auto end = shares.begin() + static_cast<std::ptrdiff_t>(std::min(column, shares.size()));
        return static_cast<double>(std::reduce(shares.begin(), end)) / std::reduce(shares.begin(), shares.end());
    }

    std::size_t columnNearest(double edge) const {
        std::size_t column = 0;
        while (column < shares_.size() && edgeOf(shares_, column) + edgeOf(shares_, column + 1) < 2 * edge) {
            ++column;
        }
        return column;
    }

    void putLines(const Block& block, const std::vector<layout::Line>& lines) {
        for (const layout::Line& line : lines) {
            double textLines = 1;
            std::size_t from = 0;
            for (std::size_t own = 0; const Box& box : line.boxes) {
                own += box.columns;
                const std::size_t to = std::max(from + 1, columnNearest(edgeOf(block.widths, own)));
                const double room = pageWidth_ * (edgeOf(shares_, to) - edgeOf(shares_, from)) * 11 / block.points;
                if (!box.amount && box.lines == 1) {
                    textLines = std::max(textLines, std::ceil(widthInSheet(box.text) / std::max(room, 1.0)));
                }
                putBox(box, {block.ruled, line.shaded, block.points, box.align}, from, to);
                from = to;
            }
            // A spreadsheet does not fit a row to merged cells.
            book_.check(worksheet_set_row(book_.sheet(), row_++, 1.4 * (block.points + 1) * textLines + 4, nullptr));
        }
    }

    struct Look {
        bool ruled = false;
        bool shaded = false;
        int points = 0;
        layout::Align align = layout::Align::Left;

        friend auto operator<=>(const Look&, const Look&) = default;
    };

    void putBox(const Box& box, const Look& look, std::size_t from, std::size_t to) {
        const auto formatFor = [&](const std::string& pattern) { return formatOf(look, pattern); };
        if (box.lines > 0 && (to - from > 1 || box.lines > 1)) {
            // With no format it writes no cells, which would end this row before its other boxes are in.
            book_.check(worksheet_merge_range(book_.sheet(), row_, lxw_col_t(from), row_ + box.lines - 1,
                                              lxw_col_t(to - 1), "", nullptr));
        }
        for (std::size_t column = from; column < to; ++column) {
            book_.check(worksheet_write_blank(book_.sheet(), row_, lxw_col_t(column), formatFor("@")));
        }
        book_.put(row_, from, box.amount ? Cell(*box.amount) : Cell(box.text), {}, formatFor);
        if (box.amount && from < widths_.size()) {
            widths_[from] = std::max(widths_[from], widthInSheet(box.text) + 2);
        }
    }

    lxw_format* formatOf(const Look& look, const std::string& pattern) {
        lxw_format*& format = formats_[{look, pattern}];
        if (format == nullptr) {
            constexpr std::array<std::uint8_t, 3> sides{LXW_ALIGN_LEFT, LXW_ALIGN_CENTER, LXW_ALIGN_RIGHT};
            format = book_.addFormat();
            format_set_num_format(format, pattern.c_str());
            format_set_font_size(format, look.points + 1);
            format_set_align(format, sides.at(static_cast<std::size_t>(look.align)));
            format_set_align(format, LXW_ALIGN_VERTICAL_CENTER);
            format_set_text_wrap(format);
            format_set_border(format, look.ruled ? LXW_BORDER_THIN : LXW_BORDER_NONE);
            if (look.shaded) {
                format_set_bold(format);
                format_set_bg_color(format, 0xE8ECF1);
            }
        }
        return format;
    }

    WorkbookWriter book_;
    lxw_row_t row_ = 0;
    std::vector<int> shares_;
    /// In digits, as the widths are.
    double pageWidth_ = 0;
    std::vector<double> widths_;
    std::map<std::pair<Look, std::string>, lxw_format*> formats_;
};

} // namespace

std::unique_ptr<PaperFile> openPaperXlsx(const std::filesystem::path& file) {
    return std::make_unique<XlsxPapers>(file);
}

} // namespace counterfoil::tables
