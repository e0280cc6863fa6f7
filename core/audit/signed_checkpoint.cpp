#include "core/audit/signed_checkpoint.h"

#include "core/audit/pack.h"
#include "core/audit/pack_format.h"
#include "core/crypto/ed25519.h"
#include "core/input/strict_json.h"
#include "core/values/message.h"
#include "core/values/problem.h"

namespace counterfoil::audit {

SignedCheckpoint SignedCheckpoint::ofHead(const store::Snapshot& snapshot, std::string_view signingSeed) {
    SignedCheckpoint checkpoint{snapshot.book.id,
                                {snapshot.head.lastSeq, snapshot.head.lastHash},
                                formatInstant(std::max(now(), snapshot.head.lastTime))};
    checkpoint.signature = crypto::ed25519Sign(signingSeed, checkpoint.signedBytes());
    return checkpoint;
}

SignedCheckpoint SignedCheckpoint::parse(std::string_view text) {
    constexpr std::size_t signatureBytes = 64;
    try {
        const json::value value = input::parseStrict(text);
        return {stringOf(value.at("book")), unpackCheckpoint(value), stringOf(value.at("at")),
                unpackHex(value.at("signature").as_string(), signatureBytes)};
    } catch (const std::exception&) {
        throw Failure(Code::InvalidRequest,
                      Message::of("A signed checkpoint is the JSON that GET /v1/checkpoint gave, unchanged."));
    }
}

json::object SignedCheckpoint::toJson() const {
    return {
        {"book", book}, {"seq", end.seq.value}, {"hash", toHex(end.hash)}, {"at", at}, {"signature", toHex(signature)}};
}

void SignedCheckpoint::requireOf(std::string_view bookId, std::string_view publicKey) const {
    if (book != bookId) {
        throw Failure(Code::WrongState, Message::of("The checkpoint at seq %1 is of another book.", end.seq.value));
    }
    if (!crypto::ed25519Verify(publicKey, signedBytes(), signature)) {
        throw Failure(Code::WrongState,
                      Message::of("The checkpoint at seq %1 does not match its signature: it was changed, or not "
                                  "signed by the key %2.",
                                  end.seq.value, fingerprintOf(publicKey)));
    }
}

/// A pack's manifest is JSON, which these bytes never are. So neither signature can pass for the other.
std::string SignedCheckpoint::signedBytes() const {
    return "counterfoil checkpoint 1\n" + book + '\n' + std::to_string(end.seq.value) + '\n' + toHex(end.hash) + '\n' +
           at + '\n';
}

} // namespace counterfoil::audit
