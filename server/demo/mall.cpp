#include "core/office/ledger/accounts.h"
#include "core/office/ledger/merchants.h"
#include "core/office/ledger/naming.h"
#include "core/office/payments/order_terms.h"
#include "server/demo/stage.h"

namespace counterfoil::demo {
namespace {

constexpr const char* mallCode = "mall";
constexpr const char* buyersWallet = "wallet:alice";

void openMall(Stage& stage) {
    stage.keys[mallCode] = office::perform(stage.book, office::operatorActor(), [](const office::Deed& deed) {
        const MerchantCode mall(mallCode);
        const MerchantCode courier("courier");
        office::addMerchant(deed, courier, 0);
        office::setName(deed, Nameable::merchant(courier), "飞燕快递 Swallow Courier");
        office::setTerms(deed, courier, {.delayDays = 3});
        std::string key = office::addMerchant(deed, mall, 60).secret;
        office::setName(deed, Nameable::merchant(mall), "云杉商城 Spruce Mall");
        office::setTerms(deed, mall, {.maySplit = true});
        office::addAccount(deed, {mall, AccountName("till")}, std::nullopt, std::nullopt,
                           {.overdraft = unlimitedOverdraft});
        return key;
    });
    stage.call(mallCode, outbound::Method::Put, std::string("/v1/accounts/") + buyersWallet, {{"currency", "CNY"}},
               201);
}

/// Tells the book that the provider has moved what is due of an order or a refund.
void reportDue(Stage& stage, const char* type, const json::value& about, json::object event = {}) {
    event["amount"] = about.at("due");
    stage.callBack(type, about, std::move(event));
}

void buy(Stage& stage, int number, json::object order, std::string_view memo) {
    order.insert({{"order_no", "M" + std::to_string(number)}, {"kind", "order"}, {"currency", "CNY"}, {"memo", memo}});
    reportDue(stage, "payment.succeeded", stage.post(mallCode, order),
              {{"trade_no", "43000" + std::to_string(number)}});
}

/// The mall keeps a twentieth of each seller's price.
json::object cartOf(std::initializer_list<std::pair<const char*, std::int64_t>> prices, std::int64_t fromWallet) {
    constexpr std::int64_t postage = 800;
    std::int64_t amount = postage;
    json::array splits;
    for (const auto& [seller, price] : prices) {
        splits.push_back({{"merchant", seller}, {"amount", price - price / 20}});
        amount += price;
    }
    splits.push_back({{"merchant", "courier"}, {"amount", postage}});
    json::array funding;
    funding.push_back({{"account", buyersWallet}, {"amount", fromWallet}});
    return {{"amount", amount}, {"splits", splits}, {"funding", funding}, {"release_after", 7 * 24 * 3600}};
}

} // namespace

void playMall(Stage& stage) {
    openMall(stage);
    buy(stage, 20'001, {{"amount", 20'000}, {"account", buyersWallet}}, "钱包充值 Wallet top-up");

    buy(stage, 20'002, cartOf({{featuredMerchant, 13'600}, {"bookshop", 5900}, {"bakery", 3200}}, 5000),
        "购物车 Cart of three sellers");
    stage.post(mallCode,
               {{"order_no", "M20003"}, {"kind", "confirm"}, {"ref", "M20002"}, {"memo", "确认收货 Delivered"}});
    const json::value refund = stage.post(mallCode, {{"order_no", "M20004"},
                                                     {"kind", "refund"},
                                                     {"ref", "M20002"},
                                                     {"amount", 4700},
                                                     {"memo", "部分退款 Partly refunded"}});
    reportDue(stage, "refund.succeeded", refund);

    buy(stage, 20'005, cartOf({{"bookshop", 8800}, {"bakery", 4600}}, 2000), "待收货 On its way");
}

} // namespace counterfoil::demo
