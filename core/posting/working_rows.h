#pragma once

#include "core/posting/cache_sizes.h"
#include "core/posting/past_days.h"
#include "core/posting/wire.h"
#include "core/rules/engine/rule.h"
#include "core/store/ledger/head.h"
#include "core/store/payments/channels.h"

#include <QCache>

#include <deque>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <unordered_map>

namespace counterfoil::posting {

/// The rows that the writer has read, with the effects of the open group and of those under way folded in. What it
/// lacks, it reads.
///
/// Merchants, keys, accounts, items and their past days are kept from one group to the next for as long as the head
/// shows that nobody else has written, or that others have only posted what catchUp can follow.
class WorkingRows : public rules::Rows {
public:
    WorkingRows(Wire& wire, CacheSizes sizes);

    /// Where the journal ended when the rows were last known to be current.
    Seq knownSeq() const { return known_.lastSeq; }
    /// Follows what other processes have posted since then. If they did more, the next group reads everything again.
    /// No group may be open or sealed.
    void catchUp(const store::LockedHead& locked);

    /// `posted` is where the group keeps the vouchers that it has applied.
    void beginGroup(const Head& from, Date today, const std::vector<Posted>& posted);
    /// The open group is on its way to the database.
    void sealGroup(const Head& written);
    /// The oldest sealed group has committed.
    void confirmGroup() { sealed_.pop_front(); }
    /// Takes back the open group and the sealed ones.
    void undoGroups();
    /// Whether the next group will drop rows, which it cannot while others are sealed.
    bool wantsClearing() const;
    /// Has the next group read everything again, after rows were changed by SQL of one's own.
    void distrust() { distrusted_ = true; }
    bool isDistrusted() const { return distrusted_; }

    /// A point to which undoTo returns; 0 is the start of the group.
    std::size_t mark() const { return open_.undo.size(); }
    void undoTo(std::size_t mark);

    /// Both stop reading vouchers once the group has read many bytes of them. The rest are read when asked for.
    void readAhead(rules::Needs needs);
    void readVouchers(const std::vector<VoucherKey>& keys);

    const Merchant& merchant(MerchantId id) override;
    std::optional<MerchantId> merchantId(const MerchantCode& code) override;
    const Account* account(const AccountKey& key) override;
    const Item* item(const ItemKey& key) override;
    std::shared_ptr<const Voucher> voucher(const VoucherKey& key) override;
    Standing standing(Seq voucher) override;
    std::vector<std::shared_ptr<const Voucher>> withNumber(const std::string& number) override;
    Holding holding(MerchantId merchant, Currency currency) override;
    const DayLevels& pastOf(const Reading& reading, Date from) override;
    const std::string& channelType(const ChannelName& channel) override;
    bool channelIsDisabled(const ChannelName& channel) override;
    bool paymentsMayAwaitOrders() override;
    bool keyIsLive(KeyId id);
    /// Any change to a channel seals its secrets anew.
    const std::string& channelSeal(const ChannelName& channel);
    bool hasWebhook(MerchantId merchant);
    /// As voucher(), but null where that would have to ask the database.
    std::shared_ptr<const Voucher> knownVoucher(const VoucherKey& key) const;
    /// The requests and postings of this merchant that voucher() has given out in the open group, each time anew.
    std::size_t bytesLookedUp(MerchantId merchant) const;

    void apply(const Posted& posted);
    /// The account is new; the item may be.
    void put(const Account& account);
    void put(const Item& item);
    /// By the open group.
    const Holdings& addedHoldings() const { return open_.addedHoldings; }

private:
    template <class Value>
    void change(Value& slot, Value value);

    void follow(const store::TailVoucher& voucher);
    /// Drops all that a voucher can change.
    void forgetFigures();
    void fetchVouchers(std::span<const VoucherKey> keys);
    void readAccounts(const std::vector<AccountKey>& keys);
    void readItems(const std::vector<ItemKey>& keys);
    void readStandings(const std::vector<Seq>& vouchers);
    void readWithStandings(const std::vector<VoucherKey>& keys);
    void readNumbers(const std::vector<std::string>& numbers);
    /// Those of the accounts and items that were read ahead, and whose past is not known that far back.
    std::vector<Reading> unknownPasts(Date from) const;
    std::shared_ptr<const Voucher> sealedVoucher(const VoucherKey& key) const;
    const store::StoredChannel& storedChannel(const ChannelName& channel);

    using Vouchers = std::vector<std::shared_ptr<const Voucher>>;

    /// What is kept for one group only.
    struct Layer {
        Head from{HeadVersion(-1)};
        const std::vector<Posted>* posted = nullptr;
        std::vector<std::function<void()>> undo;
        std::unordered_map<VoucherKey, std::shared_ptr<const Voucher>> vouchers;
        std::unordered_map<Seq, Standing> standings;
        // What the database has is kept apart from what the group adds, so that adding needs no read.
        std::unordered_map<std::string, Vouchers> storedNumbers;
        std::unordered_map<std::string, Vouchers> addedNumbers;
        bool paymentsAwaitOrders = false;
        Holdings storedHoldings;
        Holdings addedHoldings;
        rules::Needs needs;
        int pastsRead = 0;
        qsizetype voucherBytesRead = 0;
        std::map<MerchantId, std::size_t> bytesLookedUp;
    };

    Wire& wire_;
    CacheSizes sizes_;
    Head known_{HeadVersion(-1)};
    bool distrusted_ = false;
    /// Kept from one group to the next, so that an order needs no read to learn it.
    bool noPaymentAwaitsOrder_ = false;

    // An empty value records that there is no such row.
    std::unordered_map<MerchantId, Merchant> merchants_;
    std::unordered_map<MerchantCode, MerchantId> merchantIds_;
    std::unordered_map<KeyId, bool> liveKeys_;
    std::unordered_map<ChannelName, store::StoredChannel> channels_;
    std::unordered_map<MerchantId, bool> webhooks_;
    std::optional<std::set<ChannelName>> disabledChannels_;
    std::unordered_map<AccountKey, std::optional<Account>> accounts_;
    /// Those of them that were missing when they were read, and that another process may open.
    std::vector<AccountKey> onceAbsent_;
    std::unordered_map<ItemKey, std::optional<Item>> items_;
    /// Vouchers that were read lately, since one that was repeated once is likely to be repeated again.
    QCache<VoucherKey, std::shared_ptr<const Voucher>> repeated_;
    PastDays past_{sizes_.pastSteps};

    Layer open_;
    std::deque<Layer> sealed_;
};

} // namespace counterfoil::posting
