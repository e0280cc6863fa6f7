#include "core/imports/import_file.h"

#include "core/imports/draft.h"
#include "core/imports/layouts.h"
#include "core/model/phrase.h"

#include <utility>

namespace counterfoil::imports {
namespace {

/// The reader's complaints start with the line, which a bad row has in a member of its own.
std::string causeIn(const Problem& problem) {
    return problem.facts.contains("line") ? problem.detail.substr(problem.detail.find(": ") + 2) : problem.detail;
}

} // namespace

ImportRows::ImportRows(std::string_view bytes, const ImportOrder& order) {
    buffer_.setData(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)));
    buffer_.open(QIODevice::ReadOnly);
    reader_.emplace(buffer_, layoutsOf(order.type), order.encoding);
    if (!order.merchant && !reader_->hasColumn("merchant")) {
        throw Failure(Code::InvalidRequest,
                      Phrase::of("The file has no column \"merchant\", so name the merchant that it is for."));
    }
    if (reader_->hasColumn("balance") && reader_->hasColumn("debit")) {
        throw Failure(Code::InvalidRequest, Phrase::of("The file has a balance as well as debits and credits. Keep "
                                                       "only the columns that hold the opening balance."));
    }
}

ImportFile::ImportFile(std::string_view bytes, ImportOrder order, BookInfo book, FindMerchant findMerchant)
    : order_(std::move(order)), book_(std::move(book)), findMerchant_(std::move(findMerchant)), source_(bytes, order_),
      grouped_(order_.type == ImportType::Vouchers && source_.reader().layout() == journalLayout) {
    // Where each row is a whole voucher under its own number, a second one is just a replay or a conflict. But
    // where rows have items, it may be meant as the voucher's next item.
    const bool mayScatter = grouped_ || order_.type != ImportType::Vouchers || source_.reader().hasColumn("sku");
    std::unordered_set<std::string> seen;
    std::string previous;
    for (ImportRows survey(bytes, order_); survey.reader().next();) {
        if (++rows_ > maxImportRows) {
            throw Failure(Code::TooLarge, Phrase::of("A file may have at most %1 rows.", maxImportRows));
        }
        const std::string identity = mayScatter ? identityOf(survey.reader()) : "";
        const bool continues = std::exchange(previous, identity) == identity && grouped_;
        if (!identity.empty() && !continues && !seen.insert(identity).second) {
            scattered_.insert(identity);
        }
    }
    skip(1);
}

void ImportFile::skip(std::int64_t rows) {
    for (; rows > 0; --rows) {
        onRow_ = source_.reader().next();
    }
}

MerchantCode ImportFile::merchantOf(const tables::CsvReader& reader) const {
    return reader.has("merchant") ? MerchantCode(reader.id("merchant")) : order_.merchant.value_or(MerchantCode());
}

std::string ImportFile::identityOf(const tables::CsvReader& reader) const {
    try {
        return merchantOf(reader).value + ' ' + Draft::orderNoOf(order_.type, reader).value;
    } catch (const Failure&) {
        return {}; // reported when the row's turn comes
    }
}

VoucherKey ImportFile::keyOfRow(const std::string& identity) {
    const tables::CsvReader& reader = source_.reader();
    OrderNo orderNo = Draft::orderNoOf(order_.type, reader);
    const MerchantCode code = merchantOf(reader);
    if (order_.merchant && code != order_.merchant) {
        reader.refuse("merchant", Phrase::of("is not the merchant that this import is for"));
    }
    if (code.value.empty() && order_.type != ImportType::OpeningBalances) {
        reader.refuse("merchant", Phrase::of("is empty"));
    }
    if (scattered_.contains(identity)) {
        const char* const subject = order_.type == ImportType::OpeningBalances ? "account"
                                    : reader.hasColumn("order_no")             ? "order_no"
                                                                               : "sku";
        reader.refuse(subject, grouped_ ? Phrase::of("has rows in several places; keep a voucher's rows together")
                                        : Phrase::of("is in more than one row, and may be in only one"));
    }
    if (!merchants_.contains(code)) {
        merchants_.emplace(code, code.value.empty() ? platform : findMerchant_(code));
    }
    return {merchants_.at(code), std::move(orderNo)};
}

std::optional<Entry> ImportFile::next() {
    if (!onRow_) {
        return std::nullopt;
    }
    const tables::CsvReader& reader = source_.reader();
    const std::string identity = identityOf(reader);
    Entry entry;
    Draft draft(reader, book_);
    VoucherKey key;
    std::map<std::int64_t, Problem> problems;
    // A row with no number may be the rest of this voucher, which must then not be posted without it.
    const auto continues = [&] { return identityOf(reader) == identity || !reader.has("order_no"); };
    do {
        entry.lines.push_back(reader.line());
        try {
            key = keyOfRow(identity);
            draft.addRow(order_.type, key);
        } catch (const Failure& failure) {
            problems.emplace(reader.line(), failure.problem());
        }
        skip(1);
    } while (onRow_ && grouped_ && !identity.empty() && continues());

    std::optional<Problem> ofAllRows;
    if (!problems.empty()) {
        ofAllRows = {Code::InvalidRequest,
                     Phrase::of("Line %1, of the same voucher, is bad.", problems.begin()->first)};
    } else {
        try {
            draft.finish(key, entry);
            return entry;
        } catch (const Failure& failure) {
            ofAllRows = failure.problem();
        }
    }
    for (const std::int64_t line : entry.lines) {
        const Problem& problem = problems.contains(line) ? problems.at(line) : *ofAllRows;
        entry.badRows.push_back(
            {line, identity.substr(identity.rfind(' ') + 1), std::string(problem.code.word), causeIn(problem)});
    }
    return entry;
}

} // namespace counterfoil::imports
