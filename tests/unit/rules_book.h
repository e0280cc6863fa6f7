#pragma once

#include "core/rules/engine/request.h"

#include <map>

namespace counterfoil::test {

/// A book in memory, on 10 February 2027, with January open. It has one merchant, whose fee is 1%, with the accounts
/// `balance` and `wallet`, the unlimited `funding` and `dollars`, and the item `tea`. A channel's name is its type.
/// The merchants `seller` and `courier` have only their `balance`.
class RulesBook : public rules::Rows {
public:
    RulesBook();

    /// Posts a request and those that follow on from it, unless it is a replay. Throws the Failure that refuses it.
    void post(const rules::Request& request);

    const Merchant& merchant(MerchantId id) override { return *merchants().at(id.value); }
    std::optional<MerchantId> merchantId(const MerchantCode& code) override;
    const Account* account(const AccountKey& key) override;
    const Item* item(const ItemKey& key) override { return key == tea_.key ? &tea_ : nullptr; }
    std::shared_ptr<const Voucher> voucher(const VoucherKey& key) override;
    Standing standing(Seq voucher) override;
    std::vector<std::shared_ptr<const Voucher>> withNumber(const std::string& number) override;
    const std::string& channelType(const ChannelName& channel) override { return channel.value; }
    bool channelIsDisabled(const ChannelName& channel) override { return channel == disabledChannel; }
    bool paymentsMayAwaitOrders() override { return true; }
    Holding holding(MerchantId merchant, Currency currency) override;
    const DayLevels& pastOf(const Reading& reading, Date from) override;

    BookInfo info;
    Head head;
    Merchant shop{MerchantId(1), MerchantCode("shop"), 100};
    Merchant seller{MerchantId(2), MerchantCode("seller")};
    Merchant courier{MerchantId(3), MerchantCode("courier")};
    ChannelName disabledChannel;
    std::map<AccountKey, Account> accounts;
    std::vector<Posted> journal;

private:
    std::array<const Merchant*, 4> merchants() const { return {&platform_, &shop, &seller, &courier}; }

    Merchant platform_;
    Item tea_{.id = ItemId(1), .key = {shop.id, Sku("tea")}};
    std::map<Seq, Standing> standings_;
    std::optional<DayLevels> past_;
};

} // namespace counterfoil::test
