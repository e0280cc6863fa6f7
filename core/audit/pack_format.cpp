#include "core/audit/pack_format.h"

#include "core/audit/pack.h"
#include "core/crypto/base64.h"
#include "core/crypto/digest.h"
#include "core/input/strict_json.h"
#include "core/model/kinds.h"
#include "core/model/period.h"
#include "core/values/message.h"
#include "core/values/problem.h"

namespace counterfoil::audit {
namespace {

void requireAsWritten(bool holds) {
    if (!holds) {
        throw std::invalid_argument("not as it was written");
    }
}

std::int64_t packedNumber(const json::value& value) {
    requireAsWritten(value.as_int64() >= -maxExact && value.as_int64() <= maxExact);
    return value.as_int64();
}

/// Names are kept in memory, so they may not be long.
std::string packedName(const json::value& value) {
    constexpr std::size_t longest = 200;
    requireAsWritten(value.as_string().size() <= longest);
    return stringOf(value);
}

/// Any three capitals, since a later release may know more currencies.
Currency packedCurrency(const json::value& value) {
    const std::string code = stringOf(value);
    requireAsWritten(code.size() == 3 && std::ranges::all_of(code, [](char c) { return c >= 'A' && c <= 'Z'; }));
    return Currency::stored(code);
}

Hash packedHash(const json::value& value) {
    unpackHex(value.as_string(), sizeof(Hash));
    return parseHash(value.as_string()).value();
}

/// An id, a name and then numbers.
void requireFigures(const json::value& row, std::size_t size) {
    requireAsWritten(row.as_array().size() == size);
    packedName(row.at(1));
    for (std::size_t at = 0; at < size; at += at == 0 ? 2 : 1) {
        packedNumber(row.at(at));
    }
}

} // namespace

std::string unpackHex(std::string_view hex, std::size_t bytes) {
    std::string decoded = QByteArray::fromHex(QByteArray(hex.data(), std::ssize(hex))).toStdString();
    requireAsWritten(decoded.size() == bytes && toHex(decoded) == hex);
    return decoded;
}

json::object packed(const Voucher& voucher) {
    return {{"seq", voucher.seq.value},
            {"format", voucher.format},
            {"voucher_no", voucher.number()},
            {"merchant", voucher.merchantCode.value},
            {"order_no", voucher.key.name.value},
            {"kind", voucher.kind},
            {"date", formatDate(voucher.date)},
            {"posted_at", formatInstant(voucher.postedAt)},
            {"currency", voucher.currency.code()},
            {"amount", voucher.amount.minor()},
            {"memo", voucher.memo},
            {"request", voucher.request},
            {"evidence", crypto::toBase64(voucher.evidence)},
            {"posting", voucher.posting},
            {"hash", toHex(voucher.hash)}};
}

Voucher unpackVoucher(const json::value& line) {
    const auto text = [&line](std::string_view name) { return stringOf(line.at(name)); };
    const std::string number = text("voucher_no");
    Voucher voucher{.seq = Seq(line.at("seq").as_int64()),
                    .format = currentVoucherFormat,
                    .epoch = Epoch(std::stoll(number.substr(1), nullptr, 16)),
                    .key = {platform, OrderNo(packedName(line.at("order_no")))},
                    .merchantCode = MerchantCode(packedName(line.at("merchant"))),
                    .kind = text("kind"),
                    .date = parseDate(text("date")).value(),
                    .postedAt = parseInstant(text("posted_at")).value(),
                    .currency = packedCurrency(line.at("currency")),
                    .amount = Money(packedNumber(line.at("amount"))),
                    .memo = text("memo"),
                    .request = text("request"),
                    .evidence = crypto::fromBase64(text("evidence")).value(),
                    .posting = text("posting"),
                    .hash = packedHash(line.at("hash"))};
    // The hash is made from these values, so the line may say nothing else: no other spelling, and no more members.
    constexpr std::size_t members = 15;
    requireAsWritten(line.as_object().size() == members && packedNumber(line.at("format")) == voucher.format &&
                     seqOfNumber(number) && voucher.number() == number &&
                     formatInstant(voucher.postedAt) == text("posted_at") &&
                     crypto::toBase64(voucher.evidence) == text("evidence"));
    if (voucher.kind == kinds::periodClose) {
        requireAsWritten(voucher.key == closingKeyOf(monthClosedBy(voucher).value()));
    }
    return voucher;
}

Posting unpackFigures(std::string_view posting) {
    json::value whole = input::parseStrict(posting);
    json::object figures;
    for (const auto& [name, size] : {std::pair("lines", 5U), {"holds", 5U}, {"moves", 7U}}) {
        if (json::value* rows = whole.as_object().if_contains(name)) {
            for (const json::value& row : rows->as_array()) {
                requireFigures(row, size);
            }
            figures[name] = std::move(*rows);
        }
    }
    return decodePosting(json::serialize(figures));
}

json::object packed(const Checkpoint& checkpoint) {
    return {{"seq", checkpoint.seq.value}, {"hash", toHex(checkpoint.hash)}};
}

Checkpoint unpackCheckpoint(const json::value& value) {
    return {Seq(packedNumber(value.at("seq"))), packedHash(value.at("hash"))};
}

json::object packed(const BookInfo& book) {
    return {{"id", book.id},
            {"zone", book.zone.name()},
            {"currency", book.currency.code()},
            {"start", formatDate(book.start)}};
}

BookInfo unpackBook(const json::value& value) {
    return {stringOf(value.at("id")), Zone::parse(value.at("zone").as_string()).value(),
            Currency::parse(value.at("currency").as_string()).value(),
            parseDate(value.at("start").as_string()).value()};
}

json::object packed(const store::AccountPosition& account) {
    return {{"id", account.id.value},
            {"merchant", account.merchant.value},
            {"account", account.name.value},
            {"currency", account.currency.code()},
            {"balance", account.balance.minor()}};
}

store::AccountPosition unpackAccount(const json::value& line) {
    return {AccountId(packedNumber(line.at("id"))), MerchantCode(packedName(line.at("merchant"))),
            AccountName(packedName(line.at("account"))), packedCurrency(line.at("currency")),
            Money(packedNumber(line.at("balance")))};
}

json::object packed(const store::ItemPosition& item) {
    return {{"id", item.id.value},          {"merchant", item.merchant.value}, {"sku", item.sku.value},
            {"on_hand", item.stock.onHand}, {"reserved", item.stock.reserved}, {"version", item.stock.version}};
}

store::ItemPosition unpackItem(const json::value& line) {
    return {ItemId(packedNumber(line.at("id"))),
            MerchantCode(packedName(line.at("merchant"))),
            Sku(packedName(line.at("sku"))),
            {packedNumber(line.at("on_hand")), packedNumber(line.at("reserved")), packedNumber(line.at("version"))}};
}

void LaterChanges::add(const Posting& posting) {
    for (const Line& line : posting.lines) {
        changes_[line.account] += line.change.minor();
    }
}

std::string LaterChanges::datedBalance(const store::AccountPosition& account) const {
    const auto later = changes_.find(account.id);
    return formatDecimal(account.balance.minor() - (later != changes_.end() ? later->second : 0), 0);
}

std::string fingerprintOf(std::string_view publicKey) {
    return toHex(crypto::sha256(publicKey));
}

void requireFingerprint(const std::string& found, const std::string& typed) {
    if (QByteArray::fromStdString(typed).toLower().toStdString() != found) {
        throw Failure(Code::WrongState,
                      Message::of("The signing key has the fingerprint %1, not %2.", found, quote(typed)));
    }
}

} // namespace counterfoil::audit
