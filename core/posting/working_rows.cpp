#include "core/posting/working_rows.h"

#include "core/store/ledger/accounts.h"
#include "core/store/ledger/holdings.h"
#include "core/store/ledger/items.h"
#include "core/store/ledger/merchants.h"
#include "core/store/ledger/vouchers.h"
#include "core/store/payments/order_terms.h"
#include "core/store/payments/tracked.h"
#include "core/store/payments/webhooks.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace counterfoil::posting {
namespace {

constexpr int pastsReadSingly = 4;
/// A voucher's size is known only once it has been read.
constexpr std::size_t vouchersReadAtOnce = 100;
constexpr qsizetype mostBytesReadAhead = 16 * 1024 * 1024;

qsizetype bytesHeldBy(const Voucher& voucher) {
    constexpr qsizetype upkeep = 600;
    return upkeep + std::ssize(voucher.request) + std::ssize(voucher.evidence) + std::ssize(voucher.posting) +
           std::ssize(voucher.memo);
}

/// Reads the keys that the cache lacks; `keep` stores each row found, over the empty value that marks the others.
/// Returns the keys that it looked for.
template <class Cache, class Keys, class Find, class Keep>
auto readMissing(Cache& cache, const Keys& wanted, Find find, Keep keep) {
    using Key = typename Cache::key_type;
    std::vector<Key> keys;
    std::ranges::copy_if(wanted, std::back_inserter(keys), [&](const Key& key) { return !cache.contains(key); });
    if (keys.empty()) {
        return keys;
    }
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    // Read first: a failed read must not leave rows marked as absent.
    auto rows = find(keys);
    for (const Key& key : keys) {
        cache.try_emplace(key);
    }
    for (auto& row : rows) {
        keep(std::move(row));
    }
    return keys;
}

template <class Cache, class Key, class Read>
auto& cached(Cache& cache, const Key& key, Read read) {
    if (const auto found = cache.find(key); found != cache.end()) {
        return found->second;
    }
    read();
    return cache.at(key);
}

} // namespace

WorkingRows::WorkingRows(Wire& wire, CacheSizes sizes)
    : wire_(wire), sizes_(sizes), repeated_(static_cast<qsizetype>(sizes.voucherBytes)) {}

bool WorkingRows::wantsClearing() const {
    return distrusted_ || accounts_.size() > sizes_.accounts || items_.size() > sizes_.items;
}

void WorkingRows::beginGroup(const Head& from, Date today, const std::vector<Posted>& posted) {
    if (from.version != known_.version || wantsClearing()) {
        merchants_.clear();
        liveKeys_.clear();
        merchantIds_.clear();
        channels_.clear();
        webhooks_.clear();
        disabledChannels_.reset();
        repeated_.clear();
        forgetFigures();
    }
    past_.beginGroup(today);
    open_ = {.from = from, .posted = &posted};
    known_ = from;
    distrusted_ = false;
}

void WorkingRows::forgetFigures() {
    noPaymentAwaitsOrder_ = false;
    accounts_ = {};
    onceAbsent_ = {};
    items_ = {};
    past_.clear();
}

void WorkingRows::sealGroup(const Head& written) {
    known_ = written;
    sealed_.push_back(std::exchange(open_, {}));
}

void WorkingRows::undoGroups() {
    undoTo(0);
    for (; !sealed_.empty(); sealed_.pop_back()) {
        open_ = std::move(sealed_.back());
        undoTo(0);
        known_ = open_.from;
    }
    // A group of the day before left nothing in its undo log for days that have since become past.
    past_.clear();
}

void WorkingRows::undoTo(std::size_t mark) {
    for (; open_.undo.size() > mark; open_.undo.pop_back()) {
        open_.undo.back()();
    }
}

template <class Value>
void WorkingRows::change(Value& slot, Value value) {
    // The maps never move their values, and drop none while a group is open or sealed.
    open_.undo.emplace_back([&slot, old = std::exchange(slot, std::move(value))] { slot = old; });
}

