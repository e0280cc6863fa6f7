#pragma once

#include "core/values/filter.h"
#include "core/values/table.h"

namespace counterfoil::office {

/// Puts a report into the words of whoever will read its file.
class ForReaders {
public:
    /// With no language, columns and words keep their codes, and only names that were given are shown. A label
    /// takes the place of the vocabulary's word.
    ForReaders(std::optional<Language> language, Parameters labels) : language_(language), labels_(std::move(labels)) {}

    /// The report's title, if there is a language.
    std::optional<std::string> titleOf(std::string_view report) const;
    /// For Heading::labels.
    std::map<std::string, std::string> labelsAroundTable() const;
    /// The filter in words, with the names of what nameablesIn finds in it.
    std::string describe(const Filter& filter, const Names& names) const;
    /// For xlsx and PDF: headings, words, messages, and the table's names beside its codes.
    void word(Table& page) const;
    /// For the formats that programs read, in which only Shown::Title has a language.
    void wordTitles(Table& page) const;

private:
    Wording wording() const;
    std::string heading(std::string_view column) const;
    std::string label(std::string_view word, std::string_view sense = {}) const;
    std::string named(const Nameable& thing, const Names& names) const;

    std::optional<Language> language_;
    Parameters labels_;
};

std::vector<Nameable> nameablesIn(const Filter& filter);
/// In a table of journal entries, puts each voucher's debits before its credits, as accountants read them.
void putDebitsFirst(Table& page);

} // namespace counterfoil::office
