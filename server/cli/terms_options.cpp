#include "server/cli/terms_options.h"

#include "core/model/shown_terms.h"
#include "core/office/payments/order_terms.h"

#include <QStringList>

namespace counterfoil::cli {
namespace {

void requireNotBoth(const Invocation& call, const std::string& one, const std::string& other) {
    if (call.flag(one) && call.flag(other)) {
        throw Failure(Code::InvalidRequest, "Give either " + one + " or " + other + ".");
    }
}

office::TermsChange termsChangeOf(const Invocation& call) {
    requireNotBoth(call, "--may-split", "--no-split");
    requireNotBoth(call, "--channels", "--all-channels");
    office::TermsChange change{.channel = call.name<ChannelName>("--channel"),
                               .feeBps = call.integer("--fee-bps"),
                               .usualFee = call.flag("--usual-fee"),
                               .delayDays = call.integer("--delay-days")};
    if (const auto fixed = call.integer("--fee-fixed")) {
        change.feeFixed = Money(*fixed);
    }
    if (call.flag("--may-split") || call.flag("--no-split")) {
        change.maySplit = call.flag("--may-split");
    }
    if (call.flag("--all-channels")) {
        change.channels.emplace();
    }
    if (const auto names = call.text("--channels")) {
        change.channels.emplace();
        for (const QString& name : QString::fromStdString(*names).split(',', Qt::SkipEmptyParts)) {
            change.channels->emplace(name.trimmed().toStdString());
        }
        if (change.channels->empty()) {
            throw Failure(Code::InvalidRequest, "--channels names no channel. To allow all, give --all-channels.");
        }
    }
    return change;
}

Said termsSaid(const Merchant& merchant, const office::TermsChange& change, Currency currency) {
    const OrderTerms& terms = merchant.terms;
    Said said;
    if (change.touchesFee()) {
        const Fee fee = merchant.feeAt(change.channel.value_or(ChannelName()));
        said.members["fee_bps"] = fee.bps;
        if (change.feeFixed || fee.fixed != Money()) {
            said.members["fee_fixed"] = fee.fixed.minor();
        }
        if (change.channel) {
            said.members["channel"] = change.channel->value;
        }
        said.sentences.push_back("The fee is now " + shownFee(fee, currency) + " of each order paid" +
                                 (change.channel ? " through " + change.channel->value : "") + ".");
    }
    if (change.maySplit) {
        said.members["may_split"] = terms.maySplit;
        said.sentences.emplace_back(terms.maySplit ? "Its orders may give shares to other merchants."
                                                   : "Its new orders may give no shares.");
    }
    if (change.delayDays) {
        said.members["delay_days"] = terms.delay.count();
        said.sentences.push_back("Its later receipts are held for " + std::to_string(terms.delay.count()) + " days.");
    }
    if (change.channels) {
        json::array& names = said.members["channels"].emplace_array();
        for (const ChannelName& channel : terms.channels) {
            names.emplace_back(channel.value);
        }
        said.sentences.push_back(terms.channels.empty() ? "Every channel may pay its orders."
                                                        : "Only " + shownChannels(terms) + " may pay its orders.");
    }
    return said;
}

} // namespace

std::vector<Option> withTermsOptions(std::vector<Option> options) {
    options.insert(options.end(),
                   {{"--fee-bps", "N", "The fee on what a provider collects, in hundredths of a percent"},
                    {"--fee-fixed", "N", "The fee's fixed part for each payment, in minor units"},
                    {"--may-split", "", "Let its orders give shares to other merchants", Option::Use::Flag},
                    {"--delay-days", "N", "Hold its payments and shares for so many days, whatever `confirm` says"},
                    {"--channels", "A,B", "The only channels that may pay its orders"}});
    return options;
}

std::vector<Option> withTermsChangeOptions(std::vector<Option> options) {
    using enum Option::Use;
    options.insert(options.end(), {{"--channel", "NAME", "Make the fee one for this channel alone"},
                                   {"--usual-fee", "", "Put that --channel back on the usual fee", Flag},
                                   {"--no-split", "", "Refuse its new orders that have splits", Flag},
                                   {"--all-channels", "", "Let every channel pay its orders", Flag}});
    return options;
}

Setter termsSetter(const Invocation& call, const MerchantCode& merchant) {
    return [merchant, change = termsChangeOf(call)](const office::Deed& deed) {
        return termsSaid(office::setTerms(deed, merchant, change), change, deed.group.book().currency);
    };
}

} // namespace counterfoil::cli
