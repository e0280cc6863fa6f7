#pragma once

#include "core/model/provider.h"
#include "core/office/accounts.h"

namespace counterfoil::office {

// What staff do about payouts, exceptions, refunds and settlements. A Seq is the `seq` of a row in the report of that
// name. Each returns the voucher that it posted; a repeat posts nothing.

enum class Result { Succeeded, Failed };

/// The bank has paid a payout, or will not, and then the money goes back to `balance`. The merchant sees the memo.
Voucher endPayout(posting::Book& book, const Actor& actor, Seq payout, Result result, const std::string& memo);

/// Sends a payment in suspense back to its buyer.
Voucher refundException(posting::Book& book, const Actor& actor, Seq payment, const std::string& memo);
/// Gives a payment in suspense to a merchant's account or one of the platform's, with no fee.
Voucher creditException(posting::Book& book, const Actor& actor, Seq payment, const NamedAccount& account,
                        const std::string& memo);
/// Marks as dealt with an exception that has no money in suspense. The memo must say how.
Voucher dismissException(posting::Book& book, const Actor& actor, Seq voucher, const std::string& memo);

/// Books the end of a refund that staff learned of outside, under the number that the provider's word would have.
/// One that WeChat Pay or Alipay may still pay cannot be failed.
Voucher endRefund(posting::Book& book, const Actor& actor, Seq refund, Result result, const std::string& reason);
/// Tries a pending refund again now, under the same number.
void retryRefund(posting::Book& book, const Actor& actor, Seq refund);

/// A provider has paid into the bank. `reference`, such as the bank's, makes it count once. No more can be
/// settled than is unsettled.
Voucher settleChannel(posting::Book& book, const Actor& actor, const ChannelName& channel, Money amount,
                      const std::string& reference, std::optional<Date> date);

/// While it is paused no refund, webhook or question to a provider leaves by itself.
void pauseOutbox(posting::Book& book, const Actor& actor, bool paused);

/// Throws the Failure `not_found`.
Voucher requireVoucher(store::Connection& db, Seq seq);

} // namespace counterfoil::office
