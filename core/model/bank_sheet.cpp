#include "core/model/bank_sheet.h"

#include "core/model/bank_details.h"
#include "core/values/filter.h"
#include "core/values/problem.h"

#include <algorithm>

namespace counterfoil {

BankSheet BankSheet::standard(SheetFile file) {
    using enum SheetField;
    BankSheet sheet{file};
    for (const SheetField field : {Reference, PayeeName, PayeeAccount, PayeeBank, Amount, Currency, Memo}) {
        sheet.columns.push_back({std::string(wordOf(field)), field});
    }
    return sheet;
}

void BankSheet::check() const {
    if (columns.size() > maxSheetColumns) {
        throw Failure(Code::InvalidRequest, Message::of("A sheet may have %1 columns.", maxSheetColumns));
    }
    for (const auto& [heading, field, text] : columns) {
        if (heading.empty() || bankTextOf(heading) != heading || bankTextOf(text) != text) {
            throw Failure(Code::InvalidRequest,
                          Message::of("Each column needs a heading. A heading or text is one line of up to %1 "
                                      "characters, with single spaces.",
                                      maxBankText));
        }
        if (field != SheetField::Text && !text.empty()) {
            throw Failure(Code::InvalidRequest,
                          Message::of("The column %1 has both a field and a fixed text.", quote(heading)));
        }
    }
    // Without its reference a payout could not be told on the bank's statement.
    for (const SheetField needed : {SheetField::PayeeAccount, SheetField::Amount, SheetField::Reference}) {
        if (std::ranges::find(columns, needed, &SheetColumn::field) == columns.end()) {
            throw Failure(Code::InvalidRequest, Message::of("The sheet needs a column for %1.", Word(wordOf(needed))));
        }
    }
}

bool BankSheet::namesPayer() const {
    return std::ranges::any_of(columns, [](const SheetColumn& column) {
        return column.field == SheetField::PayerAccount || column.field == SheetField::PayerBank;
    });
}

std::string BankSheet::shown() const {
    std::string words(wordOf(file));
    const char* separator = ": ";
    for (const auto& [heading, field, text] : columns) {
        words.append(separator).append(heading).append("=").append(wordOf(field));
        words.append(text.empty() ? "" : ":").append(text);
        separator = ", ";
    }
    return words;
}

SheetField parseSheetField(const std::string& word) {
    requireOneOf("field", word, wordsOf<SheetField>());
    return storedAs<SheetField>(word);
}

SheetFile parseSheetFile(const std::string& word) {
    requireOneOf("file", word, wordsOf<SheetFile>());
    return storedAs<SheetFile>(word);
}

json::object toJson(const BankSheet& sheet) {
    json::array columns;
    for (const auto& [heading, field, text] : sheet.columns) {
        columns.push_back(json::object{{"heading", heading}, {"field", wordOf(field)}, {"text", text}});
    }
    return {{"file", wordOf(sheet.file)}, {"columns", std::move(columns)}};
}

BankSheet sheetFromJson(const json::value& value) {
    BankSheet sheet{storedAs<SheetFile>(value.at("file").as_string())};
    for (const json::value& column : value.at("columns").as_array()) {
        sheet.columns.push_back({stringOf(column.at("heading")), storedAs<SheetField>(column.at("field").as_string()),
                                 stringOf(column.at("text"))});
    }
    return sheet;
}

} // namespace counterfoil
