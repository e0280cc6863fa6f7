#include "core/store/ledger/packed_request.h"

#include <lz4.h>

#include <stdexcept>
#include <vector>

namespace counterfoil::store {
namespace {

// Stored requests point into this text, counting from its end. Never change it, except by adding at the start.
constexpr std::string_view requestWords =
    R"({"order_no": "", "kind": "transfer", "currency": "CNY", "lines": [{"account": "", "debit": }, {"account": )"
    R"("balance", "credit": }], "items": [{"sku": "", "quantity": }], "memo": "", "metadata": {")"
    R"(","kind":"payment","channel":"","out_trade_no":"","trade_no":"","out_refund_no":"","expires_in":)"
    R"(","kind":"order","currency":"CNY","amount":","kind":"refund","ref":"","kind":"reversal","kind":"deduct")"
    R"(,"kind":"restock","items":[{"sku":"","quantity":1,"if_version":}],"date":"20)"
    R"({"order_no":"","kind":"transfer","currency":"CNY","lines":[{"account":"","debit":},{"account":")"
    R"(balance","credit":}],"memo":"","metadata":{")";

constexpr int largestRequest = 256 * 1024;

LZ4_stream_t primedStream() {
    LZ4_stream_t stream;
    LZ4_initStream(&stream, sizeof stream);
    LZ4_loadDict(&stream, requestWords.data(), requestWords.size());
    return stream;
}

} // namespace

std::string packRequest(std::string_view request) {
    if (request.size() > largestRequest) {
        throw std::logic_error("A request is too large to be unpacked again.");
    }
    static const LZ4_stream_t primed = primedStream();
    LZ4_stream_t stream = primed;
    const int size = static_cast<int>(request.size());
    const int room = LZ4_compressBound(size);
    std::string packed(room, '\0');
    packed.resize(LZ4_compress_fast_continue(&stream, request.data(), packed.data(), size, room, 1));
    return packed;
}

std::string unpackRequest(std::string_view packed) {
    thread_local std::vector<char> room(largestRequest);
    const int size = LZ4_decompress_safe_usingDict(packed.data(), room.data(), static_cast<int>(packed.size()),
                                                   largestRequest, requestWords.data(), requestWords.size());
    return size > 0 ? std::string(room.data(), size) : std::string();
}

} // namespace counterfoil::store
