#pragma once

#include "core/imports/entry.h"
#include "core/model/book.h"
#include "core/tables/csv_reader.h"

#include <set>

namespace counterfoil::imports {

/// Turns rows into the request that a merchant could have sent. The same cells always give the same content, so a row
/// that is imported again is a replay. Each reader throws a Failure that names the cell.
class Draft {
public:
    Draft(const tables::CsvReader& reader, const BookInfo& book, Entry& entry)
        : reader_(reader), book_(book), entry_(entry) {}

    /// The order number of the reader's row. Where the file has none it comes from what the row is about, and not from
    /// the file, so that a corrected file replays the rows that were right.
    /// `countNumber` is for the rows of a count that has no number of its own.
    static OrderNo orderNoOf(ImportType type, const tables::CsvReader& reader, std::string_view countNumber);
    /// What the reader's row of a count says, however it is spelt.
    static std::string gistOfCount(const tables::CsvReader& reader, const BookInfo& book);

    /// Reads the reader's row.
    void addRow(ImportType type, const VoucherKey& key);
    Currency currency() const { return currency_; }
    /// Parses the request.
    void finish(const VoucherKey& key);

private:
    void addVoucherLine();
    void addWholeVoucher();
    void addStock(MerchantId merchant);
    void addCount(const VoucherKey& key);
    void addOpeningBalance(MerchantId merchant);

    void describeItem(MerchantId merchant);
    void readKindAndCurrency();
    void addMemo();
    void addItem();
    void append(const char* member, json::object element);
    /// The rows of one voucher must agree.
    void set(const char* member, const json::value& value);
    Money positiveAmount(const char* field) const;
    /// From the columns `debit` and `credit`; credits are positive.
    Money debitOrCredit() const;

    const tables::CsvReader& reader_;
    const BookInfo& book_;
    Currency currency_ = book_.currency;
    json::object members_;
    rules::Origin origin_ = rules::Origin::Merchant;
    bool nothingToPost_ = false;
    std::set<std::vector<std::string>> rowsSeen_;
    std::set<std::string> memosSeen_;
    Entry& entry_;
};

} // namespace counterfoil::imports
