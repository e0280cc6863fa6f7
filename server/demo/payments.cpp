#include "core/office/payments/payments.h"
#include "core/office/payments/channels.h"
#include "core/office/payouts/results.h"
#include "server/demo/stage.h"

namespace counterfoil::demo {
namespace {

using namespace std::chrono_literals;

/// The tea house's web shop, whose buyers pay through the platform's own checkout.
class WebShop {
public:
    explicit WebShop(Stage& stage) : stage_(stage) {
        stage.checkoutSecret = office::perform(stage.book, staff_, office::addChannel,
                                               office::SealingKey(stage.home.secret(office::sealingKeyName)), channel_,
                                               office::ChannelForm{.type = "generic"})
                                   .value();
    }

    void sellOn(Date day) {
        day_ = day;
        post({{"kind", "restock"}, {"items", tea(6)}}, "进货 Delivery");
        const unsigned dayOfMonth(std::chrono::year_month_day(day).day());
        for (std::int64_t tins = 1; tins <= 2 + dayOfMonth % 2; ++tins) {
            const json::value placed = order(tins);
            if (tins == 2 && dayOfMonth % 5 == 0) {
                post({{"kind", "close"}, {"ref", placed.at("order_no")}}, "买家取消 Cancelled by the buyer");
                continue;
            }
            pay(placed, dayOfMonth % 3 == 0 ? 2 : 1);
            if (tins == 3 && dayOfMonth % 7 == 0) {
                report("refund.succeeded", refund(placed));
            }
        }
    }

    /// A buyer pays one order twice. The second payment goes to suspense and back to the buyer, with nobody's help.
    void bePaidTwice() {
        const json::value placed = order(2, {{"buyer", "周婷"}, {"phone", "13800138000"}});
        pay(placed, 1);
        const std::string second = pay(placed, 2);
        report("refund.succeeded", stage_.call(featuredMerchant, outbound::Method::Get,
                                               "/v1/vouchers/refund%2F" + channel_.value + "%2F" + second, {}, 200));
        stage_.notes["paid_twice"] = placed.at("order_no");
    }

    /// Leaves a payout and a failed refund for staff to look at.
    void leaveWorkForStaff() {
        const json::value placed = order(1);
        pay(placed, 1);
        report("refund.failed", refund(placed), {{"reason", "银行卡已注销 The buyer's card is closed."}});
        post({{"kind", "payout"}, {"amount", 300'000}}, "提现 Payout");
    }

    void settle() {
        office::perform(stage_.book, staff_, office::settleChannel, channel_, Money(500'000), "B" + formatDate(day_),
                        std::nullopt);
        const json::value payout = post({{"kind", "payout"}, {"amount", 400'000}}, "提现 Payout");
        const std::vector<office::PayoutResult> paid{{.payout = Seq(payout.at("seq").as_int64())}};
        office::perform(stage_.book, staff_, office::enterResults, paid, std::nullopt);
    }

private:
    static constexpr std::int64_t teaPrice = 6800;

    static json::array tea(std::int64_t tins) {
        json::array items;
        items.push_back(json::object{{"sku", "tea"}, {"quantity", tins}});
        return items;
    }

    json::value post(json::object voucher, std::string_view memo) {
        voucher["order_no"] = "W" + std::to_string(10'001 + vouchers_++);
        voucher["date"] = formatDate(day_);
        voucher["memo"] = memo;
        return stage_.post(featuredMerchant, voucher);
    }

    /// The buyers are made up, and so are their numbers.
    json::object nextBuyer() const {
        constexpr std::array names{"张伟", "王芳", "李娜", "刘洋", "陈静", "杨磊", "赵敏"};
        return {{"buyer", names.at(vouchers_ % names.size())},
                {"phone", "1390000" + std::to_string(1000 + vouchers_ * 37 % 9000)}};
    }

    json::value order(std::int64_t tins) { return order(tins, nextBuyer()); }

    json::value order(std::int64_t tins, const json::object& buyer) {
        return post({{"kind", "order"},
                     {"currency", "CNY"},
                     {"amount", tins * teaPrice},
                     {"items", tea(tins)},
                     {"metadata", buyer}},
                    "网店订单 Web order");
    }

    json::value refund(const json::value& placed) {
        return post({{"kind", "refund"}, {"ref", placed.at("order_no")}, {"amount", teaPrice}, {"items", tea(1)}},
                    "退货 Returned");
    }

    /// The provider calls back `times` times. Returns its number for the payment.
    std::string pay(const json::value& placed, int times) {
        std::string tradeNo = std::to_string(4'200'000'001 + trades_++);
        for (int time = 0; time < times; ++time) {
            report("payment.succeeded", placed, {{"trade_no", tradeNo}});
        }
        return tradeNo;
    }

    void report(const char* type, const json::value& about, json::object event = {}) {
        event["time"] =
            formatInstant(std::min<Instant>(now(), stage_.book.info().zone.startOf(day_) + 14h + trades_ * 1min));
        stage_.callBack(type, about, std::move(event));
    }

    Stage& stage_;
    const office::Actor staff_ = office::operatorActor();
    const ChannelName channel_{checkoutChannel};
    Date day_;
    int vouchers_ = 0;
    int trades_ = 0;
};

} // namespace

void playPayments(Stage& stage) {
    WebShop shop(stage);
    for (Date day = stage.book.info().start; day <= stage.today; day += std::chrono::days(1)) {
        shop.sellOn(day);
    }
    shop.settle();
    shop.leaveWorkForStaff();
    shop.bePaidTwice();
}

} // namespace counterfoil::demo
