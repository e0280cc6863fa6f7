#pragma once

#include "core/rules/engine/rule.h"

namespace counterfoil::rules {

inline constexpr std::size_t maxRequestBytes = 128 * 1024;
inline constexpr std::size_t maxMemoBytes = 4096;

/// Who wrote a request. The platform may use every kind, and order numbers with a `/`.
enum class Origin { Merchant, Platform };

/// A well-formed request for a voucher.
struct Request {
    VoucherKey key;
    std::string kind;
    std::optional<Date> date;
    std::string memo;
    std::string raw;
    /// Kept with the voucher, but no part of the content that a repeat is compared with.
    std::string evidence;
    std::shared_ptr<const Rule> rule;
    /// A merchant's request can only come from parseRequest.
    Origin origin = Origin::Platform;
    /// What `memo` is the English of, if the platform wrote it.
    Message wordedMemo;
};

/// Throws the Failure `invalid_request`, naming the member, or `too_large`.
Request parseRequest(MerchantId merchant, std::string raw, Origin origin = Origin::Merchant);

/// A request that the platform makes, in a merchant's name or its own.
Request platformRequest(const VoucherKey& key, std::string_view kind, const json::object& members = {});
/// The same with a memo in the platform's own words, as its last member.
Request platformRequest(const VoucherKey& key, std::string_view kind, json::object members, const Message& memo);

} // namespace counterfoil::rules
