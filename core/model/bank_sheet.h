#pragma once

#include "core/model/json.h"
#include "core/model/states.h"

namespace counterfoil {

/// What a column of a run's sheet holds. `Text` is the same words in every row.
enum class SheetField {
    Reference,
    PayeeName,
    PayeeAccount,
    PayeeBank,
    Amount,
    Currency,
    Memo,
    Line,
    Date,
    Merchant,
    PayerName,
    PayerAccount,
    PayerBank,
    Text,
};
template <>
inline constexpr auto storedWords<SheetField> =
    wordList("reference", "payee_name", "payee_account", "payee_bank", "amount", "currency", "memo", "line", "date",
             "merchant", "payer_name", "payer_account", "payer_bank", "text");

enum class SheetFile { Xlsx, Csv };
template <>
inline constexpr auto storedWords<SheetFile> = wordList("xlsx", "csv");

inline constexpr std::size_t maxSheetColumns = 40;

struct SheetColumn {
    std::string heading;
    SheetField field = SheetField::Text;
    std::string text;
};

/// The columns in which a bank takes a list of payments.
struct BankSheet {
    SheetFile file = SheetFile::Xlsx;
    std::vector<SheetColumn> columns;

    /// The fields up to `memo`, each under its own name.
    static BankSheet standard(SheetFile file);
    /// Throws the Failure `invalid_request` unless a bank could pay from it.
    void check() const;
    bool namesPayer() const;
    /// "xlsx: 账号=payee_account, 用途=text:货款"
    std::string shown() const;
};

// Each throws the Failure `invalid_request`, listing the words.
SheetField parseSheetField(const std::string& word);
SheetFile parseSheetFile(const std::string& word);

json::object toJson(const BankSheet& sheet);
BankSheet sheetFromJson(const json::value& value);

} // namespace counterfoil
