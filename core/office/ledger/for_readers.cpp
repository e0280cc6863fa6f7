#include "core/office/ledger/for_readers.h"

#include "core/values/mention.h"
#include "core/values/vocabulary.h"

namespace counterfoil::office {
namespace {

std::map<std::string, Nameable> nameablesByCriterion(const Filter& filter) {
    std::map<std::string, Nameable> things;
    if (filter.merchant) {
        things["merchant"] = Nameable::merchant(*filter.merchant);
    }
    if (filter.account) {
        things["account"] = Nameable::account(filter.merchant.value_or(MerchantCode()), *filter.account);
    }
    return things;
}

} // namespace

std::vector<Nameable> nameablesIn(const Filter& filter) {
    std::vector<Nameable> things;
    std::ranges::transform(nameablesByCriterion(filter), std::back_inserter(things),
                           [](const auto& one) { return one.second; });
    return things;
}

void putDebitsFirst(Table& page) {
    const auto placeOf = [&](EntryPart part) {
        return std::ranges::find(page.columns, part, &Column::part) - page.columns.begin();
    };
    const auto seq = placeOf(EntryPart::Seq);
    const auto debit = placeOf(EntryPart::Debit);
    if (std::max(seq, debit) == std::ssize(page.columns)) {
        return;
    }
    for (auto first = page.rows.begin(); first != page.rows.end();) {
        const auto end =
            std::find_if(first, page.rows.end(), [&](const Row& row) { return row[seq] != (*first)[seq]; });
        std::stable_partition(first, end, [&](const Row& row) { return std::get<Amount>(row[debit]).minor > 0; });
        first = end;
    }
}

std::optional<std::string> ForReaders::titleOf(std::string_view report) const {
    return language_ ? std::optional(label(report)) : std::nullopt;
}

std::map<std::string, std::string> ForReaders::labelsAroundTable() const {
    std::map<std::string, std::string> around(labels_.begin(), labels_.end());
    for (const auto& [word, entry] : vocabulary::fixedWords) {
        if (language_ && word.starts_with("export/")) {
            around.emplace(word, label(word));
        }
    }
    return around;
}

std::string ForReaders::describe(const Filter& filter, const Names& names) const {
    const auto things = nameablesByCriterion(filter);
    std::string words;
    for (const auto& [name, value] : toParameters(filter)) {
        words.append(words.empty() ? "" : ", ").append(heading(name));
        if (const auto thing = things.find(name); thing != things.end()) {
            words.append(" ").append(named(thing->second, names));
        } else if (name == "kind" || name == "state") {
            words.append(" ").append(label(value));
        } else if (name != "descending" || !language_) {
            words.append(" ").append(name == "sort" ? heading(value) : value);
        }
    }
    return words;
}

void ForReaders::word(Table& page) const {
    const Wording words = naming(wording(), [&](const Nameable& thing) { return named(thing, page.names); });
    putDebitsFirst(page);
    for (Row& row : page.rows) {
        // An account is known by the codes beside it, so those must stay until the row is done.
        Row worded = row;
        for (std::size_t at = 0; at < page.columns.size(); ++at) {
            const Column& column = page.columns[at];
            const auto* text = std::get_if<std::string>(&row[at]);
            if (const auto* message = std::get_if<Message>(&row[at])) {
                worded[at] = message->worded(words);
            } else if (const auto thing = nameableIn(row, page.columns, at)) {
                worded[at] = named(*thing, page.names);
            } else if (text != nullptr && column.type == ColumnType::Word) {
                worded[at] = label(*text, column.sense);
            } else if (text != nullptr && column.shown == Shown::VoucherKey) {
                worded[at] = vocabulary::voucherKeyIn(words.language, *text);
            }
        }
        row = std::move(worded);
    }
    for (Column& column : page.columns) {
        column.name = heading(column.name);
    }
}

void ForReaders::wordTitles(Table& page) const {
    for (std::size_t at = 0; at < page.columns.size(); ++at) {
        if (page.columns[at].shown != Shown::Title) {
            continue;
        }
        for (Row& row : page.rows) {
            if (const auto* message = std::get_if<Message>(&row[at])) {
                row[at] = message->worded(wording());
            }
        }
    }
}

Wording ForReaders::wording() const {
    return {language_.value_or(Language::English), [this](std::string_view word) { return label(word); }};
}

std::string ForReaders::heading(std::string_view column) const {
    if (const auto given = labels_.find(column); given != labels_.end()) {
        return given->second;
    }
    // A general ledger finds its columns by their names.
    const bool translated = language_ && !vocabulary::generalLedgerTitles.contains(column);
    return translated ? vocabulary::titleIn(*language_, column) : std::string(column);
}

std::string ForReaders::label(std::string_view word, std::string_view sense) const {
    if (const auto given = labels_.find(word); given != labels_.end()) {
        return given->second;
    }
    return language_ ? vocabulary::wordIn(*language_, word, sense) : std::string(word);
}

std::string ForReaders::named(const Nameable& thing, const Names& names) const {
    if (language_) {
        return names.withCode(thing, *language_);
    }
    const auto given = names.given().find(thing);
    return given == names.given().end() ? thing.code : besideCode(given->second, thing.code);
}

} // namespace counterfoil::office
