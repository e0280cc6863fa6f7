#pragma once

#include "gui/widgets/forms/inputs.h"

#include <array>

namespace counterfoil::gui {

/// The columns of a voucher's grid that take typing, from left to right.
enum VoucherColumn : std::size_t { SummaryColumn, AccountColumn, DebitColumn, CreditColumn, VoucherColumns };

/// Cells from a spreadsheet, sorted into a voucher's columns.
struct PastedVoucher {
    /// Nothing where the block has no such column.
    using Line = std::array<std::optional<QString>, VoucherColumns>;

    std::vector<Line> lines;
    /// A last row that adds the others up.
    std::optional<Line> total;
    /// The headers of columns that were left out.
    QStringList passedOver;
};

/// Empty if the cell is no figure. A spreadsheet shows nothing as a blank, a zero or a dash.
std::optional<std::int64_t> pastedFigure(const QString& cell, Currency currency);

/// Goes by the block's header, or else by where its debits and credits are, or else down and to the right from the
/// cursor. Throws BadInput rather than guess.
PastedVoucher readPastedVoucher(const PastedCells& cells, VoucherColumn cursor, Currency currency);

} // namespace counterfoil::gui
