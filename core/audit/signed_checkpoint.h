#pragma once

#include "core/audit/replay.h"
#include "core/store/ledger/head.h"

namespace counterfoil::audit {

/// The operator's word, under the packs' key, that the book ended here at that time. docs/formats.md gives the bytes.
struct SignedCheckpoint {
    static constexpr std::size_t mostBytes = 4096;

    std::string book;
    Checkpoint end;
    std::string at;
    std::string signature;

    static SignedCheckpoint ofHead(const store::Snapshot& snapshot, std::string_view signingSeed);
    /// Reads what toJson wrote. Throws the Failure `invalid_request`.
    static SignedCheckpoint parse(std::string_view text);
    json::object toJson() const;

    /// Throws a Failure unless it is of that book, and was signed with that key.
    void requireOf(std::string_view bookId, std::string_view publicKey) const;

private:
    std::string signedBytes() const;
};

} // namespace counterfoil::audit
