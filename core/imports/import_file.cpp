#include "core/imports/import_file.h"

#include "core/crypto/digest.h"
#include "core/crypto/running_digest.h"
#include "core/imports/draft.h"
#include "core/imports/layouts.h"
#include "core/values/message.h"

#include <algorithm>
#include <utility>

namespace counterfoil::imports {
namespace {

constexpr std::size_t maxIgnoredColumnsShown = 100;
constexpr std::size_t countNumberDigits = 16;
constexpr std::array summedAmounts{"amount", "debit", "credit", "balance"};
constexpr std::array summedQuantities{"quantity", "counted"};

/// Why a row is bad: for the list of bad rows, which has the line apart, and as a sentence that names the line.
struct Cause {
    Code code;
    Message detail;
    Message withLine;
};

Cause causeOf(const Failure& failure, std::int64_t line) {
    const auto& [code, detail, facts] = failure.problem();
    const auto* badLine = dynamic_cast<const tables::BadLine*>(&failure);
    return badLine != nullptr ? Cause{code, Message::of("%1.", badLine->complaint()), detail}
                              : Cause{code, detail, Message::of("At line %1: %2", line, detail)};
}

/// A row with no cause of its own gets `ofTheOthers`.
void refuseRows(Entry& entry, const std::map<std::int64_t, Cause>& causes, const Cause& ofTheOthers) {
    for (const std::int64_t line : entry.lines) {
        const Cause& cause = causes.contains(line) ? causes.at(line) : ofTheOthers;
        entry.badRows.push_back({line, entry.orderNo.value, std::string(cause.code.word), cause.detail});
    }
    // Whether there is such a merchant is the book's to say, as with an account.
    if (const Cause& first = causes.empty() ? ofTheOthers : causes.begin()->second; first.code != Code::NotFound) {
        entry.unreadable = first.withLine;
    }
}

} // namespace

ImportRows::ImportRows(std::string_view bytes, const ImportOrder& order) {
    buffer_.setData(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)));
    buffer_.open(QIODevice::ReadOnly);
    reader_.emplace(buffer_, layoutsOf(order.type), order.encoding);
    reader_->refuseDoubtfulColumns(order.ignoreColumns);
    if (!order.merchant && !reader_->hasColumn("merchant")) {
        throw Failure(Code::InvalidRequest,
                      Message::of("The file has no column \"merchant\", so name the merchant that it is for."));
    }
    if (reader_->hasColumn("balance") && reader_->hasColumn("debit")) {
        throw Failure(Code::InvalidRequest, Message::of("The file has a balance as well as debits and credits. Keep "
                                                        "only the columns that hold the opening balance."));
    }
}

std::vector<std::string> ImportRows::ignoredColumns() const {
    std::vector<std::string> columns = reader_->otherColumns();
    columns.resize(std::min(columns.size(), maxIgnoredColumnsShown));
    return columns;
}

ImportFile::ImportFile(std::string_view bytes, ImportOrder order, BookInfo book, FindMerchant findMerchant,
                       Heartbeat heartbeat)
    : bytes_(bytes), order_(std::move(order)), book_(std::move(book)), findMerchant_(std::move(findMerchant)),
      heartbeat_(std::move(heartbeat)) {
    survey();
    restartAfter(0);
}

void ImportFile::survey() {
    const tables::CsvReader& reader = source_.emplace(bytes_, order_).reader();
    grouped_ = order_.type == ImportType::Vouchers && reader.layout() == journalLayout;
    // Where each row is a whole voucher under its own number, a second one is just a replay or a conflict. But
    // where rows have items, it may be meant as the voucher's next item.
    const bool mayScatter = grouped_ || order_.type != ImportType::Vouchers || reader.hasColumn("sku");
    std::unordered_set<std::string> seen;
    std::string previous;
    std::vector<std::string> counts;
    for (advance(); onRow_; advance()) {
        if (++rows_ > maxImportRows) {
            throw Failure(Code::TooLarge, Message::of("A file may have at most %1 rows.", maxImportRows));
        }
        if (isTotal(reader)) {
            totalLines_.insert(reader.line());
            previous.clear();
            continue;
        }
        const std::string identity = mayScatter ? identityOf(reader) : "";
        const bool continues = std::exchange(previous, identity) == identity && grouped_;
        if (!identity.empty() && !continues && !seen.insert(identity).second) {
            scattered_.insert(identity);
        }
        if (order_.type == ImportType::StockCount) {
            counts.push_back(Draft::gistOfCount(reader, book_));
        }
    }
    // Sorting a sheet does not make it another count.
    std::ranges::sort(counts);
    crypto::Sha256 digest;
    for (const std::string& count : counts) {
        digest.add(count);
    }
    countNumber_ = toHex(digest.finish()).substr(0, countNumberDigits);
}

void ImportFile::restartAfter(std::int64_t rows) {
    source_.emplace(bytes_, order_);
    sums_ = rows == 0 && !totalLines_.empty() ? std::optional(tables::ColumnSums()) : std::nullopt;
    currencyOfSums_ = book_.currency;
    for (; rows >= 0; --rows) {
        advance();
    }
}

