#include "core/model/standing.h"

namespace counterfoil {
namespace {

constexpr std::array<std::pair<std::string_view, Money Standing::*>, 4> standingSums{{
    {"refunded", &Standing::refunded},
    {"refunds_confirmed", &Standing::refundsConfirmed},
    {"fee_returned", &Standing::feeReturned},
    {"charged_back", &Standing::chargedBack},
}};

void addParts(const Standing& standing, json::object& image) {
    if (!standing.funding.empty()) {
        json::array& parts = image["funding"].emplace_array();
        for (const auto& [account, amount, refunded] : standing.funding) {
            parts.push_back(
                json::object{{"account", account.value}, {"amount", amount.minor()}, {"refunded", refunded.minor()}});
        }
        if (const Money refunded = standing.refundedInAll(); refunded != Money()) {
            image["refunded"] = refunded.minor();
        }
    }
    if (const auto& proceeds = standing.proceeds) {
        image["proceeds"] = {{"account", proceeds->account.value},
                             {"net", proceeds->net.minor()},
                             {"held_until", formatInstant(proceeds->until)},
                             {"held_at_least_until", formatInstant(proceeds->earliest)}};
        if (proceeds->credited != proceeds->account) {
            image["proceeds"].as_object()["credited"] = proceeds->credited.value;
        }
    }
}

void readParts(const json::object& image, Standing& standing) {
    if (const json::value* parts = image.if_contains("funding")) {
        for (const json::value& part : parts->as_array()) {
            standing.funding.push_back({AccountName(stringOf(part.at("account"))), Money(part.at("amount").as_int64()),
                                        Money(part.at("refunded").as_int64())});
            standing.refunded -= standing.funding.back().refunded;
        }
    }
    if (const json::value* proceeds = image.if_contains("proceeds")) {
        standing.proceeds = {AccountName(stringOf(proceeds->at("account"))), Money(proceeds->at("net").as_int64()),
                             parseInstant(proceeds->at("held_until").as_string()).value(),
                             parseInstant(proceeds->at("held_at_least_until").as_string()).value()};
        if (const json::value* credited = proceeds->as_object().if_contains("credited")) {
            standing.proceeds->credited = AccountName(stringOf(*credited));
        }
    }
}

} // namespace

Money Standing::fundingLeft() const {
    Money sum;
    for (const FundedPart& part : funding) {
        sum += part.amount - part.refunded;
    }
    return sum;
}

Money Standing::refundedInAll() const {
    Money sum = refunded;
    for (const FundedPart& part : funding) {
        sum += part.refunded;
    }
    return sum;
}

void Standing::refundFunding(const std::vector<Funding>& parts, int sign) {
    for (const auto& [account, amount] : parts) {
        std::ranges::find(funding, account, &FundedPart::account)->refunded += Money(sign * amount.minor());
    }
}

json::object toJson(const Standing& standing) {
    json::object image{
        {"seq", standing.voucher.value}, {"revision", standing.revision}, {"state", standing.state.word()}};
    if (!standing.itemsReturned.empty()) {
        json::object& items = image["items_returned"].emplace_object();
        for (const auto& [sku, quantity] : standing.itemsReturned) {
            items[sku.value] = quantity;
        }
    }
    for (const auto& [name, sum] : standingSums) {
        if (standing.*sum != Money()) {
            image[name] = (standing.*sum).minor();
        }
    }
    if (standing.providerRefunds != 0) {
        image["provider_refunds"] = standing.providerRefunds;
    }
    if (standing.endedBy) {
        image["ended_by"] = standing.endedBy->value;
    }
    if (!standing.reason.empty()) {
        image["reason"] = standing.reason.english();
    }
    if (standing.expiresAt) {
        image["expires_at"] = formatInstant(*standing.expiresAt);
    }
    if (const auto& exception = standing.exception) {
        image["exception"] = {
            {"code", exception->code}, {"detail", exception->detail.english()}, {"state", wordOf(exception->state)}};
    }
    addParts(standing, image);
    return image;
}

Standing standingFromJson(const json::value& value) {
    Standing standing{.voucher = Seq(value.at("seq").as_int64()),
                      .revision = value.at("revision").as_int64(),
                      .state = LifeState::fromStored(value.at("state").as_string())};
    if (const json::value* items = value.as_object().if_contains("items_returned")) {
        for (const auto& item : items->as_object()) {
            standing.itemsReturned[Sku(item.key())] = item.value().as_int64();
        }
    }
    const json::object& image = value.as_object();
    for (const auto& [name, sum] : standingSums) {
        if (const json::value* minor = image.if_contains(name)) {
            standing.*sum = Money(minor->as_int64());
        }
    }
    if (const json::value* count = image.if_contains("provider_refunds")) {
        standing.providerRefunds = count->as_int64();
    }
    if (const json::value* endedBy = image.if_contains("ended_by")) {
        standing.endedBy = OrderNo(stringOf(*endedBy));
    }
    if (const json::value* reason = image.if_contains("reason")) {
        standing.reason = Message::verbatim(reason->as_string());
    }
    if (const json::value* expiresAt = image.if_contains("expires_at")) {
        standing.expiresAt = parseInstant(expiresAt->as_string());
    }
    if (const json::value* exception = image.if_contains("exception")) {
        standing.exception = {stringOf(exception->at("code")), Message::verbatim(exception->at("detail").as_string()),
                              storedAs<ExceptionState>(exception->at("state").as_string())};
    }
    readParts(image, standing);
    return standing;
}

} // namespace counterfoil
