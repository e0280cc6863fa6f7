#include "core/values/list_totals.h"

#include <algorithm>

namespace counterfoil {

ListTotals::ListTotals(const std::vector<Column>& columns) {
    for (std::size_t at = 0; at < columns.size(); ++at) {
        if (columns[at].totalled) {
            summed_.push_back(columns[at]);
            places_.push_back(at);
        }
    }
}

ListTotals::Figures& ListTotals::figuresIn(std::optional<Currency> currency) {
    Figures& figures = figures_[currency];
    figures.sums.resize(summed_.size());
    return figures;
}

void ListTotals::add(const Row& row) {
    const auto first = std::ranges::find_if(row, [](const Cell& cell) { return std::holds_alternative<Amount>(cell); });
    ++figuresIn(first == row.end() ? std::nullopt : std::optional(std::get<Amount>(*first).currency)).rows;
    for (std::size_t at = 0; at < places_.size(); ++at) {
        if (const auto* amount = std::get_if<Amount>(&row.at(places_[at]))) {
            figuresIn(amount->currency).sums[at] += amount->minor;
        }
    }
}

void ListTotals::add(std::optional<Currency> currency, const Figures& figures) {
    Figures& total = figuresIn(currency);
    total.rows += figures.rows;
    for (std::size_t at = 0; at < total.sums.size(); ++at) {
        total.sums[at] += figures.sums.at(at);
    }
}

void ListTotals::add(const Table& part) {
    for (const Row& row : part.rows) {
        Figures figures{std::get<std::int64_t>(row.at(1))};
        std::transform(row.begin() + 2, row.end(), std::back_inserter(figures.sums), [](const Cell& cell) {
            return std::holds_alternative<Amount>(cell) ? std::get<Amount>(cell).minor : 0;
        });
        add(Currency::parse(std::get<std::string>(row.front())), figures);
    }
}

std::int64_t ListTotals::rows() const {
    std::int64_t rows = 0;
    for (const auto& [currency, figures] : figures_) {
        rows += figures.rows;
    }
    return rows;
}

Table ListTotals::table() const {
    Table table{{{"currency", ColumnType::Id}, {"rows", ColumnType::Integer}}};
    table.columns.insert(table.columns.end(), summed_.begin(), summed_.end());
    for (const auto& [currency, figures] : figures_) {
        Row& row = table.rows.emplace_back(Row{std::string(currency ? currency->code() : ""), figures.rows});
        for (const WideSum sum : figures.sums) {
            row.push_back(currency ? Cell(Amount(sum, *currency)) : Cell());
        }
    }
    return table;
}

} // namespace counterfoil
