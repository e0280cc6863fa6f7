#include "core/model/provider.h"
#include "core/rules/engine/kinds.h"
#include "core/values/message.h"

namespace counterfoil::rules {
namespace {

/// A provider has paid into the bank what it had collected.
class ProviderSettlement : public Rule {
public:
    explicit ProviderSettlement(Source& source)
        : channel_(source.members.required("channel").name<ChannelName>()),
          amount_(source.members.required("amount").amount()) {
        if (const auto date = source.members.optional("date")) {
            date_ = date->date();
        }
        if (const auto account = source.members.optional("account")) {
            bank_ = platformAccount(account->name());
        }
    }

    void needs(MerchantId /*merchant*/, Needs& /*needs*/) const override {}

    Effects decide(const Context& context) const override {
        if (const Account* clearing = context.rows.account(clearingAccountOf(channel_))) {
            requireUnsettled(*clearing, clearing->balance.minor(), context.today);
            // Refunds may have overdrawn the channel on the days between, which does not make the settlement untrue.
            if (date_ && *date_ >= context.head.firstOpenDay && *date_ < context.today) {
                requireUnsettled(*clearing, context.rows.pastOf(readingOf(*clearing), *date_).on(*date_), *date_);
            }
        }
        return {.legs = {{bank_, -amount_}, {clearingAccountOf(channel_), amount_}}};
    }

private:
    void requireUnsettled(const Account& clearing, WideSum balance, Date day) const {
        if (const Money unsettled = Money::checked(-balance); amount_ > unsettled) {
            throw Failure(Code::InsufficientFunds,
                          Message::of("Channel %1 has only %2 unsettled on %3.", quote(channel_.value),
                                      Amount(unsettled, clearing.currency), day),
                          {{"available", unsettled.minor()}, {"date", formatDate(day)}});
        }
    }

    ChannelName channel_;
    Money amount_;
    std::optional<Date> date_;
    AccountKey bank_ = platformAccount("bank");
};

} // namespace

std::shared_ptr<const Rule> parseSettlement(Source& source) {
    return std::make_shared<const ProviderSettlement>(source);
}

} // namespace counterfoil::rules
