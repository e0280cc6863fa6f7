#include "core/office/payments/order_terms.h"

#include "core/model/proposal.h"
#include "core/model/shares.h"
#include "core/model/shown_terms.h"
#include "core/office/ledger/merchants.h"
#include "core/office/proposals/overtaking.h"
#include "core/store/ledger/merchants.h"
#include "core/store/payments/channels.h"
#include "core/store/payments/order_terms.h"
#include "core/values/message.h"

#include <algorithm>

namespace counterfoil::office {
namespace {

Fee changedFee(const Fee& fee, const TermsChange& change) {
    if (change.feeFixed && (*change.feeFixed < Money() || change.feeFixed->minor() > maxExact)) {
        throw Failure(Code::InvalidRequest, Message::of("A fee's fixed part is from 0 to %1.", maxExact));
    }
    return {checkedFee(change.feeBps.value_or(fee.bps)), change.feeFixed.value_or(fee.fixed)};
}

void changeFee(store::Connection& db, Merchant& merchant, const TermsChange& change) {
    if (change.usualFee && (!change.channel || change.feeBps || change.feeFixed)) {
        throw Failure(Code::InvalidRequest,
                      Message::of("To put a channel back on the usual fee, give the channel and no fee."));
    }
    if (!change.channel) {
        const Fee usual = changedFee({merchant.feeBps, merchant.terms.feeFixed}, change);
        merchant.feeBps = usual.bps;
        merchant.terms.feeFixed = usual.fixed;
        return;
    }
    store::requireChannel(db, *change.channel);
    auto& fees = merchant.terms.channelFees;
    if (change.usualFee) {
        fees.erase(*change.channel);
    } else if (change.feeBps || (change.feeFixed && fees.contains(*change.channel))) {
        fees[*change.channel] = changedFee(fees[*change.channel], change);
    } else {
        throw Failure(Code::InvalidRequest,
                      Message::of("Give the rate of the fee at channel %1.", quote(change.channel->value)));
    }
}

void recordChannelFee(const Deed& deed, const Merchant& after, const ChannelName& channel) {
    const Message subject = channelFeeSubject(after.code, channel);
    json::object details{{"channel", channel.value}};
    if (const auto own = after.terms.channelFees.find(channel); own != after.terms.channelFees.end()) {
        deed.recordSetting(Setting::Fee, subject, own->second.bps);
        deed.recordSetting(Setting::FeeFixed, subject, own->second.fixed.minor());
        details.insert({{"fee_bps", own->second.bps}, {"fee_fixed", own->second.fixed.minor()}});
    } else {
        deed.recordSetting(Setting::Fee, subject, json::string(usualFeeWord));
        deed.recordSetting(Setting::FeeFixed, subject, json::string(usualFeeWord));
        details["usual_fee"] = true;
    }
    deed.log("fee_changed", after.code.value, details);
}

} // namespace

Merchant withTerms(store::Connection& db, Merchant merchant, const TermsChange& change) {
    changeFee(db, merchant, change);
    OrderTerms& terms = merchant.terms;
    terms.maySplit = change.maySplit.value_or(terms.maySplit);
    if (change.delayDays) {
        if (*change.delayDays < 0 || *change.delayDays > longestDelay.count()) {
            throw Failure(Code::InvalidRequest, Message::of("A delay is from 0 to %1 days.", longestDelay.count()));
        }
        terms.delay = std::chrono::days(*change.delayDays);
    }
    if (change.channels) {
        for (const ChannelName& channel : *change.channels) {
            store::requireChannel(db, channel);
        }
        terms.channels = *change.channels;
    }
    return merchant;
}

bool takesTwoPeople(const Merchant& before, const Merchant& after) {
    const OrderTerms& was = before.terms;
    const OrderTerms& is = after.terms;
    const bool noMoreChannels =
        was.channels.empty() || (!is.channels.empty() && std::ranges::includes(was.channels, is.channels));
    return before.feeBps != after.feeBps || was.feeFixed != is.feeFixed || was.channelFees != is.channelFees ||
           (is.maySplit && !was.maySplit) || is.delay < was.delay || !noMoreChannels;
}

Merchant setTerms(const Deed& deed, const MerchantCode& code, const TermsChange& change) {
    deed.actor.require(Permission::Administer);
    const Merchant before = store::requireMerchant(deed.db(), code);
    Merchant after = withTerms(deed.db(), before, change);
    if (takesTwoPeople(before, after)) {
        deed.requireApproved(Permission::Administer);
    }
    store::updateMerchant(deed.db(), after);
    const OrderTerms& was = before.terms;
    const OrderTerms& is = after.terms;
    if (is != was) {
        store::saveOrderTerms(deed.db(), after.id, is);
    }
    if (is.maySplit) {
        deed.group.openAccount({.key = sharesAccount(),
                                .currency = deed.group.book().currency,
                                .type = AccountType::Liability,
                                .glCode = "2241",
                                .overdraft = unlimitedOverdraft});
    }

    json::object fees;
    json::object terms;
    const auto record = [&](json::object& changed, Setting setting, std::string_view name, const json::value& old,
                            const json::value& value) {
        if (value != old) {
            deed.recordSetting(setting, code.value, value);
            changed[name] = value;
        }
    };
    record(fees, Setting::Fee, "fee_bps", before.feeBps, after.feeBps);
    record(fees, Setting::FeeFixed, "fee_fixed", was.feeFixed.minor(), is.feeFixed.minor());
    record(terms, Setting::MaySplit, "may_split", was.maySplit, is.maySplit);
    record(terms, Setting::Delay, "delay_days", was.delay.count(), is.delay.count());
    record(terms, Setting::Channels, "channels", json::string(shownChannels(was)), json::string(shownChannels(is)));
    if (!fees.empty()) {
        deed.log("fee_changed", code.value, fees);
    }
    if (is.channelFees != was.channelFees) {
        recordChannelFee(deed, after, change.channel.value());
    }
    if (!terms.empty()) {
        deed.log("terms_changed", code.value, terms);
    }
    return after;
}

void setChannelDisabled(const Deed& deed, const ChannelName& channel, bool disabled) {
    deed.actor.require(Permission::Administer);
    if (!disabled) {
        deed.requireApproved(Permission::Administer);
    }
    store::requireChannel(deed.db(), channel);
    overtakeProposal(deed, subjectOf("channel_state", channel.value));
    if (store::disabledChannels(deed.db()).contains(channel) != disabled) {
        store::setChannelDisabled(deed.db(), channel, disabled);
        deed.recordSetting(Setting::ChannelState, Message::verbatim(channel.value), disabled ? "disabled" : "active");
        deed.log(disabled ? "channel_disabled" : "channel_enabled", channel.value);
    }
}

} // namespace counterfoil::office