void WorkingRows::readAhead(rules::Needs needs) {
    readNumbers(needs.numbers);
    for (const std::string& number : needs.numbers) {
        for (const auto& numbered : open_.storedNumbers.at(number)) {
            needs.originals.push_back(numbered->key);
        }
    }
    std::ranges::sort(needs.originals);
    needs.originals.erase(std::unique(needs.originals.begin(), needs.originals.end()), needs.originals.end());
    readVouchers(needs.originals);
    Vouchers originals;
    std::vector<Seq> seqs;
    std::vector<std::pair<const Voucher*, MerchantCode>> receivers;
    for (const VoucherKey& key : needs.originals) {
        if (const auto original = knownVoucher(key)) {
            originals.push_back(original);
            seqs.push_back(original->seq);
            const Posting posting = decodePosting(original->posting);
            for (const Line& line : posting.lines) {
                needs.accounts.push_back(line.key(key.merchant));
            }
            for (const Split& split : posting.details.splits) {
                receivers.emplace_back(original.get(), split.whose);
            }
            for (const StockMove& move : posting.moves) {
                needs.items.push_back({key.merchant, move.sku});
            }
        }
    }
    readStandings(seqs);
    std::vector<VoucherKey> enders;
    for (const auto& original : originals) {
        if (const auto& endedBy = open_.standings.at(original->seq).endedBy) {
            enders.push_back({original->key.merchant, *endedBy});
        }
    }
    readWithStandings(enders);
    std::vector<VoucherKey> shares;
    for (const auto& [order, receiver] : receivers) {
        const MerchantId id = merchantId(receiver).value();
        needs.accounts.push_back(balanceAccountOf(id));
        if (open_.standings.at(order->seq).isPaid()) {
            shares.push_back({id, shareNumberOf(order->merchantCode, order->key.name)});
        }
    }
    readWithStandings(shares);
    readAccounts(needs.accounts);
    readItems(needs.items);
    open_.needs = std::move(needs);
}

void WorkingRows::readVouchers(const std::vector<VoucherKey>& keys) {
    for (std::size_t at = 0; at < keys.size() && open_.voucherBytesRead < mostBytesReadAhead;
         at += vouchersReadAtOnce) {
        fetchVouchers(std::span(keys).subspan(at, std::min(vouchersReadAtOnce, keys.size() - at)));
    }
}

// These rows can be read while groups are under way: any that those change is in memory already.
void WorkingRows::fetchVouchers(std::span<const VoucherKey> keys) {
    for (const VoucherKey& key : keys) {
        if (auto voucher = sealedVoucher(key)) {
            open_.vouchers.try_emplace(key, std::move(voucher));
        } else if (const auto* kept = repeated_.object(key)) {
            open_.vouchers.try_emplace(key, *kept);
        }
    }
    readMissing(
        open_.vouchers, keys, [&](const auto& missing) { return store::findVouchers(wire_.beside(), missing); },
        [&](Voucher&& row) {
            const auto voucher = std::make_shared<const Voucher>(std::move(row));
            open_.vouchers[voucher->key] = voucher;
            open_.voucherBytesRead += bytesHeldBy(*voucher);
            repeated_.insert(voucher->key, new auto(voucher), bytesHeldBy(*voucher));
        });
}

void WorkingRows::readAccounts(const std::vector<AccountKey>& keys) {
    const auto read = readMissing(
        accounts_, keys, [&](const auto& missing) { return store::findAccounts(wire_.beside(), missing); },
        [&](const Account& row) { accounts_[row.key] = row; });
    std::ranges::copy_if(read, std::back_inserter(onceAbsent_), [&](const auto& key) { return !accounts_.at(key); });
}

void WorkingRows::readItems(const std::vector<ItemKey>& keys) {
    readMissing(
        items_, keys, [&](const auto& missing) { return store::findItems(wire_.beside(), missing); },
        [&](const Item& row) { items_[row.key] = row; });
}

void WorkingRows::readStandings(const std::vector<Seq>& vouchers) {
    for (const auto& layer : sealed_ | std::views::reverse) {
        for (const Seq voucher : vouchers) {
            if (const auto found = layer.standings.find(voucher); found != layer.standings.end()) {
                open_.standings.insert(*found);
            }
        }
    }
    readMissing(
        open_.standings, vouchers, [&](const auto& missing) { return store::findStandings(wire_.beside(), missing); },
        [&](const Standing& row) { open_.standings[row.voucher] = row; });
}

void WorkingRows::readWithStandings(const std::vector<VoucherKey>& keys) {
    readVouchers(keys);
    std::vector<Seq> seqs;
    for (const VoucherKey& key : keys) {
        if (const auto found = knownVoucher(key)) {
            seqs.push_back(found->seq);
        }
    }
    readStandings(seqs);
}

