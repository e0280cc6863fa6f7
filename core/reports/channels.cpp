#include "core/store/payments/channels.h"
#include "core/channels/provider_type.h"
#include "core/model/shown_url.h"
#include "core/reports/report.h"
#include "core/store/ledger/accounts.h"
#include "core/store/payments/order_terms.h"

namespace counterfoil::reports {
namespace {

std::vector<const channels::Setting*> listedSettings() {
    std::vector<const channels::Setting*> listed = channels::allSettings();
    std::erase_if(listed, [](const channels::Setting* setting) { return !setting->listed || setting->isSecret(); });
    return listed;
}

std::vector<Column> channelColumns() {
    std::vector<Column> columns{column::identifying(column::id("channel")), column::toned("type"),
                                column::id("currency"), column::totalled(column::amount("unsettled"))};
    for (const channels::Setting* setting : listedSettings()) {
        columns.push_back(column::id(std::string(setting->name)));
    }
    columns.push_back(column::toned("state"));
    return columns;
}

store::Page<Row> channelsPage(store::Snapshot& snapshot, const Filter& filter) {
    const auto listed = listedSettings();
    const std::set<ChannelName> disabled = store::disabledChannels(snapshot.db);
    return rowsOf(store::listChannels(snapshot.db, filter), [&](const store::StoredChannel& channel) {
        const Account clearing = store::requireAccount(snapshot.db, clearingAccountOf(channel.name));
        Row row{channel.name.value, channel.settings.type, std::string(clearing.currency.code()),
                Amount(-clearing.balance, clearing.currency)};
        for (const channels::Setting* setting : listed) {
            const std::string value = setting->in(channel.settings);
            row.emplace_back(setting->place == channels::Setting::Place::Url ? shownUrl(value) : value);
        }
        row.emplace_back(std::string(disabled.contains(channel.name) ? "disabled" : "active"));
        return row;
    });
}

} // namespace

extern const Report channelsReport{"channels", "Payment channels", Permission::Read,
                                   {},         channelColumns(),   channelsPage};

} // namespace counterfoil::reports
