#include "core/crypto/digest.h"
#include "core/office/proposals/deciding.h"
#include "core/office/proposals/proposing.h"
#include "core/office/proposals/voucher_proposals.h"
#include "core/office/staff/password_strength.h"
#include "core/office/staff/users.h"
#include "server/demo/stage.h"

namespace counterfoil::demo {
namespace {

json::object staffSale(const std::string& orderNo, std::int64_t amount, std::string_view memo) {
    json::object sale = featuredVoucher();
    sale["order_no"] = orderNo;
    sale.at("lines").at(0).at("debit") = amount;
    sale.at("lines").at(1).at("credit") = amount;
    sale["memo"] = memo;
    return sale;
}

office::VoucherHeading demoDraft(const std::string& memo) {
    return {OrderNo("staff/" + toHex(crypto::randomBytes(16))), std::nullopt, memo};
}

/// Even a random one can happen to hold a run such as 4567.
std::string demoPassword(const UserName& user) {
    for (;;) {
        if (std::string drawn = toHex(crypto::randomBytes(8)); !office::isEasyToGuess(drawn.c_str(), user)) {
            return drawn;
        }
    }
}

} // namespace

void playStaff(Stage& stage) {
    using enum office::Role;
    json::object passwords;
    for (const auto& [name, role] : {std::pair("approver", Approver),
                                     {"clerk", Clerk},
                                     {"admin", Admin},
                                     {"auditor", Auditor},
                                     {"viewer", Viewer}}) {
        const std::string password = demoPassword(UserName(name));
        office::perform(stage.book, office::operatorActor(), office::addUser, UserName(name), role,
                        office::NewPassword(password, UserName(name)));
        passwords[name] = password;
    }
    stage.notes["passwords"] = passwords;
    const office::Actor clerk{"clerk", Clerk};

    const json::array goodwill{{{"account", "fees"}, {"platform", true}, {"debit", 2000}},
                               {{"account", "balance"}, {"credit", 2000}}};
    const Proposal approved =
        office::perform(stage.book, clerk, office::proposeManual, demoDraft("手续费返还 Fee rebate"),
                        MerchantCode(featuredMerchant), json::object{{"lines", goodwill}});
    office::approveProposal(stage.book, {"approver", Approver}, {}, approved.id);

    playBankCharge(stage);

    const json::value mistyped = stage.post(featuredMerchant, staffSale("POS-7311", 500'000, "充值 Top-up"));
    office::perform(stage.book, clerk, office::proposeCorrection, demoDraft("多输了一个零 Keyed 5,000 for 500"),
                    Seq(mistyped.at("seq").as_int64()));

    office::perform(stage.book, {"admin", Admin}, office::propose, office::feeProposal,
                    json::object{{"merchant", featuredMerchant}, {"fee_bps", 38}}, office::SealingKey());

    // A till on a bad line, whose owner will ask whether the customer was charged four times.
    for (int sent = 0; sent < 4; ++sent) {
        stage.post(featuredMerchant, staffSale("POS-7312", 30'000, "充值 Top-up"));
    }
    stage.post(featuredMerchant, staffSale("POS-7312", 38'000, "充值 Top-up"), 409);
    stage.notes["sent_again"] = "POS-7312";
}

} // namespace counterfoil::demo
