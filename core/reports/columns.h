#pragma once

#include "core/values/table.h"

// The columns that reports are made of, each with its type and the way that it is shown.
namespace counterfoil::reports::column {

template <ColumnType Type, Shown How = Shown::Plain>
inline constexpr auto maker = [](std::string name) { return Column{std::move(name), Type, How}; };

inline constexpr auto text = maker<ColumnType::Text>;
inline constexpr auto id = maker<ColumnType::Id>;
inline constexpr auto merchant = maker<ColumnType::Id, Shown::Merchant>;
inline constexpr auto account = maker<ColumnType::Id, Shown::Account>;
inline constexpr auto user = maker<ColumnType::Id, Shown::User>;
inline constexpr auto owner = maker<ColumnType::Word, Shown::Owner>;
inline constexpr auto ledgerCode = maker<ColumnType::Id, Shown::LedgerCode>;
inline constexpr auto voucherKey = maker<ColumnType::Id, Shown::VoucherKey>;
inline constexpr auto title = maker<ColumnType::Text, Shown::Title>;
inline constexpr auto word = maker<ColumnType::Word>;
inline constexpr auto toned = maker<ColumnType::Word, Shown::Toned>;
inline constexpr auto integer = maker<ColumnType::Integer>;
inline constexpr auto serial = maker<ColumnType::Integer, Shown::Serial>;
inline constexpr auto change = maker<ColumnType::Integer, Shown::Change>;
inline constexpr auto basisPoints = maker<ColumnType::Integer, Shown::BasisPoints>;
inline constexpr auto amount = maker<ColumnType::Amount>;
inline constexpr auto debit = maker<ColumnType::Amount, Shown::Debit>;
inline constexpr auto credit = maker<ColumnType::Amount, Shown::Credit>;
inline constexpr auto balance = maker<ColumnType::Amount, Shown::Balance>;
inline constexpr auto limit = maker<ColumnType::Amount, Shown::Limit>;
inline constexpr auto date = maker<ColumnType::Date>;
inline constexpr auto instant = maker<ColumnType::Instant>;

inline Column sortable(Column column) {
    column.sortable = true;
    return column;
}

inline Column identifying(Column column) {
    column.identifies = true;
    return column;
}

inline Column inSense(std::string sense, Column column) {
    column.sense = std::move(sense);
    return column;
}

inline Column holding(EntryPart part, Column column) {
    column.part = part;
    return column;
}

inline Column totalled(Column column) {
    column.totalled = true;
    return column;
}

} // namespace counterfoil::reports::column
