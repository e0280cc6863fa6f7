#pragma once

#include "core/imports/entry.h"
#include "core/model/book.h"
#include "core/tables/column_sums.h"
#include "core/values/problem.h"

#include <QBuffer>

#include <functional>
#include <unordered_set>

namespace counterfoil::imports {

/// Called for each row that is read. What it throws ends the work.
using Heartbeat = std::function<void()>;

/// A file's rows, in the layout that its header shows. The bytes must outlive it.
class ImportRows {
public:
    /// Throws a Failure if the header is not one of this type, or leaves a doubt.
    ImportRows(std::string_view bytes, const ImportOrder& order);

    tables::CsvReader& reader() { return *reader_; }
    /// The first of the headers that are not read.
    std::vector<std::string> ignoredColumns() const;

private:
    QBuffer buffer_;
    std::optional<tables::CsvReader> reader_;
};

/// A file as the vouchers that it asks for.
class ImportFile {
public:
    /// Throws a Failure for a code that is no merchant's.
    using FindMerchant = std::function<MerchantId(const MerchantCode&)>;

    /// Reads the whole file once, so that one which is damaged or too long fails before any of it is posted.
    ImportFile(
        std::string_view bytes, ImportOrder order, BookInfo book, FindMerchant findMerchant,
        Heartbeat heartbeat = [] {});

    std::int64_t rows() const { return rows_; }
    /// Goes back to the start, and passes over the rows that an earlier run has dealt with.
    void restartAfter(std::int64_t rows);
    bool atEnd() const { return !onRow_; }
    Entry next();

private:
    void survey();
    void advance();
    bool isTotal(const tables::CsvReader& reader) const;
    bool onTotal() { return totalLines_.contains(source_->reader().line()); }
    Entry takeTotal();
    void addToSums(Currency currency);
    /// A row's merchant and order number, as text; empty if they cannot be read.
    std::string identityOf(const tables::CsvReader& reader) const;
    MerchantCode merchantOf(const tables::CsvReader& reader) const;
    VoucherKey keyOfRow(const std::string& identity);

    std::string_view bytes_;
    ImportOrder order_;
    BookInfo book_;
    FindMerchant findMerchant_;
    Heartbeat heartbeat_;
    std::map<MerchantCode, MerchantId> merchants_;
    std::optional<ImportRows> source_;
    /// Whether neighbouring rows with one order number make one voucher.
    bool grouped_ = false;
    /// Identities that turn up in more than one place, where posting the first would post only a part.
    std::unordered_set<std::string> scattered_;
    std::unordered_set<std::int64_t> totalLines_;
    /// Kept while the file has totals, and every row above has been read.
    std::optional<tables::ColumnSums> sums_;
    Currency currencyOfSums_;
    /// Stands for a count that has no number: the same figures give the same one.
    std::string countNumber_;
    std::int64_t rows_ = 0;
    bool onRow_ = false;
};

} // namespace counterfoil::imports
