#pragma once

#include "core/reconcile/bill.h"
#include "core/tables/csv_reader.h"

#include <array>
#include <map>

namespace counterfoil::reconcile {

/// Tells a plain bill's rows of totals from its other rows, and holds them against those.
class PlainTotals {
public:
    explicit PlainTotals(Currency currency) : currency_(currency) {}

    /// Whether the reader's row is a total, by its label or by its figures. One that is, is checked by `finish`.
    bool takeTotal(const tables::CsvReader& reader);
    /// With the signs that its figures have in the file.
    void add(const BillRow& row, bool succeeded);
    /// Throws a Failure if a total agrees neither with the rows above it nor with all of them.
    void finish() const;

private:
    struct Figures {
        std::optional<WideSum> amount;
        std::optional<WideSum> fee;
    };

    /// Providers add up in different ways, and any of them shows that no row is lost.
    struct Sums {
        enum Way { Written, Succeeded, Net, Payments, Others, Ways };
        std::array<WideSum, Ways> amounts{};
        std::array<WideSum, Ways> fees{};
    };

    static bool amountAgrees(const Figures& total, const Sums& sums);
    bool feeAgrees(const Figures& total, const Sums& sums) const;
    bool agrees(const Figures& total, const Sums& sums) const;
    bool isUnlabelledTotal(const tables::CsvReader& reader) const;
    Figures figuresIn(const tables::CsvReader& reader) const;

    Currency currency_;
    Sums all_;
    /// The rows between the last total and the one before it, or since the last.
    Sums section_;
    bool afterTotal_ = true;
    std::int64_t rows_ = 0;
    bool everyNumberHasDigits_ = true;
    /// By line. They may stand above their rows.
    std::map<std::int64_t, Figures> unexplained_;
};

} // namespace counterfoil::reconcile
