#pragma once

#include "core/rules/engine/request.h"

#include <map>

namespace counterfoil::fuzz {

inline const MerchantId shop(1);

/// A book in memory, so that requests which parse go on through the rules. Every account and item exists.
class SmallBook : public rules::Rows {
public:
    SmallBook();

    /// Throws the Failure that refuses it.
    Posted post(const rules::Request& request);
    const BookInfo& info() const { return info_; }
    const std::map<AccountKey, Account>& accounts() const { return accounts_; }
    const std::map<ItemKey, Item>& items() const { return items_; }

    const Merchant& merchant(MerchantId /*id*/) override { return merchant_; }
    std::optional<MerchantId> merchantId(const MerchantCode& /*code*/) override { return std::nullopt; }
    const Account* account(const AccountKey& key) override;
    const Item* item(const ItemKey& key) override;
    std::shared_ptr<const Voucher> voucher(const VoucherKey& key) override { return vouchers_[key]; }
    Standing standing(Seq voucher) override;
    std::vector<std::shared_ptr<const Voucher>> withNumber(const std::string& number) override {
        return numbered_[number];
    }
    const std::string& channelType(const ChannelName& /*channel*/) override { return channelType_; }
    bool channelIsDisabled(const ChannelName& /*channel*/) override { return false; }
    bool paymentsMayAwaitOrders() override { return true; }
    Holding holding(MerchantId /*merchant*/, Currency /*currency*/) override { return {maxExact}; }
    const DayLevels& pastOf(const Reading& reading, Date from) override {
        return past_.emplace(from, reading.level, DayChanges());
    }

private:
    BookInfo info_;
    Head head_;
    std::optional<DayLevels> past_;
    std::string channelType_ = "generic";
    Merchant merchant_{shop, MerchantCode("shop"), 60};
    std::map<AccountKey, Account> accounts_;
    std::map<ItemKey, Item> items_;
    std::map<VoucherKey, std::shared_ptr<const Voucher>> vouchers_;
    std::map<Seq, Standing> standings_;
    std::map<std::string, std::vector<std::shared_ptr<const Voucher>>> numbered_;
};

/// Requests of every merchant's kind, one on each line, which a new SmallBook accepts in this order.
std::string_view sampleRequests();

} // namespace counterfoil::fuzz
