#pragma once

#include "core/audit/signed_checkpoint.h"
#include "core/audit/verify_book.h"

#include <filesystem>

// An audit pack: a signed stretch of the book that can be checked without it. docs/formats.md describes the files.
namespace counterfoil::audit {

struct PackDates {
    std::optional<Date> from;
    std::optional<Date> to;
};

struct PackFacts {
    /// The voucher before the pack's first, and its last.
    Checkpoint start;
    Checkpoint end;
    std::string fingerprint;
    PackDates dates;

    /// Whether it leaves out the book's first vouchers, and so only states its opening figures.
    bool partial() const { return start.seq > Seq(0); }
    std::int64_t vouchers() const { return end.seq.value - start.seq.value; }
};

/// The chain cannot skip, so a pack runs from the first voucher dated `from` or later to the last dated `to` or
/// earlier, with all that was posted between them. If `to` ends a closed month, it runs on to the closing voucher.
PackFacts writePack(store::Snapshot& snapshot, const PackDates& dates, std::string_view signingSeed,
                    const std::filesystem::path& file, const Progress& progress);

/// Throws a Fault for the first bad voucher, or a Failure for whatever else is wrong.
PackFacts verifyPack(const std::filesystem::path& file, const std::optional<std::string>& fingerprint,
                     std::vector<Checkpoint> checkpoints, const Progress& progress,
                     const std::vector<SignedCheckpoint>& signedCheckpoints = {});

/// SHA-256 of an Ed25519 public key, in hex.
std::string fingerprintOf(std::string_view publicKey);
/// Throws a Failure unless the two are the same, whatever the letter case of the one that a person typed.
void requireFingerprint(const std::string& found, const std::string& typed);

} // namespace counterfoil::audit
