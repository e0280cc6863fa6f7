#pragma once

#include "core/tables/xml_part.h"

#include <charconv>
#include <optional>
#include <utility>

// What the readers of a workbook's parts share.
namespace counterfoil::tables {

/// Empty unless the whole text is digits.
inline std::optional<std::uint32_t> indexIn(std::string_view text) {
    std::uint32_t index = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), index);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(index) : std::nullopt;
}

/// Joins the runs of a string, without the readings that Excel keeps above Chinese characters.
class RichText {
public:
    void open(std::string_view name) { inReading_ = inReading_ || name == "rPh"; }

    void close(std::string_view name, std::string_view text) {
        inReading_ = inReading_ && name != "rPh";
        if (name == "t" && !inReading_ && text_.append(text).size() > longest) {
            refuseWorkbook(Message::of("a cell may be 1 MiB long at most"));
        }
    }

    std::string take() { return std::exchange(text_, {}); }

private:
    static constexpr std::size_t longest = 1024 * 1024;

    std::string text_;
    bool inReading_ = false;
};

} // namespace counterfoil::tables