void ImportFile::advance() {
    heartbeat_();
    onRow_ = source_->reader().next();
}

bool ImportFile::isTotal(const tables::CsvReader& reader) const {
    if (order_.type != ImportType::Vouchers) {
        return reader.isTotal(order_.type == ImportType::OpeningBalances ? "account" : "sku");
    }
    try {
        // A voucher may be numbered "total".
        return reader.isTotal("order_no") &&
               !(isName(reader.id("order_no")) && (isName(reader.id("account")) || isName(reader.id("debit_account")) ||
                                                   isName(reader.id("kind")) || isName(reader.id("sku"))));
    } catch (const Failure&) {
        return false; // reported when the row's turn comes
    }
}

Entry ImportFile::takeTotal() {
    const tables::CsvReader& reader = source_->reader();
    Entry entry{.lines = {reader.line()}};
    try {
        if (sums_) {
            for (const char* field : summedAmounts) {
                sums_->check(reader, field, currencyOfSums_.decimals(), currencyOfSums_);
            }
            for (const char* field : summedQuantities) {
                sums_->check(reader, field, 0, std::nullopt);
            }
        }
    } catch (const Failure& failure) {
        refuseRows(entry, {}, causeOf(failure, entry.lines.front()));
    }
    advance();
    return entry;
}

MerchantCode ImportFile::merchantOf(const tables::CsvReader& reader) const {
    return reader.has("merchant") ? MerchantCode(reader.id("merchant")) : order_.merchant.value_or(MerchantCode());
}

std::string ImportFile::identityOf(const tables::CsvReader& reader) const {
    try {
        // An item is counted once in a file, under whatever numbers.
        return merchantOf(reader).value + ' ' +
               (order_.type == ImportType::StockCount ? reader.id("sku")
                                                      : Draft::orderNoOf(order_.type, reader, {}).value);
    } catch (const Failure&) {
        return {}; // reported when the row's turn comes
    }
}

VoucherKey ImportFile::keyOfRow(const std::string& identity) {
    const tables::CsvReader& reader = source_->reader();
    OrderNo orderNo = Draft::orderNoOf(order_.type, reader, countNumber_);
    const MerchantCode code = merchantOf(reader);
    if (order_.merchant && code != order_.merchant) {
        reader.refuse("merchant", Message::of("is not the merchant that this import is for"));
    }
    if (code.value.empty() && order_.type != ImportType::OpeningBalances) {
        reader.refuse("merchant", Message::of("is empty"));
    }
    if (scattered_.contains(identity)) {
        const char* const subject = order_.type == ImportType::OpeningBalances ? "account"
                                    : reader.hasColumn("order_no")             ? "order_no"
                                                                               : "sku";
        reader.refuse(subject, grouped_ ? Message::of("has rows in several places; keep a voucher's rows together")
                                        : Message::of("is in more than one row, and may be in only one"));
    }
    if (!merchants_.contains(code)) {
        merchants_.emplace(code, code.value.empty() ? platform : findMerchant_(code));
    }
    return {merchants_.at(code), std::move(orderNo)};
}

void ImportFile::addToSums(Currency currency) {
    const tables::CsvReader& reader = source_->reader();
    currencyOfSums_ = currency;
    for (const char* field : summedAmounts) {
        sums_->add(field, reader.has(field) ? reader.amount(field, currency).minor() : 0);
    }
    for (const char* field : summedQuantities) {
        sums_->add(field, reader.has(field) ? reader.integer(field) : 0);
    }
}

Entry ImportFile::next() {
    if (onTotal()) {
        return takeTotal();
    }
    const tables::CsvReader& reader = source_->reader();
    const std::string identity = identityOf(reader);
    Entry entry;
    Draft draft(reader, book_, entry);
    VoucherKey key;
    std::map<std::int64_t, Cause> causes;
    // A row with no number may be the rest of this voucher, which must then not be posted without it.
    const auto continues = [&] {
        const std::string next = identityOf(reader);
        return !onTotal() && (next == identity || next.empty());
    };
    do {
        entry.lines.push_back(reader.line());
        try {
            key = keyOfRow(identity);
            draft.addRow(order_.type, key);
            if (sums_) {
                addToSums(draft.currency());
            }
        } catch (const Failure& failure) {
            causes.emplace(reader.line(), causeOf(failure, reader.line()));
            sums_.reset();
        }
        advance();
    } while (onRow_ && grouped_ && !identity.empty() && continues());

    entry.orderNo = key.name.value.empty() ? OrderNo(identity.substr(identity.rfind(' ') + 1)) : key.name;
    if (!causes.empty()) {
        refuseRows(entry, causes,
                   {Code::InvalidRequest, Message::of("Line %1, of the same voucher, is bad.", causes.begin()->first)});
    } else {
        try {
            draft.finish(key);
        } catch (const Failure& failure) {
            refuseRows(entry, {}, causeOf(failure, entry.lines.front()));
        }
    }
    return entry;
}

} // namespace counterfoil::imports
