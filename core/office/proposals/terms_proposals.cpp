#include "core/model/shown_terms.h"
#include "core/office/payments/order_terms.h"
#include "core/office/proposals/types.h"
#include "core/store/ledger/merchants.h"
#include "core/store/payments/order_terms.h"
#include "core/values/message.h"

namespace counterfoil::office {
namespace {

constexpr std::size_t mostChannelsNamed = 1000;

Message feeInWords(const Merchant& merchant, const std::optional<ChannelName>& channel, Currency currency) {
    const std::string shown = shownFee(merchant.feeAt(channel.value_or(ChannelName())), currency);
    return channel && !merchant.terms.channelFees.contains(*channel) ? Message::of("The usual fee, %1", shown)
                                                                     : Message::verbatim(shown);
}

Plan planFee(const Planning& planning) {
    const Merchant before = store::requireMerchant(planning.db, planning.named<MerchantCode>("merchant"));
    TermsChange change{.usualFee = planning.flag("usual_fee")};
    if (const std::string channel = planning.text("channel"); !channel.empty()) {
        change.channel = ChannelName(channel);
    }
    if (!change.usualFee) {
        change.feeBps = planning.terms.required("fee_bps").integer(0, maxFeeBps);
    }
    if (const auto fixed = planning.terms.optional("fee_fixed")) {
        change.feeFixed = Money(fixed->integer(0, maxExact));
    }
    const Merchant after = withTerms(planning.db, before, change);
    const Message was = feeInWords(before, change.channel, planning.book.currency);
    const Message is = feeInWords(after, change.channel, planning.book.currency);
    const ChannelName channel = change.channel.value_or(ChannelName());
    const Fee old = before.feeAt(channel);
    return {.subject = subjectOf("fee", before.code.value + (change.channel ? '/' + channel.value : "")),
            .state = json::array{old.bps, old.fixed.minor(), before.terms.channelFees.contains(channel)},
            .about = Message::list({was, is}, " → "),
            .merchant = before.code,
            .changes = {{change.channel ? Message::of("Fee at %1", channel.value) : Message::of("Fee"), was, is}},
            .act = [code = before.code, change, channel](const Deed& deed) {
                return Done{{{"merchant", code.value}, {"fee_bps", setTerms(deed, code, change).feeAt(channel).bps}}};
            }};
}

Plan planOrderTerms(const Planning& planning) {
    const Merchant before = store::requireMerchant(planning.db, planning.named<MerchantCode>("merchant"));
    TermsChange change;
    if (const auto maySplit = planning.terms.optional("may_split")) {
        change.maySplit = maySplit->boolean();
    }
    if (const auto days = planning.terms.optional("delay_days")) {
        change.delayDays = days->integer(0, longestDelay.count());
    }
    if (const auto names = planning.terms.optional("channels")) {
        change.channels.emplace();
        for (const input::Field& name : names->array(0, mostChannelsNamed)) {
            change.channels->insert(name.name<ChannelName>());
        }
    }
    const Merchant after = withTerms(planning.db, before, change);
    const auto splits = [](const OrderTerms& terms) { return Message::word(Word(terms.maySplit ? "yes" : "no")); };
    const auto delay = [](const OrderTerms& terms) { return Message::verbatim(std::to_string(terms.delay.count())); };
    const auto channels = [](const OrderTerms& terms) {
        return terms.channels.empty() ? Message::word(Word("all_channels")) : Message::verbatim(shownChannels(terms));
    };
    const OrderTerms& was = before.terms;
    return {.subject = subjectOf("order_terms", before.code.value),
            .state = json::array{was.maySplit, was.delay.count(), shownChannels(was)},
            .merchant = before.code,
            .changes = {{Message::of("May give shares"), splits(was), splits(after.terms)},
                        {Message::of("Days that receipts are held"), delay(was), delay(after.terms)},
                        {Message::of("Channels that may pay"), channels(was), channels(after.terms)}},
            .actsAtOnce = !takesTwoPeople(before, after),
            .act = [code = before.code, change](const Deed& deed) {
                setTerms(deed, code, change);
                return Done{{{"merchant", code.value}}};
            }};
}

Plan planChannelState(const Planning& planning) {
    const auto channel = planning.named<ChannelName>("channel");
    const bool disabled = planning.terms.required("disabled").boolean();
    const bool was = store::disabledChannels(planning.db).contains(channel);
    const auto worded = [](bool is) { return Message::word(Word(is ? "disabled" : "active")); };
    return {.subject = subjectOf("channel_state", channel.value),
            .state = was,
            .about = Message::verbatim(channel.value),
            .changes = {{Message::of("State"), worded(was), worded(disabled)}},
            .actsAtOnce = disabled,
            .act = [channel, disabled](const Deed& deed) {
                setChannelDisabled(deed, channel, disabled);
                return Done{{{"channel", channel.value}}};
            }};
}

} // namespace

extern const ProposalType feeProposal{"fee", Permission::Administer, planFee};
extern const ProposalType orderTermsProposal{"order_terms", Permission::Administer, planOrderTerms};
extern const ProposalType channelEnablingProposal{"channel_enabling", Permission::Administer, planChannelState};

} // namespace counterfoil::office
