#include "core/audit/settings_check.h"

#include "core/model/kinds.h"
#include "core/model/shown_terms.h"
#include "core/model/stored_request.h"
#include "core/store/ledger/merchants.h"
#include "core/store/ledger/names.h"
#include "core/store/payments/channels.h"
#include "core/store/payments/order_terms.h"
#include "core/store/payouts/bank_details.h"
#include "core/store/payouts/schedules.h"
#include "core/store/staff/users.h"
#include "core/values/message.h"
#include "core/values/problem.h"

namespace counterfoil::audit {
namespace {

/// The others, such as a password's reset, record an event and have no column.
constexpr auto storedSettings =
    wordList("name", "fee_bps", "overdraft", "frozen", "role", "user_state", "payee", "bank_account", "bank_sheet",
             "settle", "minimum", "keep", "fee_fixed", "may_split", "delay_days", "channels", "channel_state");

json::value overdraftAsRecorded(Money overdraft) {
    return overdraft == unlimitedOverdraft ? json::value("unlimited") : json::value(overdraft.minor());
}

} // namespace

void SettingsCheck::add(const Voucher& voucher) {
    if (voucher.kind != kinds::setting) {
        return;
    }
    try {
        const auto [name, subject, value, by] = storedRequestOf(voucher).setting.value();
        if ((name == "fee_bps" || name == "fee_fixed") && value == json::string(usualFeeWord)) {
            recorded_.erase({name, subject});
        } else if (std::ranges::count(storedSettings, name) > 0) {
            recorded_[{name, subject}] = {value, voucher.seq};
        }
    } catch (const std::exception&) {
        throw Fault(voucher, Message::of("has a request that cannot be read"));
    }
}

void SettingsCheck::compare(const store::ListedAccount& listed) {
    const auto& [account, merchant] = listed;
    const bool ofPlatform = account.key.merchant == platform;
    // No merchant's code is empty, so a platform account is not taken for the merchant of the same name.
    const std::string subject = merchant.value + '/' + account.key.name.value;
    compare("overdraft", subject, overdraftAsRecorded(account.overdraft),
            overdraftAsRecorded(ofPlatform ? unlimitedOverdraft : Money()));
    compare("frozen", subject, account.frozen, false);
}

void SettingsCheck::finish(store::Connection& db) {
    store::forEachPage(
        {}, [&](const Filter& page) { return store::listMerchants(db, page); },
        [&](const std::vector<Merchant>& merchants) {
            for (const Merchant& merchant : merchants) {
                compareTerms(merchant);
                compare("frozen", merchant.code.value, merchant.frozen, false);
            }
            compareSettlement(db, merchants);
        });
    store::forEachPage(
        {}, [&](const Filter& page) { return store::listUsers(db, page); },
        [&](const std::vector<User>& users) {
            for (const User& user : users) {
                compare("role", user.name.value, json::string(user.role), nullptr);
                compare("user_state", user.name.value, json::string(user.state()), json::string(User().state()));
            }
        });
    const std::set<ChannelName> disabled = store::disabledChannels(db);
    store::forEachPage(
        {}, [&](const Filter& page) { return store::listChannels(db, page); },
        [&](const std::vector<store::StoredChannel>& channels) {
            for (const store::StoredChannel& channel : channels) {
                compare("channel_state", channel.name.value, disabled.contains(channel.name) ? "disabled" : "active",
                        "active");
            }
        });
    for (const auto& [account, details] : store::platformsBankDetails(db)) {
        compare("bank_account", account.value, json::string(details.shown()), nullptr);
    }
    for (const auto& [account, sheet] : store::allBankSheets(db)) {
        compare("bank_sheet", account.value, json::string(sheet.shown()), nullptr);
    }
    store::forEachName(db, [&](const Nameable& thing, const std::string& name) {
        compare("name", thing.label().english(), json::string(name), nullptr);
    });
    for (const auto& [name, recorded] : recorded_) {
        complain_(recorded.voucher,
                  Message::of("set the %1 of %2, whose row is gone", Word(name.first), quote(name.second)));
    }
}

void SettingsCheck::compareTerms(const Merchant& merchant) {
    const std::string& code = merchant.code.value;
    const OrderTerms& terms = merchant.terms;
    compare("fee_bps", code, merchant.feeBps, 0);
    compare("fee_fixed", code, terms.feeFixed.minor(), 0);
    compare("may_split", code, terms.maySplit, false);
    compare("delay_days", code, terms.delay.count(), 0);
    compare("channels", code, json::string(shownChannels(terms)), "");
    for (const auto& [channel, fee] : terms.channelFees) {
        const std::string subject = channelFeeSubject(merchant.code, channel).english();
        compare("fee_bps", subject, fee.bps, nullptr);
        compare("fee_fixed", subject, fee.fixed.minor(), nullptr);
    }
}

void SettingsCheck::compareSettlement(store::Connection& db, const std::vector<Merchant>& merchants) {
    const auto settlements = store::settlementsOf(db, merchants);
    for (const Merchant& merchant : merchants) {
        const auto& [payee, schedule] = settlements.at(merchant.id);
        compare("payee", merchant.code.value, json::string(payee ? payee->shown() : ""), "");
        compare("settle", merchant.code.value, json::string(wordOf(schedule.terms.period)), "manual");
        compare("minimum", merchant.code.value, schedule.terms.minimum.minor(), 0);
        compare("keep", merchant.code.value, schedule.terms.keep.minor(), 0);
    }
}

void SettingsCheck::compare(const std::string& setting, const std::string& subject, const json::value& stored,
                            const json::value& usual) {
    const auto recorded = recorded_.extract({setting, subject});
    if (stored == (recorded ? recorded.mapped().value : usual)) {
        return;
    }
    const std::string shown = json::serialize(stored);
    if (recorded) {
        complain_(recorded.mapped().voucher, Message::of("was the last to set the %1 of %2, yet its row shows %3",
                                                         Word(setting), quote(subject), shown));
    } else {
        complain_(std::nullopt, Message::of("ends a journal that never set the %1 of %2, yet its row shows %3",
                                            Word(setting), quote(subject), shown));
    }
}

} // namespace counterfoil::audit
