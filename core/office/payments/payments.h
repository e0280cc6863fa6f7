#pragma once

#include "core/model/provider.h"
#include "core/model/shares.h"
#include "core/office/ledger/accounts.h"

namespace counterfoil::office {

// What staff do about exceptions, refunds and settlements. A Seq is the `seq` of a row in the report of that
// name. Each returns the voucher that it posted; a repeat posts nothing.

enum class Result { Succeeded, Failed };

/// Sends a payment in suspense back to its buyer.
Voucher refundException(const Deed& deed, Seq payment, const std::string& memo);
/// Gives a payment in suspense to a merchant's account or one of the platform's, with no fee.
Voucher creditException(const Deed& deed, Seq payment, const NamedAccount& account, const std::string& memo);
/// Marks as dealt with an exception that has no money in suspense. The memo must say how.
Voucher dismissException(const Deed& deed, Seq voucher, const std::string& memo);

struct StaffRefund {
    Seq order;
    Money amount;
    /// Such as a case's number. It makes the refund count once.
    std::string reference;
    std::string memo;
    /// Whose shares bear it; left out, all do in proportion.
    std::optional<std::vector<Split>> splits;
};

/// Refunds an order although its merchant or a receiver is frozen or has been paid out. Later receipts pay the debt.
Voucher refundOrder(const Deed& deed, const StaffRefund& refund);
/// Books the end of a refund that staff learned of outside, under the number that the provider's word would have.
/// One that WeChat Pay or Alipay may still pay cannot be failed.
Voucher endRefund(const Deed& deed, Seq refund, Result result, const std::string& reason);
/// Tries a pending refund again now, under the same number.
void retryRefund(const Deed& deed, Seq refund);

/// A provider has paid into the bank. `reference`, such as the bank's, makes it count once. No more can be
/// settled than is unsettled.
Voucher settleChannel(const Deed& deed, const ChannelName& channel, Money amount, const std::string& reference,
                      std::optional<Date> date);

/// While it is paused no refund, webhook or question to a provider leaves by itself.
void pauseOutbox(const Deed& deed, bool paused);

/// Throws the Failure `not_found`.
Voucher requireVoucher(store::Connection& db, Seq seq);

} // namespace counterfoil::office
