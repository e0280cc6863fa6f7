#pragma once

#include "core/model/terms.h"
#include "core/store/engine/connection.h"

namespace counterfoil::store {

std::set<ChannelName> disabledChannels(Connection& db);

/// These need the head lock. A merchant is read with its terms.
void saveOrderTerms(Connection& db, MerchantId merchant, const OrderTerms& terms);
void setChannelDisabled(Connection& db, const ChannelName& channel, bool disabled);

} // namespace counterfoil::store
