#pragma once

#include "core/values/table.h"

namespace counterfoil {

/// How many rows a list has, and what its totalled columns come to, in each currency.
class ListTotals {
public:
    struct Figures {
        std::int64_t rows = 0;
        /// One for each of summed().
        std::vector<WideSum> sums;
    };

    explicit ListTotals(const std::vector<Column>& columns = {});

    /// A row of the list counts under the currency of its first amount.
    void add(const Row& row);
    void add(std::optional<Currency> currency, const Figures& figures);
    /// What table() gave for some other rows of the same list.
    void add(const Table& part);

    const std::vector<Column>& summed() const { return summed_; }
    /// Rows with no amount have no currency.
    const std::map<std::optional<Currency>, Figures>& byCurrency() const { return figures_; }
    std::int64_t rows() const;
    /// A row for each currency, with the columns `currency`, `rows` and then those that are summed.
    Table table() const;

private:
    Figures& figuresIn(std::optional<Currency> currency);

    std::vector<Column> summed_;
    /// Where each of them is in a row.
    std::vector<std::size_t> places_;
    std::map<std::optional<Currency>, Figures> figures_;
};

} // namespace counterfoil
