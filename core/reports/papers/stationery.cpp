#include "core/reports/papers/stationery.h"

#include "core/store/ledger/names.h"
#include "core/values/month.h"
#include "core/values/vocabulary.h"

#include <QLocale>

namespace counterfoil::papers {

using layout::Align;

Stationery::Stationery(store::Snapshot& snapshot, Language language)
    : snapshot_(snapshot), language_(language), wording_(vocabulary::wordingIn(language)) {
    const Message name = store::namesOf(snapshot.db, {Nameable::book()}).of(Nameable::book());
    company_ = name.empty() ? "________________" : say(name);
}

std::string Stationery::say(const Message& message) const {
    return message.worded(wording_);
}

layout::Box Stationery::box(const Message& message, Align align, int columns) const {
    return {say(message), align, columns};
}

std::string Stationery::word(std::string_view key) const {
    return vocabulary::wordIn(language_, key);
}

Message Stationery::day(Date date) const {
    const char* pattern = language_ == Language::Chinese ? "yyyy年M月d日" : "d MMMM yyyy";
    return Message::verbatim(QLocale::c().toString(toQDate(date), QString(pattern)).toStdString());
}

Message Stationery::period(const Filter& dates) const {
    const Date from = dates.from.value_or(snapshot_.book.start);
    const Date to = dates.to.value_or(snapshot_.today());
    if (from != firstDayOf(monthOf(from)) || to != lastDayOf(monthOf(from))) {
        return Message::of("Period: %1 to %2", day(from), day(to));
    }
    const char* pattern = language_ == Language::Chinese ? "yyyy年M月" : "MMMM yyyy";
    return Message::of("Period: %1", QLocale::c().toString(toQDate(from), QString(pattern)).toStdString());
}

Message Stationery::unit(Currency currency) const {
    return currency == Currency() ? Message::of("Currency: CNY") : Message::of("Currency: %1", currency.code());
}

layout::Paper Stationery::sheet(layout::Sheet sheet, const Message& title) const {
    // The press fills these in. As literals, lupdate would take them for a comment and a plural.
    const std::string page = "%1";
    const std::string pages = "%2";
    return {.sheet = sheet,
            .title = say(title),
            .head = {{.lines = {{{box(title, Align::Centre)}}}, .points = 18, .lineHeight = 28}},
            .provenance = say(Message::of("Printed on %1; the book ends at seq %2, hash %3", snapshot_.today(),
                                          snapshot_.head.lastSeq.value, toHex(snapshot_.head.lastHash))),
            .pageNumber = say(Message::of("Page %1 of %2", page, pages))};
}

layout::Block Stationery::caption(const Message& centre, const Message& right) const {
    return {
        .widths = {1, 1, 1},
        .lines = {{{box(Message::of("Company: %1", company_)), box(centre, Align::Centre), box(right, Align::Right)}}}};
}

layout::Line Stationery::headings(const std::vector<Message>& titles) const {
    layout::Line line{.shaded = true};
    line.boxes.reserve(titles.size());
    for (const Message& title : titles) {
        line.boxes.push_back(box(title, Align::Centre));
    }
    return line;
}

layout::Block Stationery::paragraph(const Message& text, int spaceAbove) const {
    return {.lines = {{{box(text)}}}, .points = 10, .spaceAbove = spaceAbove};
}

layout::Block Stationery::signatures() const {
    return {.widths = {1, 1, 1},
            .lines = {{{box(Message::of("Head of finance:")), box(Message::of("Checked by:")),
                        box(Message::of("Prepared by:"))}}},
            .spaceAbove = 8};
}

} // namespace counterfoil::papers
