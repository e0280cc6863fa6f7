#pragma once

#include "core/audit/replay.h"
#include "core/store/ledger/positions.h"

namespace counterfoil::audit {

inline constexpr int packFormat = 1;
inline constexpr std::int64_t maxPackFiles = 100'000;
inline constexpr const char* manifestName = "manifest.json";
inline constexpr const char* signatureName = "manifest.sig";
inline constexpr const char* vouchersName = "vouchers.jsonl";
inline constexpr const char* openingName = "opening.jsonl";
inline constexpr const char* closingName = "closing.jsonl";

// The readers take a value only as it is written, and throw some std::exception for any other spelling.

/// Exactly so many bytes, in lower case.
std::string unpackHex(std::string_view hex, std::size_t bytes);

json::object packed(const Voucher& voucher);
/// Leaves the merchant's id for the caller to fill in.
Voucher unpackVoucher(const json::value& line);

/// Only the parts of a posting that a pack is checked by: lines, holds and moves.
Posting unpackFigures(std::string_view posting);

json::object packed(const Checkpoint& checkpoint);
Checkpoint unpackCheckpoint(const json::value& value);

json::object packed(const BookInfo& book);
BookInfo unpackBook(const json::value& value);

json::object packed(const store::AccountPosition& account);
store::AccountPosition unpackAccount(const json::value& line);

json::object packed(const store::ItemPosition& item);
store::ItemPosition unpackItem(const json::value& line);

/// What the vouchers dated after a pack's last day did to each account. A closing balance less this is the one that
/// the trial balance shows for that day.
class LaterChanges {
public:
    explicit LaterChanges(std::optional<Date> to) : to_(to) {}

    bool concerns(const Voucher& voucher) const { return to_ && voucher.date > *to_; }
    void add(const Posting& posting);
    /// As digits, since backdating can take it past what a JSON number holds exactly.
    std::string datedBalance(const store::AccountPosition& account) const;

private:
    std::optional<Date> to_;
    std::unordered_map<AccountId, WideSum> changes_;
};

} // namespace counterfoil::audit