void WorkingRows::readNumbers(const std::vector<std::string>& numbers) {
    const auto keep = [&](const std::string& number, const std::shared_ptr<const Voucher>& voucher) {
        Vouchers& stored = open_.storedNumbers[number];
        // The database may already show a sealed group.
        if (stored.empty() || stored.back()->seq < voucher->seq) {
            stored.push_back(voucher);
            open_.vouchers[voucher->key] = voucher;
        }
    };
    const auto read = readMissing(
        open_.storedNumbers, numbers, [&](const auto& missing) { return store::findNumbered(wire_.beside(), missing); },
        [&](store::Numbered&& row) { keep(row.number, std::make_shared<const Voucher>(std::move(row.voucher))); });
    for (const Layer& layer : sealed_) {
        for (const std::string& number : read) {
            if (const auto added = layer.addedNumbers.find(number); added != layer.addedNumbers.end()) {
                for (const auto& voucher : added->second) {
                    keep(number, voucher);
                }
            }
        }
    }
}

std::vector<std::shared_ptr<const Voucher>> WorkingRows::withNumber(const std::string& number) {
    auto vouchers = cached(open_.storedNumbers, number, [&] { readNumbers({number}); });
    std::ranges::copy(open_.addedNumbers[number], std::back_inserter(vouchers));
    return vouchers;
}

Holding WorkingRows::holding(MerchantId merchant, Currency currency) {
    const std::pair key(merchant, currency);
    const auto read = [&] { open_.storedHoldings.emplace(key, store::holdingOf(wire_.settled(), merchant, currency)); };
    return cached(open_.storedHoldings, key, read) + open_.addedHoldings[key];
}

const DayLevels& WorkingRows::pastOf(const Reading& reading, Date from) {
    if (past_.find(reading.gauge, from) == nullptr) {
        // A few backdated vouchers read what they need. A group that is full of them reads for all at once.
        std::vector<Reading> readings =
            ++open_.pastsRead > pastsReadSingly ? unknownPasts(from) : std::vector<Reading>();
        readings.push_back(reading);
        past_.read(wire_.settled(), std::move(readings), from, *open_.posted);
    }
    return *past_.find(reading.gauge, from);
}

std::vector<Reading> WorkingRows::unknownPasts(Date from) const {
    std::vector<Reading> readings;
    for (const AccountKey& key : open_.needs.accounts) {
        if (const auto& account = accounts_.at(key); account && account->overdraft != unlimitedOverdraft) {
            readings.push_back(readingOf(*account));
        }
    }
    for (const ItemKey& key : open_.needs.items) {
        if (const auto& item = items_.at(key)) {
            readings.push_back(readingOf(*item));
        }
    }
    std::erase_if(readings, [&](const Reading& reading) { return past_.find(reading.gauge, from) != nullptr; });
    return readings;
}

const Merchant& WorkingRows::merchant(MerchantId id) {
    return cached(merchants_, id, [&] { merchants_.emplace(id, store::findMerchant(wire_.settled(), id).value()); });
}

std::optional<MerchantId> WorkingRows::merchantId(const MerchantCode& code) {
    if (const auto known = merchantIds_.find(code); known != merchantIds_.end()) {
        return known->second;
    }
    // A code that is nobody's is not remembered, since a request can make up any number of them.
    const std::optional<Merchant> found = store::findMerchant(wire_.settled(), code);
    if (!found) {
        return std::nullopt;
    }
    merchants_.emplace(found->id, *found);
    return merchantIds_[code] = found->id;
}

bool WorkingRows::channelIsDisabled(const ChannelName& channel) {
    if (!disabledChannels_) {
        disabledChannels_ = store::disabledChannels(wire_.settled());
    }
    return disabledChannels_->contains(channel);
}

const store::StoredChannel& WorkingRows::storedChannel(const ChannelName& channel) {
    return cached(channels_, channel,
                  [&] { channels_.emplace(channel, store::requireChannel(wire_.settled(), channel)); });
}

const std::string& WorkingRows::channelType(const ChannelName& channel) {
    return storedChannel(channel).settings.type;
}

const std::string& WorkingRows::channelSeal(const ChannelName& channel) {
    return storedChannel(channel).sealedSecrets;
}

bool WorkingRows::hasWebhook(MerchantId merchant) {
    if (distrusted_) {
        // This very group may have set or removed it.
        webhooks_.erase(merchant);
    }
    return cached(webhooks_, merchant,
                  [&] { webhooks_.emplace(merchant, store::hasWebhook(wire_.beside(), merchant)); });
}

bool WorkingRows::paymentsMayAwaitOrders() {
    if (!noPaymentAwaitsOrder_ && !open_.paymentsAwaitOrders) {
        open_.paymentsAwaitOrders = store::paymentsAwaitOrders(wire_.settled());
        noPaymentAwaitsOrder_ = !open_.paymentsAwaitOrders;
    }
    return open_.paymentsAwaitOrders;
}

