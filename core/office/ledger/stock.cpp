#include "core/office/ledger/stock.h"

#include "core/model/kinds.h"
#include "core/store/ledger/merchants.h"
#include "core/values/message.h"

namespace counterfoil::office {

posting::Outcome adjustStock(const Deed& deed, const StockAdjustment& adjustment) {
    deed.actor.require(Permission::Prepare);
    requireText(Message::of("The memo"), adjustment.memo);
    const VoucherKey key{store::requireMerchant(deed.db(), adjustment.merchant).id, adjustment.number};
    const json::object members{{"sku", adjustment.sku.value},
                               {"change", adjustment.change},
                               {"if_version", adjustment.versionSeen},
                               {"memo", adjustment.memo},
                               {"maker", deed.actor.name}};
    posting::Outcome outcome =
        deed.group.post(rules::platformRequest(key, kinds::adjustment, members), {.label = deed.actor.name});
    if (!outcome.problem) {
        deed.log("stock_adjusted", adjustment.merchant.value + '/' + adjustment.sku.value,
                 {{"change", adjustment.change}, {"voucher_no", outcome.voucher->number()}});
    }
    return outcome;
}

} // namespace counterfoil::office
