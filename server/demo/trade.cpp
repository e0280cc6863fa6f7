#include "core/office/ledger/accounts.h"
#include "core/office/ledger/merchants.h"
#include "server/demo/stage.h"

#include <random>

namespace counterfoil::demo {
namespace {

using outbound::Method;

struct Ware {
    const char* sku;
    const char* name;
    std::int64_t price;
};

struct Shop {
    const char* code;
    const char* prefix;
    int feeBps;
    int salesPerDay;
    std::vector<Ware> wares;
};

const std::array shops{
    Shop{featuredMerchant,
         "T",
         60,
         24,
         {{"tea", "龙井 Longjing, 100 g", 6800},
          {"puer-cake", "普洱茶饼 Pu'er cake, 357 g", 18800},
          {"jasmine", "茉莉花茶 Jasmine, 250 g", 4500},
          {"gaiwan", "白瓷盖碗 Porcelain gaiwan", 5900}}},
    Shop{"bookshop",
         "B",
         80,
         12,
         {{"atlas", "世界地图集 World atlas", 12800},
          {"diary", "日程本 Desk diary", 3600},
          {"pen", "钢笔 Fountain pen", 8900}}},
    Shop{"bakery",
         "K",
         38,
         30,
         {{"egg-tart", "蛋挞 Egg tart", 650},
          {"loaf", "牛奶吐司 Milk loaf", 1800},
          {"mooncake", "月饼礼盒 Mooncake box", 16800}}},
};

constexpr int walletsPerShop = 12;

std::string walletName(int number) {
    return "wallet:" + std::to_string(1001 + number);
}

json::object transferOf(const std::string& from, const std::string& to, std::int64_t amount) {
    return {{"kind", "transfer"},
            {"currency", "CNY"},
            {"lines", json::array{{{"account", from}, {"debit", amount}}, {{"account", to}, {"credit", amount}}}}};
}

json::array itemsOf(const char* sku, std::int64_t quantity) {
    json::array items;
    items.push_back(json::object{{"sku", sku}, {"quantity", quantity}});
    return items;
}

/// One shop's customers, who top up wallets and buy from them, over a network that now and then repeats itself.
class Trader {
public:
    Trader(Stage& stage, const Shop& shop) : stage_(stage), shop_(shop), random_(shop.salesPerDay) {}

    void open() {
        const office::Actor staff = office::operatorActor();
        const MerchantCode code(shop_.code);
        stage_.keys[shop_.code] = office::perform(stage_.book, staff, office::addMerchant, code, shop_.feeBps).secret;
        // Money that customers paid in at the shop's own till.
        office::perform(stage_.book, staff, office::addAccount, office::NamedAccount{code, AccountName("till")},
                        std::nullopt, std::nullopt, office::AccountTerms{.overdraft = unlimitedOverdraft});
        for (int wallet = 0; wallet < walletsPerShop; ++wallet) {
            stage_.call(shop_.code, Method::Put, "/v1/accounts/" + walletName(wallet), {{"currency", "CNY"}}, 201);
        }
        for (const Ware& ware : shop_.wares) {
            stage_.call(shop_.code, Method::Put, std::string("/v1/items/") + ware.sku,
                        {{"name", ware.name}, {"revision", 1}}, 201);
        }
    }

    void tradeOn(Date day) {
        day_ = day;
        numbered_ = 0;
        json::array vouchers;
        const bool weekend = std::chrono::weekday(day).iso_encoding() > 5;
        for (int sales = shop_.salesPerDay * (weekend ? 3 : 2) / 2 - pick(shop_.salesPerDay / 2); sales > 0; --sales) {
            addSale(vouchers);
        }
        const json::value answer =
            stage_.call(shop_.code, Method::Post, "/v1/batches", {{"vouchers", vouchers}, {"atomic", true}}, 200);
        if (const json::value& last = answer.at("results").as_array().back(); last.at("status") != 201) {
            throw std::runtime_error("The demo's trade was refused: " + json::serialize(last));
        }
        stumble(vouchers.back().as_object());
    }

private:
    int pick(std::size_t choices) { return static_cast<int>(random_() % choices); }