bool WorkingRows::keyIsLive(KeyId id) {
    return cached(liveKeys_, id, [&] { liveKeys_.emplace(id, store::keyIsLive(wire_.settled(), id)); });
}

const Account* WorkingRows::account(const AccountKey& key) {
    const std::optional<Account>& found = cached(accounts_, key, [&] { readAccounts({key}); });
    return found ? &*found : nullptr;
}

const Item* WorkingRows::item(const ItemKey& key) {
    const std::optional<Item>& found = cached(items_, key, [&] { readItems({key}); });
    return found ? &*found : nullptr;
}

std::shared_ptr<const Voucher> WorkingRows::voucher(const VoucherKey& key) {
    const auto& found = cached(open_.vouchers, key, [&] { fetchVouchers({&key, 1}); });
    if (found) {
        open_.bytesLookedUp[key.merchant] += found->request.size() + found->posting.size();
    }
    return found;
}

std::size_t WorkingRows::bytesLookedUp(MerchantId merchant) const {
    const auto found = open_.bytesLookedUp.find(merchant);
    return found != open_.bytesLookedUp.end() ? found->second : 0;
}

std::shared_ptr<const Voucher> WorkingRows::knownVoucher(const VoucherKey& key) const {
    const auto found = open_.vouchers.find(key);
    return found != open_.vouchers.end() ? found->second : sealedVoucher(key);
}

std::shared_ptr<const Voucher> WorkingRows::sealedVoucher(const VoucherKey& key) const {
    for (const Layer& layer : sealed_) {
        if (const auto found = layer.vouchers.find(key); found != layer.vouchers.end() && found->second) {
            return found->second;
        }
    }
    return nullptr;
}

Standing WorkingRows::standing(Seq voucher) {
    Standing standing = cached(open_.standings, voucher, [&] { readStandings({voucher}); });
    standing.voucher = voucher;
    return standing;
}

void WorkingRows::apply(const Posted& posted) {
    const MerchantId owner = posted.voucher->key.merchant;
    if (const auto [slot, unread] = open_.vouchers.try_emplace(posted.voucher->key, posted.voucher); unread) {
        // Left behind empty, the slot would claim that the database has no such voucher.
        open_.undo.emplace_back([this, voucher = posted.voucher] { open_.vouchers.erase(voucher->key); });
    } else {
        change(slot->second, posted.voucher);
    }
    Holding gain;
    const auto follow = [&](const Line& line, Money Account::* figure) {
        Account& account = *accounts_.at(line.key(owner));
        gain = gain - holdingIn(account);
        change(account.*figure, line.after);
        gain = gain + holdingIn(account);
    };
    for (const Line& line : posted.posting.lines) {
        follow(line, &Account::balance);
    }
    for (const Line& hold : posted.posting.holds) {
        follow(hold, &Account::held);
    }
    for (const StockMove& move : posted.posting.moves) {
        change(items_.at({owner, move.sku})->stock, move.after);
    }
    for (const Standing& standing : posted.posting.standings) {
        change(open_.standings[standing.voucher], standing);
        if (standing.state == SuspenseState::InSuspense && owner == platform) {
            open_.paymentsAwaitOrders = true;
            noPaymentAwaitsOrder_ = false;
        }
    }
    for (const std::string& number : posted.posting.numbers) {
        auto& vouchers = open_.addedNumbers[number];
        vouchers.push_back(posted.voucher);
        open_.undo.emplace_back([&vouchers] { vouchers.pop_back(); });
    }
    if (gain != Holding()) {
        Holding& added = open_.addedHoldings[{owner, posted.voucher->currency}];
        change(added, added + gain);
    }
    if (const Date date = posted.voucher->date; date < past_.today()) {
        auto changes = gaugeChangesOf(posted);
        past_.add(date, changes, 1);
        // Days that are read later include this voucher too, so it is taken out of whatever is known by then.
        open_.undo.emplace_back([this, date, changes = std::move(changes)] { past_.add(date, changes, -1); });
    }
}

void WorkingRows::put(const Account& account) {
    past_.addNew(readingOf(account).gauge);
    change(accounts_.at(account.key), std::optional(account));
}

void WorkingRows::put(const Item& item) {
    if (!items_.at(item.key)) {
        past_.addNew(readingOf(item).gauge);
    }
    change(items_.at(item.key), std::optional(item));
}

} // namespace counterfoil::posting
