#include "core/office/bank/matches.h"
#include "core/office/proposals/types.h"
#include "server/api/staff_api.h"

namespace counterfoil::api {
namespace {

StaffApi::LongAct postBankMatch(const FormCall& call, input::Members& body) {
    constexpr std::size_t longestNumber = 64;
    std::vector<BankLineId> lines{call.id<BankLineId>()};
    if (const auto others = body.optional("lines")) {
        for (const input::Field& other : others->array(0, office::maxMatchedByHand)) {
            lines.emplace_back(other.integer(1, maxExact));
        }
    }
    std::vector<std::string> vouchers;
    if (const auto named = body.optional("vouchers")) {
        for (const input::Field& voucher : named->array(0, office::maxMatchedByHand)) {
            vouchers.push_back(voucher.text(longestNumber));
        }
    }
    return [lines, vouchers](const office::LongDeed& deed) { return office::matchByHand(deed, lines, vouchers); };
}

StaffApi::LongAct postBankUnmatch(const FormCall& call, input::Members& /*body*/) {
    return [id = call.id<BankLineId>()](const office::LongDeed& deed) { return office::undoMatch(deed, id); };
}

} // namespace

void addStaffBankRoutes(StaffApi& api) {
    api.proposal("/bank-statements/{id}/withdraw", office::statementWithdrawalProposal);
    api.proposal("/bank-lines/{id}/book", office::bankLineProposal);
    api.longForm("/bank-lines/{id}/match", Permission::Prepare, Effect::AtOnce, postBankMatch);
    api.longForm("/bank-lines/{id}/unmatch", Permission::Prepare, Effect::AtOnce, postBankUnmatch);
}

} // namespace counterfoil::api
