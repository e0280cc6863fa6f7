#include "core/office/engine/entering.h"

namespace counterfoil::office {

Message enteredBy(const Deed& deed) {
    return deed.approver != nullptr
               ? Message::of("Entered by %1, approved by %2.", deed.actor.name, deed.approver->name)
               : Message::of("Entered by %1.", deed.actor.name);
}

VoucherKey unreversed(const Deed& deed, MerchantId owner, const std::string& number) {
    posting::WorkingRows& rows = deed.group.rows();
    for (int turn = 1;; ++turn) {
        VoucherKey key{owner, OrderNo(turn == 1 ? number : number + '/' + std::to_string(turn))};
        if (const auto earlier = rows.voucher(key);
            !earlier || rows.standing(earlier->seq).state != VoucherState::Reversed) {
            return key;
        }
    }
}

} // namespace counterfoil::office
