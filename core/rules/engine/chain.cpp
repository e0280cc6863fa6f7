#include "core/rules/engine/chain.h"

#include "core/crypto/digest.h"

namespace counterfoil::rules {
namespace {

/// Each field is a netstring, so that no two lists of fields give the same bytes.
Hash hashFields(std::initializer_list<std::string_view> fields) {
    std::string bytes;
    bytes.reserve(1024);
    for (const std::string_view field : fields) {
        bytes += std::to_string(field.size());
        bytes += ':';
        bytes += field;
        bytes += ',';
    }
    return crypto::sha256(bytes);
}

} // namespace

Hash firstHash(const BookInfo& book) {
    return hashFields({"counterfoil", book.id, book.zone.name(), book.currency.code(), formatDate(book.start)});
}

Hash chainHash(const Hash& previous, const Voucher& voucher) {
    return hashFields({std::to_string(voucher.format), bytesOf(previous), std::to_string(voucher.seq.value),
                       voucher.number(), voucher.merchantCode.value, voucher.key.name.value, voucher.kind,
                       formatDate(voucher.date), formatInstant(voucher.postedAt), voucher.currency.code(),
                       std::to_string(voucher.amount.minor()), voucher.memo, voucher.request, voucher.evidence,
                       voucher.posting});
}

} // namespace counterfoil::rules
