#pragma once

#include "core/model/kinds.h"
#include "core/rules/engine/source.h"

namespace counterfoil::rules {

/// Reads a kind's own members from a request.
using Parser = std::shared_ptr<const Rule>(Source&);

/// Who can reverse a voucher, and what that takes besides undoing its lines and moves.
enum class Undo { Never, ByMerchant, ByStaff, ReopensPayout, ReopensException, ReopensRefund };
/// Where a merchant's statement counts its money.
enum class Heading { Payments, Refunds, Payouts, Other };
/// What a provider's bill is held against. A `Refund` has been accepted, whatever has become of it since.
enum class OnBill { Payment, ConfirmedRefund, Refund, Chargeback, ChargebackWon };
/// Whether daily volume counts its amount.
enum class Turnover { Counted, NotMovedYet, CountedBefore };
/// How a request for it names money.
enum class Sums { InBooksCurrency, WithCurrency, WithCurrencyAndLines };

struct Kind {
    std::string_view name;
    /// Null for a kind that only a provider's event makes.
    Parser* parse = nullptr;
    /// Origin::Platform keeps the kind from merchants.
    Origin openTo = Origin::Platform;
    Sums sums = Sums::InBooksCurrency;
    /// A merchant may ask for it even when staff have frozen the merchant or the account.
    bool despiteFreeze = false;
    /// With two lines, it can be refunded among the merchant's accounts.
    bool refundable = false;
    Undo undo = Undo::Never;
    Heading heading = Heading::Other;
    Turnover turnover = Turnover::Counted;
    std::optional<OnBill> onBill;
};

// Each is defined in its kind's file.
Parser parseTransfer, parseDeduct, parseRestock, parseReversal, parseVoid, parseSetting, parseOpening, parseOrder,
    parseClose, parseRefund, parseHold, parseCapture, parseRelease, parseExpiry, parsePayout, parsePayoutPaid,
    parsePayoutFailed, parsePayoutReturned, parseResolution, parseSettlement, parsePeriodClose, parseChannelFees,
    parseManual, parseCorrection, parseAdjustment, parseRestore, parseConfirm, parseShare, parseShareReturned,
    parseShareRestored, parseProceedsFreed, parseInsidePayment;

// clang-format off
/// Every kind of voucher that a book can hold.
inline constexpr auto allKinds = std::to_array<Kind>({
    {.name = kinds::transfer, .parse = parseTransfer, .openTo = Origin::Merchant, .sums = Sums::WithCurrencyAndLines,
     .refundable = true, .undo = Undo::ByMerchant},
    {.name = "deduct", .parse = parseDeduct, .openTo = Origin::Merchant, .undo = Undo::ByMerchant},
    {.name = kinds::restock, .parse = parseRestock, .openTo = Origin::Merchant, .undo = Undo::ByMerchant},
    {.name = kinds::reversal, .parse = parseReversal, .openTo = Origin::Merchant},
    {.name = kinds::order, .parse = parseOrder, .openTo = Origin::Merchant, .sums = Sums::WithCurrency,
     .turnover = Turnover::NotMovedYet},
    {.name = kinds::close, .parse = parseClose, .openTo = Origin::Merchant, .despiteFreeze = true,
     .turnover = Turnover::NotMovedYet},
    {.name = kinds::confirm, .parse = parseConfirm, .openTo = Origin::Merchant, .turnover = Turnover::NotMovedYet},
    {.name = kinds::refund, .parse = parseRefund, .openTo = Origin::Merchant, .heading = Heading::Refunds,
     .onBill = OnBill::Refund},
    {.name = kinds::hold, .parse = parseHold, .openTo = Origin::Merchant, .sums = Sums::WithCurrencyAndLines,
     .turnover = Turnover::NotMovedYet},
    {.name = "capture", .parse = parseCapture, .openTo = Origin::Merchant, .refundable = true},
    {.name = "release", .parse = parseRelease, .openTo = Origin::Merchant, .despiteFreeze = true,
     .turnover = Turnover::NotMovedYet},
    {.name = kinds::payout, .parse = parsePayout, .openTo = Origin::Merchant, .heading = Heading::Payouts},

    // The platform's and its staff's.
    {.name = kinds::voided, .parse = parseVoid},
    {.name = kinds::expiry, .parse = parseExpiry, .turnover = Turnover::NotMovedYet},
    {.name = kinds::setting, .parse = parseSetting},
    {.name = kinds::restore, .parse = parseRestore},
    {.name = kinds::periodClose, .parse = parsePeriodClose},
    {.name = kinds::opening, .parse = parseOpening, .sums = Sums::WithCurrency, .undo = Undo::ByStaff},
    {.name = kinds::manual, .parse = parseManual, .sums = Sums::WithCurrencyAndLines, .undo = Undo::ByStaff},
    {.name = kinds::adjustment, .parse = parseAdjustment, .undo = Undo::ByStaff},
    {.name = kinds::correction, .parse = parseCorrection},
    {.name = kinds::channelFees, .parse = parseChannelFees, .undo = Undo::ByStaff},
    {.name = kinds::settlement, .parse = parseSettlement, .undo = Undo::ByStaff, .turnover = Turnover::CountedBefore},
    {.name = kinds::resolution, .parse = parseResolution, .undo = Undo::ReopensException,
     .turnover = Turnover::CountedBefore},
    {.name = kinds::payoutPaid, .parse = parsePayoutPaid, .undo = Undo::ReopensPayout,
     .turnover = Turnover::CountedBefore},
    {.name = kinds::payoutFailed, .parse = parsePayoutFailed, .undo = Undo::ReopensPayout, .heading = Heading::Payouts,
     .turnover = Turnover::CountedBefore},
    {.name = kinds::payoutReturned, .parse = parsePayoutReturned, .undo = Undo::ReopensPayout,
     .heading = Heading::Payouts, .turnover = Turnover::CountedBefore},

    // What follows from an order for those who have a part in it.
    {.name = kinds::share, .parse = parseShare, .heading = Heading::Payments, .turnover = Turnover::CountedBefore},
    {.name = kinds::shareReturned, .parse = parseShareReturned, .heading = Heading::Refunds,
     .turnover = Turnover::CountedBefore},
    {.name = kinds::shareRestored, .parse = parseShareRestored, .heading = Heading::Refunds,
     .turnover = Turnover::CountedBefore},
    {.name = kinds::proceedsFreed, .parse = parseProceedsFreed, .turnover = Turnover::CountedBefore},

    // Providers' events. A payment is requested only when its money is in the book already.
    {.name = kinds::payment, .parse = parseInsidePayment, .heading = Heading::Payments, .onBill = OnBill::Payment},
    {.name = kinds::paymentFailed, .turnover = Turnover::NotMovedYet},
    {.name = kinds::refundSucceeded, .undo = Undo::ReopensRefund, .heading = Heading::Refunds,
     .turnover = Turnover::CountedBefore, .onBill = OnBill::ConfirmedRefund},
    {.name = kinds::refundFailed, .undo = Undo::ReopensRefund, .heading = Heading::Refunds,
     .turnover = Turnover::CountedBefore},
    {.name = kinds::refundDiverted, .turnover = Turnover::CountedBefore, .onBill = OnBill::ConfirmedRefund},
    {.name = kinds::refundOutside, .heading = Heading::Refunds, .onBill = OnBill::ConfirmedRefund},
    {.name = kinds::chargebackOpened, .heading = Heading::Refunds, .onBill = OnBill::Chargeback},
    {.name = kinds::chargebackWon, .heading = Heading::Refunds, .turnover = Turnover::CountedBefore,
     .onBill = OnBill::ChargebackWon},
    {.name = kinds::notice, .turnover = Turnover::NotMovedYet},
});
// clang-format on

/// A name that is not in the table has the default traits.
const Kind& traitsOf(std::string_view kind);

/// The kind that a request names. Throws the Failure `invalid_request`, listing the kinds that the origin may use.
const Kind& findKind(const input::Field& name, Origin origin);

/// Sorted.
std::vector<std::string_view> kindNames();
/// Those whose amounts daily volume leaves out.
std::vector<std::string_view> kindsWithoutTurnover();

} // namespace counterfoil::rules
