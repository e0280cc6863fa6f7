#include "core/imports/draft.h"

#include "core/crypto/digest.h"
#include "core/imports/layouts.h"
#include "core/rules/engine/kinds.h"
#include "core/values/message.h"
#include "core/values/problem.h"
#include "core/values/spelling.h"

namespace counterfoil::imports {
namespace {

using tables::CsvReader;

std::string nameIn(const CsvReader& reader, std::string_view field) {
    std::string name = reader.id(field);
    if (!isName(name)) {
        reader.refuse(field, name.empty() ? Message::of("is empty") : Message::of("is not %1", nameRule));
    }
    return name;
}

std::string lowered(const std::string& text) {
    return QByteArray::fromStdString(text).toLower().toStdString();
}

std::string trimmedIn(const CsvReader& reader, std::string_view field) {
    return QString::fromStdString(reader.text(field)).trimmed().toStdString();
}

std::optional<Date> dateIn(const CsvReader& reader, const BookInfo& book) {
    return reader.has("date") || reader.has("time") ? std::optional(reader.date("date", "time", book.zone))
                                                    : std::nullopt;
}

Currency currencyIn(const CsvReader& reader) {
    const auto currency = Currency::parse(QByteArray::fromStdString(reader.id("currency")).toUpper().toStdString());
    if (!currency) {
        reader.refuse("currency", Message::of("is not an ISO 4217 code such as CNY"));
    }
    return *currency;
}

/// A kind that is not a merchant's is refused later, for that reason and not for its columns.
rules::Sums sumsOf(const json::value& kind) {
    const rules::Kind& traits = rules::traitsOf(kind.as_string());
    return traits.openTo == rules::Origin::Merchant ? traits.sums : rules::Sums::InBooksCurrency;
}

OrderNo stockNumber(const CsvReader& reader) {
    if (reader.hasColumn("order_no")) {
        return OrderNo(nameIn(reader, "order_no"));
    }
    const std::string delivery = reader.hasColumn("delivery") ? nameIn(reader, "delivery") : "stock";
    const std::string number = delivery + ':' + nameIn(reader, "sku");
    return OrderNo(isName(number) ? number : toHex(crypto::sha256(number)));
}

} // namespace

OrderNo Draft::orderNoOf(ImportType type, const CsvReader& reader, std::string_view countNumber) {
    if (type == ImportType::StockCount) {
        return OrderNo(std::string(countNumberPrefix) +
                       (reader.hasColumn("count_no") ? nameIn(reader, "count_no") : std::string(countNumber)) + '/' +
                       nameIn(reader, "sku"));
    }
    if (type == ImportType::OpeningBalances) {
        return OrderNo("opening/" + nameIn(reader, "account"));
    }
    return type == ImportType::Stock ? stockNumber(reader) : OrderNo(nameIn(reader, "order_no"));
}

std::string Draft::gistOfCount(const CsvReader& reader, const BookInfo& book) {
    try {
        const auto date = dateIn(reader, book);
        return json::serialize(json::array{reader.id("sku"), reader.integer("counted"), date ? formatDate(*date) : "",
                                           reader.id("if_version")});
    } catch (const Failure&) {
        return {}; // reported when the row's turn comes
    }
}

void Draft::addRow(ImportType type, const VoucherKey& key) {
    if (type == ImportType::StockCount) {
        addCount(key);
        return;
    }
    members_["order_no"] = key.name.value;
    if (type == ImportType::OpeningBalances) {
        addOpeningBalance(key.merchant);
    } else if (type == ImportType::Stock) {
        addStock(key.merchant);
    } else if (reader_.layout() == journalLayout) {
        addVoucherLine();
    } else {
        addWholeVoucher();
    }
    if (reader_.has("ref")) {
        set("ref", json::string(nameIn(reader_, "ref")));
    }
    if (reader_.has("expires_in")) {
        set("expires_in", reader_.integer("expires_in"));
    }
    if (const auto date = dateIn(reader_, book_)) {
        set("date", json::string(formatDate(*date)));
    }
    addMemo();
}

void Draft::finish(const VoucherKey& key) {
    entry_.value.currency = currency_;
    if (!nothingToPost_) {
        entry_.request = rules::parseRequest(key.merchant, json::serialize(members_), origin_);
    }
}

void Draft::addVoucherLine() {
    // Rows that were pasted twice would still balance, and move the money twice.
    if (!rowsSeen_.insert(reader_.row().cells).second) {
        reader_.refuse("order_no", Message::of("has this very row twice; delete one, or add them up into one row"));
    }
    readKindAndCurrency();
    const Money amount = debitOrCredit();
    if (amount != Money() || !reader_.has("sku")) {
        if (amount == Money()) {
            reader_.refuse("account", Message::of("has neither a debit nor a credit"));
        }
        entry_.value.minor += std::max<std::int64_t>(-amount.minor(), 0);
        append("lines", {{"account", nameIn(reader_, "account")},
                         {amount < Money() ? "debit" : "credit", std::abs(amount.minor())}});
    }
    addItem();
}

void Draft::addWholeVoucher() {
    readKindAndCurrency();
    if (sumsOf(members_["kind"]) == rules::Sums::WithCurrencyAndLines || reader_.has("debit_account") ||
        reader_.has("credit_account")) {
        const std::int64_t amount = positiveAmount("amount").minor();
        entry_.value.minor = amount;
        append("lines", {{"account", nameIn(reader_, "debit_account")}, {"debit", amount}});
        append("lines", {{"account", nameIn(reader_, "credit_account")}, {"credit", amount}});
    } else if (reader_.has("amount")) {
        const std::int64_t amount = positiveAmount("amount").minor();
        members_["amount"] = amount;
        entry_.value.minor = amount;
        entry_.readAs = currency_;
    }
    if (reader_.has("account")) {
        members_["account"] = nameIn(reader_, "account");
    }
    addItem();
}

void Draft::addStock(MerchantId merchant) {
    members_["kind"] = kinds::restock;
    describeItem(merchant);
    nothingToPost_ = reader_.integer("quantity") == 0;
    if (!nothingToPost_) {
        addItem();
    }
    if (tables::Header(reader_.heading("quantity")).bareKey == "onhand") {
        entry_.wholeStockOf = {merchant, Sku(nameIn(reader_, "sku"))};
    }
}

void Draft::addCount(const VoucherKey& key) {
    describeItem(key.merchant);
    nothingToPost_ = true;
    Count count{.key = key,
                .sku = Sku(nameIn(reader_, "sku")),
                .quantity = reader_.integer("counted"),
                .date = dateIn(reader_, book_),
                .memo = trimmedIn(reader_, "memo")};
    // A dash may as well mean that the item was not counted.
    if (count.quantity < 0 || (count.quantity == 0 && !tables::narrowed(reader_.text("counted")).contains('0'))) {
        reader_.refuse("counted", Message::of("must be 0 or more; leave out the row of an item that was not counted"));
    }
    if (count.memo.size() > rules::maxMemoBytes) {
        reader_.refuse("memo", Message::of("is longer than %1 bytes", rules::maxMemoBytes));
    }
    if (reader_.has("if_version")) {
        count.version = reader_.integer("if_version");
    }
    entry_.count = std::move(count);
}

void Draft::describeItem(MerchantId merchant) {
    if (reader_.has("name")) {
        if (reader_.text("name").size() > maxItemNameBytes) {
            reader_.refuse("name", Message::of("is longer than %1 bytes", maxItemNameBytes));
        }
        // At revision 0, so that any later PUT replaces it.
        entry_.item = Item{.key = {merchant, Sku(nameIn(reader_, "sku"))}, .description = {trimmedIn(reader_, "name")}};
    }
}

void Draft::addOpeningBalance(MerchantId merchant) {
    currency_ = reader_.has("currency") ? currencyIn(reader_) : book_.currency;
    const AccountName name(nameIn(reader_, "account"));
    const bool inOneColumn = reader_.hasColumn("balance");
    if (merchant != platform) {
        entry_.accounts.push_back({.key = {merchant, name}, .currency = currency_});
    } else if (inOneColumn) {
        reader_.refuse("account",
                       Message::of("has no merchant; the platform's own accounts need the columns debit and credit"));
    }
    const Money balance = inOneColumn ? reader_.amount("balance", currency_) : debitOrCredit();
    const std::string against = currency_ == book_.currency ? "opening" : "opening:" + std::string(currency_.code());
    if (merchant == platform && name.value == against) {
        reader_.refuse("account", Message::of("is the other side of every opening balance, and takes none of its own"));
    }
    entry_.accounts.push_back({.key = platformAccount(against),
                               .currency = currency_,
                               .type = AccountType::Equity,
                               .overdraft = unlimitedOverdraft});
    nothingToPost_ = balance == Money();
    entry_.value.minor = std::abs(balance.minor());
    origin_ = rules::Origin::Platform;
    members_.insert({{"kind", kinds::opening},
                     {"currency", currency_.code()},
                     {"account", name.value},
                     {"balance", balance.minor()},
                     {"against", against}});
}

void Draft::readKindAndCurrency() {
    const bool first = !members_.contains("kind");
    if (first || reader_.has("kind")) {
        set("kind", json::string(reader_.has("kind") ? lowered(reader_.id("kind")) : "transfer"));
    }
    const Currency named = reader_.has("currency") ? currencyIn(reader_) : currency_;
    if (!first && named != currency_) {
        reader_.refuse("currency", Message::of("differs from that of the voucher's first row"));
    }
    currency_ = named;
    if (sumsOf(members_["kind"]) != rules::Sums::InBooksCurrency) {
        members_["currency"] = currency_.code();
    }
}

void Draft::addMemo() {
    const std::string memo = trimmedIn(reader_, "memo");
    if (!memo.empty() && memosSeen_.insert(memo).second) {
        json::value& all = members_["memo"];
        all.is_null() ? all.emplace_string().append(memo) : all.get_string().append("; " + memo);
    }
}

void Draft::addItem() {
    if (reader_.has("sku") || (reader_.has("quantity") && reader_.integer("quantity") != 0)) {
        const Quantity quantity = reader_.integer("quantity");
        if (quantity <= 0) {
            reader_.refuse("quantity", Message::of("must be more than zero"));
        }
        json::object item{{"sku", nameIn(reader_, "sku")}, {"quantity", quantity}};
        if (reader_.has("if_version")) {
            item["if_version"] = reader_.integer("if_version");
        }
        append("items", std::move(item));
    }
}

void Draft::append(const char* member, json::object element) {
    members_.emplace(member, json::array()).first->value().get_array().push_back(std::move(element));
}

void Draft::set(const char* member, const json::value& value) {
    if (members_.emplace(member, value).first->value() != value) {
        reader_.refuse(member, Message::of("differs from that in an earlier row of the voucher"));
    }
}

Money Draft::positiveAmount(const char* field) const {
    const Money amount = reader_.amount(field, currency_);
    if (amount <= Money()) {
        reader_.refuse(field, Message::of("must be more than zero"));
    }
    return amount;
}

Money Draft::debitOrCredit() const {
    const auto side = [this](const char* field) {
        const Money amount = reader_.has(field) ? reader_.amount(field, currency_) : Money();
        if (amount < Money()) {
            reader_.refuse(field, Message::of("is negative; put it on the other side"));
        }
        return amount;
    };
    const Money debit = side("debit");
    const Money credit = side("credit");
    if (debit != Money() && credit != Money()) {
        reader_.refuse("credit", Message::of("stands beside a debit; a row has one or the other"));
    }
    return credit - debit;
}

} // namespace counterfoil::imports
