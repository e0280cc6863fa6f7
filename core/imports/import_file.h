#pragma once

#include "core/imports/entry.h"
#include "core/model/book.h"
#include "core/model/problem.h"
#include "core/tables/csv_reader.h"

#include <QBuffer>

#include <functional>
#include <unordered_set>

namespace counterfoil::imports {

/// A file's rows, in the layout that its header shows. The bytes must outlive it.
class ImportRows {
public:
    /// Throws a Failure if the header is not one of this type, or leaves a doubt.
    ImportRows(std::string_view bytes, const ImportOrder& order);

    tables::CsvReader& reader() { return *reader_; }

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
    ImportFile(std::string_view bytes, ImportOrder order, BookInfo book, FindMerchant findMerchant);

    std::int64_t rows() const { return rows_; }
    /// Passes over the rows that an earlier run has dealt with.
    void skip(std::int64_t rows);
    std::optional<Entry> next();

private:
    /// A row's merchant and order number, as text; empty if they cannot be read.
    std::string identityOf(const tables::CsvReader& reader) const;
    MerchantCode merchantOf(const tables::CsvReader& reader) const;
    VoucherKey keyOfRow(const std::string& identity);

    ImportOrder order_;
    BookInfo book_;
    FindMerchant findMerchant_;
    std::map<MerchantCode, MerchantId> merchants_;
    ImportRows source_;
    /// Whether neighbouring rows with one order number make one voucher.
    bool grouped_;
    /// Identities that turn up in more than one place, where posting the first would post only a part.
    std::unordered_set<std::string> scattered_;
    std::int64_t rows_ = 0;
    bool onRow_ = false;
};

} // namespace counterfoil::imports
