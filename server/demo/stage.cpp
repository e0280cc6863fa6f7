#include "server/demo/stage.h"

#include "server/home/interruption.h"

namespace counterfoil::demo {

Stage::Stage(const home::Home& folder, posting::Book& openBook, std::string serverUrl)
    : home(folder), book(openBook), url(std::move(serverUrl)), today(book.info().zone.dateOf(now())),
      client({.screen = nullptr, .timeout = std::chrono::seconds(60), .answerBytes = 16 * 1024 * 1024}) {}

json::value Stage::call(const std::string& merchant, outbound::Method method, const std::string& path,
                        const json::object& body, int expected) {
    home::stopIfInterrupted();
    const outbound::Answer answer =
        client.send({method,
                     url + path,
                     {{"Authorization", "Bearer " + keys.at(merchant)}, {"Content-Type", "application/json"}},
                     method == outbound::Method::Get ? "" : json::serialize(body)});
    if (answer.status != expected) {
        throw std::runtime_error("The demo expected " + std::to_string(expected) + " from " + path + ", and got " +
                                 answer.body);
    }
    return json::parse(answer.body);
}

Date firstDay(Date today) {
    const std::chrono::year_month_day date(today);
    return Date((date.year() / date.month() - std::chrono::months(1)) / 1);
}

void fill(Stage& stage) {
    playTrade(stage);
    playPayments(stage);
    playPayouts(stage);
    playStaff(stage);
    playNames(stage);
    playBill(stage);
    playBank(stage);
    stage.notes["key"] = stage.keys.at(featuredMerchant);
}

} // namespace counterfoil::demo
