#pragma once

// What the text search looks in, and for. Both sides are folded alike: letter case, full-width forms, and the digits
// and dashes of other scripts make no difference.

#include "core/model/voucher.h"

namespace counterfoil::store {

/// Adds one line with a voucher's numbers, its memos and the values of its metadata. `details` are its posting's.
/// `memo` is the Message of a memo that the platform wrote, which is then found in Chinese too.
void appendSearchLine(std::string& text, const Voucher& voucher, const Details& details, const Message& memo);

/// The same with only what its receipt shows.
std::string searchLineOfReceipt(const Voucher& voucher, const Details& details);

/// What a person typed. Spaces part the words, but digits with spaces, dashes or brackets between them are one number.
class SearchWords {
public:
    explicit SearchWords(std::string_view typed);

    bool empty() const { return words_.empty(); }
    /// Whether the line has every word, anywhere and in any order.
    bool areIn(std::string_view line) const;

private:
    struct Spellings {
        std::string asTyped;
        /// Empty unless it is a number that was typed in groups.
        std::string ungrouped;
    };

    std::vector<Spellings> words_;
};

} // namespace counterfoil::store