    json::object numbered(const json::object& members, std::string_view memo) {
        std::string number = shop_.prefix + formatDate(day_) + std::to_string(1001 + numbered_++);
        std::erase(number, '-');
        json::object voucher{{"order_no", number}};
        voucher.insert(members.begin(), members.end());
        voucher["date"] = formatDate(day_);
        voucher["memo"] = memo;
        return voucher;
    }

    void addSale(json::array& vouchers) {
        const Ware& ware = shop_.wares[pick(shop_.wares.size())];
        const std::string wallet = walletName(pick(walletsPerShop));
        const std::int64_t quantity = 1 + pick(3);
        const std::int64_t price = ware.price * quantity;
        if (stock_[ware.sku] < 20) {
            stock_[ware.sku] += 120;
            vouchers.push_back(numbered({{"kind", "restock"}, {"items", itemsOf(ware.sku, 120)}}, "进货 Delivery"));
        }
        if (wallets_[wallet] < price) {
            const std::int64_t topUp = (price / 50'000 + 1) * 50'000;
            wallets_[wallet] += topUp;
            vouchers.push_back(numbered(transferOf("till", wallet, topUp), "充值 Top-up"));
        }
        stock_[ware.sku] -= quantity;
        wallets_[wallet] -= price;
        json::object sale = transferOf(wallet, "balance", price);
        sale["items"] = itemsOf(ware.sku, quantity);
        vouchers.push_back(numbered(sale, ware.name));
    }

    /// What Counterfoil is for: retries, a number used twice, a race for stock, a mistake, an order given up.
    void stumble(json::object sale) {
        for (int retries = pick(3); retries > 0; --retries) {
            stage_.post(shop_.code, sale);
        }
        json::object& item = sale.at("items").at(0).as_object();
        switch (pick(12)) {
        case 0:
            item["quantity"] = item.at("quantity").as_int64() + 1;
            stage_.post(shop_.code, sale, 409);
            break;
        case 1:
            item["if_version"] = 1;
            stage_.post(shop_.code, numbered({{"kind", "deduct"}, {"items", sale.at("items")}}, "抢购 Flash sale"),
                        422);
            break;
        case 2:
            stage_.post(shop_.code,
                        numbered({{"kind", "reversal"}, {"ref", sale.at("order_no")}}, "录入错误 Keyed in by mistake"));
            break;
        case 3: {
            const json::object tooDear = numbered(transferOf(walletName(0), "balance", 990'000), "礼品卡 Gift card");
            stage_.post(shop_.code, tooDear, 422);
            stage_.call(shop_.code, Method::Post, "/v1/vouchers/" + stringOf(tooDear.at("order_no")) + "/void", {},
                        200);
            break;
        }
        default:
            break;
        }
    }

    Stage& stage_;
    const Shop& shop_;
    std::mt19937 random_;
    Date day_;
    int numbered_ = 0;
    // Never more than the book has: a reversal is not counted back.
    std::map<std::string, std::int64_t> stock_;
    std::map<std::string, std::int64_t> wallets_;
};

} // namespace

json::object featuredVoucher() {
    json::object voucher{{"order_no", "A1001"}};
    const json::object transfer = transferOf("till", walletName(0), 1200);
    voucher.insert(transfer.begin(), transfer.end());
    return voucher;
}

void playTrade(Stage& stage) {
    std::vector<Trader> traders;
    traders.reserve(shops.size());
    for (const Shop& shop : shops) {
        traders.emplace_back(stage, shop).open();
    }
    for (Date day = stage.book.info().start; day <= stage.today; day += std::chrono::days(1)) {
        for (Trader& trader : traders) {
            trader.tradeOn(day);
        }
    }
}

} // namespace counterfoil::demo
