#include "core/model/merchant.h"

namespace counterfoil {

Fee Merchant::feeAt(const ChannelName& channel) const {
    const auto own = terms.channelFees.find(channel);
    return own != terms.channelFees.end() ? own->second : Fee{feeBps, terms.feeFixed};
}

} // namespace counterfoil
