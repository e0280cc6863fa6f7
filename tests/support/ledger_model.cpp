#include "tests/support/ledger_model.h"

#include <algorithm>

namespace counterfoil::test {
namespace {

std::int64_t numberIn(const json::value& object, std::string_view name) {
    const json::value* member = object.as_object().if_contains(name);
    return member != nullptr ? member->as_int64() : 0;
}

json::array listIn(const json::object& request, std::string_view name) {
    return request.contains(name) ? request.at(name).as_array() : json::array();
}

} // namespace

std::string LedgerModel::repeat(const json::object& request) const {
    const auto found = vouchers_.find(stringOf(request.at("order_no")));
    if (found == vouchers_.end()) {
        return "";
    }
    return found->second.request.at("kind") == "void" ? "voided"
           : found->second.request == request         ? "replayed"
                                                      : "order_no_conflict";
}

std::string LedgerModel::post(const json::object& request) {
    if (std::string verdict = repeat(request); !verdict.empty()) {
        return verdict;
    }
    Voucher voucher{request};
    for (const json::value& line : listIn(request, "lines")) {
        voucher.money[stringOf(line.at("account"))] += numberIn(line, "credit") - numberIn(line, "debit");
    }
    for (const json::value& item : listIn(request, "items")) {
        voucher.stock[stringOf(item.at("sku"))] +=
            numberIn(item, "quantity") * (request.at("kind") == "restock" || request.at("kind") == "refund" ? 1 : -1);
    }
    LedgerModel after = *this;
    std::string refusal = request.contains("ref") ? after.followRef(voucher) : open(voucher);
    refusal = refusal.empty() ? checkFreezes(voucher) : refusal;
    if (refusal.empty() && request.contains("ref") && voucher.date() < vouchers_.at(voucher.text("ref")).date()) {
        refusal = "invalid_request";
    }
    refusal = refusal.empty() ? after.move(voucher) : refusal;
    if (refusal.empty() && voucher.text("kind") == "refund" && !voucher.shares.empty()) {
        refusal = after.takeFromReceivers(voucher);
    }
    if (!refusal.empty()) {
        refusals.insert(refusal);
        return refusal.substr(0, refusal.find(':'));
    }
    if (request.contains("date")) {
        after.dateBack(*this, voucher.date());
    }
    Voucher& posted = after.vouchers_[stringOf(request.at("order_no"))] = voucher;
    if (posted.text("kind") == "order" && posted.due == 0) {
        after.turns.insert(posted.amount() == 0 ? "free order" : "all funded");
        after.pay(posted, {});
    }
    *this = std::move(after);
    return "posted";
}

std::string LedgerModel::followRef(Voucher& voucher) {
    const auto found = vouchers_.find(stringOf(voucher.request.at("ref")));
    if (found == vouchers_.end()) {
        return "unknown_ref";
    }
    Voucher& original = found->second;
    const json::value& kind = original.request.at("kind");
    if (voucher.text("kind") == "confirm") {
        return confirm(voucher, original);
    }
    const bool reversal = voucher.text("kind") == "reversal";
    if (!reversal && voucher.text("kind") != "restock") {
        return voucher.text("kind") == "refund" ? refund(voucher, original) : end(voucher, original);
    }
    const bool tookStock =
        kind != "reversal" && std::ranges::any_of(original.stock, [](const auto& item) { return item.second < 0; });
    if (reversal ? kind != "transfer" && kind != "deduct" && kind != "restock" : !tookStock) {
        return "unknown_ref";
    }
    if (original.reversed) {
        return "already_reversed";
    }
    if (!reversal) {
        return giveBack(original, voucher.stock);
    }
    if (original.refunded > 0 ||
        std::ranges::any_of(original.returned, [](const auto& item) { return item.second > 0; })) {
        return "exceeds_original";
    }
    original.reversed = true;
    for (const auto& [account, amount] : original.money) {
        voucher.money[account] = -amount;
    }
    for (const auto& [sku, quantity] : original.stock) {
        voucher.stock[sku] = -quantity;
        if (original.request.contains("ref")) {
            vouchers_.at(stringOf(original.request.at("ref"))).returned[sku] -= quantity;
        }
    }
    return "";
}

std::string LedgerModel::giveBack(Voucher& original, const Changes& stock) {
    for (const auto& [sku, quantity] : stock) {
        original.returned[sku] += quantity;
        if (original.returned[sku] > (original.stock.contains(sku) ? -original.stock[sku] : 0)) {
            return "exceeds_original";
        }
    }
    return "";
}

std::string LedgerModel::move(const Voucher& voucher) {
    std::int64_t net = 0;
    for (const auto& [name, amount] : voucher.promised.empty() ? voucher.money : voucher.promised) {
        net += amount;
        if (!accounts.contains(name)) {
            return "unknown_account";
        }
    }
    if (!std::ranges::all_of(voucher.stock, [&](const auto& item) { return items.contains(item.first); })) {
        return "unknown_item";
    }
    // The platform has the other side of a payout, and of an order's refund.
    if (net != 0 && voucher.request.contains("lines")) {
        return "unbalanced";
    }
    for (const json::value& item : listIn(voucher.request, "items")) {
        const std::int64_t wanted = numberIn(item, "if_version");
        if (wanted != 0 && wanted != items[stringOf(item.at("sku"))].version) {
            return "version_conflict";
        }
    }
    const std::string refusal = moveStock(voucher);
    // Shares that the provider's money does not cover leave the merchant as a payout would.
    const std::int64_t cashOut = voucher.text("kind") == "order" ? sumOf(voucher.shares) - voucher.due : -net;
    return refusal.empty() ? moveMoney(voucher, cashOut) : refusal;
}

std::vector<std::string> LedgerModel::postBatch(const std::vector<json::object>& requests, bool atomic) {
    const LedgerModel before = *this;
    std::vector<std::string> verdicts;
    for (const json::object& request : requests) {
        const std::string verdict = post(request);
        if (atomic && verdict != "posted" && verdict != "replayed") {
            *this = before;
            std::vector<std::string> aborted;
            for (const json::object& other : requests) {
                const std::string known = repeat(other);
                aborted.push_back(&other == &request ? verdict : known.empty() ? "batch_aborted" : known);
            }
            return aborted;
        }
        verdicts.push_back(verdict);
    }
    return verdicts;
}

std::string LedgerModel::voidNumber(const std::string& orderNo) {
    const auto [voucher, isNew] = vouchers_.try_emplace(orderNo, Voucher{{{"kind", "void"}}});
    return voucher->second.request.at("kind") == "void" ? "voided" : "already_posted";
}

} // namespace counterfoil::test
