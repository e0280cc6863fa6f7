#include "core/store/channels.h"
#include "core/model/shown_url.h"
#include "core/reports/payment_reports.h"
#include "core/store/accounts.h"

namespace counterfoil::reports {
namespace {

store::Page<Row> channelsPage(store::Snapshot& snapshot, const Filter& filter) {
    return rowsOf(store::listChannels(snapshot.db, filter), [&](const store::StoredChannel& channel) {
        const ChannelSettings& settings = channel.settings;
        const Account clearing = store::requireAccount(snapshot.db, clearingAccountOf(channel.name));
        return Row{channel.name.value,
                   settings.type,
                   std::string(clearing.currency.code()),
                   Amount(-clearing.balance, clearing.currency),
                   settings.appId,
                   settings.sellerId,
                   settings.notifyUrl,
                   shownUrl(settings.url),
                   settings.productCode};
    });
}

} // namespace

const Report channelsReport{"channels",
                            "Payment channels",
                            {},
                            {{"channel", ColumnType::Id},
                             {"type", ColumnType::Word},
                             {"currency", ColumnType::Id},
                             {"unsettled", ColumnType::Amount, false, true},
                             {"app_id", ColumnType::Id},
                             {"seller_id", ColumnType::Id},
                             {"notify_url", ColumnType::Id},
                             {"url", ColumnType::Id},
                             {"product_code", ColumnType::Id}},
                            channelsPage};

} // namespace counterfoil::reports
