#include "core/model/provider.h"
#include "core/rules/engine/kinds.h"

namespace counterfoil::rules {
namespace {

/// What a provider charged for a day, by its bills. The amount is negative when refunds gave back more than that.
class ChannelFees : public Rule {
public:
    explicit ChannelFees(Source& source)
        : channel_(source.members.required("channel").name<ChannelName>()),
          amount_(source.members.required("amount").integer(-maxExact, maxExact)) {
        source.members.required("maker");
        source.members.required("approver");
        source.members.required("bill_sha256");
    }

    void needs(MerchantId /*merchant*/, Needs& /*needs*/) const override {}

    Effects decide(const Context& /*context*/) const override {
        return {.legs = {{platformAccount("channel_costs"), -amount_}, {clearingAccountOf(channel_), amount_}}};
    }

private:
    ChannelName channel_;
    Money amount_;
};

} // namespace

std::shared_ptr<const Rule> parseChannelFees(Source& source) {
    return std::make_shared<const ChannelFees>(source);
}

} // namespace counterfoil::rules
