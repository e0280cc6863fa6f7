#include "core/store/ledger/accounts.h"
#include "core/store/ledger/holdings.h"
#include "core/store/ledger/merchants.h"
#include "core/store/ledger/names.h"
#include "core/store/payouts/schedules.h"
#include "server/api/answers.h"
#include "server/api/merchant_api.h"

namespace counterfoil::api {
namespace {

void addOrderTerms(json::object& me, const Merchant& merchant) {
    const OrderTerms& terms = merchant.terms;
    me["fee_bps"] = merchant.feeBps;
    me["fee_fixed"] = terms.feeFixed.minor();
    json::array& fees = me["channel_fees"].emplace_array();
    for (const auto& [channel, fee] : terms.channelFees) {
        fees.push_back(
            json::object{{"channel", channel.value}, {"fee_bps", fee.bps}, {"fee_fixed", fee.fixed.minor()}});
    }
    json::array& channels = me["channels"].emplace_array();
    for (const ChannelName& channel : terms.channels) {
        channels.emplace_back(channel.value);
    }
    me["may_split"] = terms.maySplit;
    me["delay_days"] = terms.delay.count();
}

void addSettlementTerms(json::object& me, const store::MerchantSettlement& settlement) {
    const SettlementTerms& terms = settlement.schedule.terms;
    me["settle"] = wordOf(terms.period);
    me["minimum"] = terms.minimum.minor();
    me["keep"] = terms.keep.minor();
    if (const auto& payee = settlement.payee) {
        me["payee"] = {{"name", payee->holder}, {"account", payee->masked}, {"bank", payee->bank}};
    }
}

http::Response getMe(const MerchantCall& call, store::Snapshot& snapshot) {
    allowParameters(call.request, {});
    const Merchant merchant = store::findMerchant(snapshot.db, call.caller.merchant).value();
    const Nameable named = Nameable::merchant(merchant.code);
    const Account balance = store::requireAccount(snapshot.db, balanceAccountOf(merchant.id));
    json::object me{
        {"merchant", merchant.code.value},
        {"name", store::namesOf(snapshot.db, {named}).nameOrCode(named, Language::English)},
        {"frozen", merchant.frozen},
        {"read_only", call.access == KeyAccess::ReadOnly},
        {"currency", balance.currency.code()},
        {"balance", balance.balance.minor()},
        {"held", balance.held.minor()},
        {"withdrawable", store::fundsOf(snapshot.db, {merchant.id}).at(merchant.id).mayBePaidOut().minor()}};
    addOrderTerms(me, merchant);
    addSettlementTerms(me, store::settlementsOf(snapshot.db, {merchant}).at(merchant.id));
    return jsonResponse(me);
}

} // namespace

void addProfileRoutes(MerchantApi& api) {
    api.read("/v1/me", getMe);
}

} // namespace counterfoil::api
