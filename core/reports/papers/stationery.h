#pragma once

#include "core/layout/paper.h"
#include "core/store/ledger/head.h"
#include "core/values/filter.h"
#include "core/values/names.h"

namespace counterfoil::papers {

/// What all papers have in common, for one state of the book and in one language.
class Stationery {
public:
    Stationery(store::Snapshot& snapshot, Language language);

    Language language() const { return language_; }
    /// Blank room to write it in by hand, until the book has a name.
    const std::string& company() const { return company_; }

    std::string say(const Message& message) const;
    layout::Box box(const Message& message, layout::Align align = layout::Align::Left, int columns = 1) const;
    /// A kind or state by its label, which a Word has only in Chinese.
    std::string word(std::string_view key) const;
    /// 2027年1月31日
    Message day(Date date) const;
    /// A month is named as one. An open end is the book's first day, or today.
    Message period(const Filter& dates) const;
    /// "Currency: CNY"
    Message unit(Currency currency) const;

    /// With its title, page numbers, and the checkpoint that it was printed at.
    layout::Paper sheet(layout::Sheet sheet, const Message& title) const;
    /// The line under a title: the company, then these.
    layout::Block caption(const Message& centre, const Message& right) const;
    /// A table's header.
    layout::Line headings(const std::vector<Message>& titles) const;
    layout::Block paragraph(const Message& text, int spaceAbove = 4) const;
    /// Room for whoever made, checked and answers for a paper to sign.
    layout::Block signatures() const;

private:
    const store::Snapshot& snapshot_;
    Language language_;
    Wording wording_;
    std::string company_;
};

} // namespace counterfoil::papers
