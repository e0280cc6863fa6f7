#pragma once

#include "core/model/account.h"
#include "core/model/day_levels.h"
#include "core/model/holding.h"
#include "core/model/merchant.h"
#include "core/model/posting.h"
#include "core/model/provider.h"
#include "core/model/voucher.h"

#include <memory>

namespace counterfoil::rules {

/// The book as it stands after the requests decided so far. Pointers are null for what does not exist.
class Rows {
public:
    virtual ~Rows() = default;

    virtual const Merchant& merchant(MerchantId id) = 0;
    virtual std::optional<MerchantId> merchantId(const MerchantCode& code) = 0;
    virtual const Account* account(const AccountKey& key) = 0;
    virtual const Item* item(const ItemKey& key) = 0;
    virtual std::shared_ptr<const Voucher> voucher(const VoucherKey& key) = 0;
    virtual Standing standing(Seq voucher) = 0;
    /// The vouchers of any merchant that have this among Posting::numbers, oldest first.
    virtual std::vector<std::shared_ptr<const Voucher>> withNumber(const std::string& number) = 0;
    /// ChannelSettings::type of a channel that exists.
    virtual const std::string& channelType(const ChannelName& channel) = 0;
    virtual bool channelIsDisabled(const ChannelName& channel) = 0;
    /// False only if no payment for an unknown order waits in suspense. Usually known without a read.
    virtual bool paymentsMayAwaitOrders() = 0;
    virtual Holding holding(MerchantId merchant, Currency currency) = 0;
    /// Where a gauge stood on the days from this one to yesterday. It is good until the next call.
    virtual const DayLevels& pastOf(const Reading& reading, Date from) = 0;
};

/// Rows to read ahead, in a few statements for a whole group. A row that was left out is still found, only slower.
struct Needs {
    std::vector<AccountKey> accounts;
    std::vector<ItemKey> items;
    /// Each is read with its standing, and the accounts and items that it touched.
    std::vector<VoucherKey> originals;
    /// The vouchers with these numbers are read as originals are.
    std::vector<std::string> numbers;
};

struct Context {
    Rows& rows;
    const BookInfo& book;
    const Head& head;
    /// The voucher being decided, and the seq that it will get.
    const VoucherKey& key;
    Seq seq;
    Instant now;
    Date today;
};

/// Money into (positive) or out of (negative) one account.
struct Leg {
    AccountKey account;
    Money amount;
    /// Only a fee, or money that a provider has taken, may take an account past its limit.
    bool pastLimit = false;
};

struct StockChange {
    Sku sku;
    Quantity onHand = 0;
    Quantity reserved = 0;
    std::optional<std::int64_t> ifVersion;
};

/// Money that leaves the platform for a merchant, or is taken back from it. Funds has the cap for each way.
struct CashOut {
    enum class Way { Refund, Payout, Recall };

    Money amount;
    Way way = Way::Refund;
    /// By the same voucher.
    Freed freed;
};

/// A voucher of the platform's that is posted with another or not at all.
struct FollowOn {
    OrderNo orderNo;
    std::string_view kind;
    json::object members;
    /// Whose it is, if not the same merchant's. It then has the other's date.
    std::optional<MerchantId> merchant;
    /// What its own refusal is put as to whoever asked for the other.
    std::optional<Problem> refusal;
};

/// What a request asks to happen. Whether accounts, stock and limits allow it is judged afterwards, the same way for
/// every kind.
struct Effects {
    /// The book's if empty.
    std::optional<Currency> currency;
    /// The sum of the debits if empty.
    std::optional<Money> amount;
    /// The request's date, or today, if empty.
    std::optional<Date> date;
    /// An earlier date is refused.
    std::optional<Date> notBefore;
    std::vector<Leg> legs;
    /// Positive to hold money, negative to free it.
    std::vector<Leg> holds;
    std::vector<StockChange> stock;
    /// As they should be afterwards, still with the revision that was read.
    std::vector<Standing> standings;
    std::shared_ptr<const Voucher> original;
    std::vector<std::string> numbers;
    Details details;
    /// Legs that a later voucher will post: they must name accounts in the currency, and balance, already now.
    std::vector<Leg> promised;
    CashOut cashOut;
    std::vector<OutboxChange> outbox;
    std::vector<FollowOn> followOns;
};

/// A parsed request of one kind. It does no I/O and changes nothing, so it can be decided again on a retry.
class Rule {
public:
    virtual ~Rule() = default;

    virtual void needs(MerchantId merchant, Needs& needs) const = 0;
    /// Throws a Failure to refuse.
    virtual Effects decide(const Context& context) const = 0;
    /// The money that the request names, if it names any; shown beside an attempt.
    virtual std::optional<std::pair<Money, Currency>> faceValue() const { return std::nullopt; }
};

} // namespace counterfoil::rules
