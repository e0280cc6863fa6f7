#include "core/rules/engine/receipt.h"

#include "core/input/strict_json.h"
#include "core/model/kinds.h"

#include <boost/json/monotonic_resource.hpp>

namespace counterfoil::rules {
namespace {

void addLines(json::array& into, const Posting& posting) {
    for (const Line& line : posting.lines) {
        // The platform's balances are not the merchant's business.
        if (!line.ofPlatform) {
            json::object& shown = into.emplace_back(json::object_kind).get_object();
            shown["account"] = line.name.value;
            shown[line.change < Money() ? "debit" : "credit"] = std::abs(line.change.minor());
            shown["balance_after"] = line.after.minor();
        }
    }
}

void addItems(json::array& into, const Posting& posting) {
    for (const StockMove& move : posting.moves) {
        json::object& shown = into.emplace_back(json::object_kind).get_object();
        shown["sku"] = move.sku.value;
        shown["quantity"] = std::max(std::abs(move.onHandChange), std::abs(move.reservedChange));
        shown["on_hand_change"] = move.onHandChange;
        shown["available_after"] = move.after.available();
        shown["version"] = move.after.version;
    }
}

} // namespace

void appendMetadata(std::string& object, std::string_view request) {
    // Most requests have none, and need no second parse. A backslash could be hiding the name.
    if (request.find("\"metadata\"") == std::string_view::npos && request.find('\\') == std::string_view::npos) {
        return;
    }
    for (const input::RawMember& member : input::splitObject(request)) {
        if (member.name == "metadata" && member.text != "null") {
            object.insert(object.size() - 1, ",\"metadata\":" + input::minify(member.text));
        }
    }
}

std::string receiptOf(const Voucher& voucher) {
    std::array<unsigned char, 6144> scratch;
    json::monotonic_resource memory(scratch.data(), scratch.size());
    const json::value stored = json::parse(voucher.posting, &memory);
    const Posting posting = postingFromJson(stored.as_object());
    json::object receipt(16, &memory);
    receipt["voucher_no"] = voucher.number();
    receipt["seq"] = voucher.seq.value;
    receipt["order_no"] = voucher.key.name.value;
    receipt["kind"] = voucher.kind;
    receipt["date"] = formatDate(voucher.date);
    receipt["posted_at"] = formatInstant(voucher.postedAt);
    receipt["hash"] = toHex(voucher.hash);
    if (posting.ref) {
        receipt["ref"] = posting.ref->orderNo.value;
    }
    if (voucher.amount != Money() || voucher.kind == kinds::order) {
        receipt["currency"] = voucher.currency.code();
        receipt["amount"] = voucher.amount.minor();
    }
    addLines(receipt["lines"].emplace_array(), posting);
    addItems(receipt["items"].emplace_array(), posting);
    // As they were stored, so that a replay does not depend on how this version would store them.
    if (const json::value* details = stored.as_object().if_contains("details")) {
        for (const auto& detail : details->as_object()) {
            receipt[detail.key()] = detail.value();
        }
    }
    if (!voucher.memo.empty()) {
        receipt["memo"] = voucher.memo;
    }
    std::string text = json::serialize(receipt);
    appendMetadata(text, voucher.request);
    return text;
}

std::string dryRunReceiptOf(const Voucher& voucher) {
    const std::string receipt = receiptOf(voucher);
    // Joined as text, to keep the spelling of the numbers in its metadata.
    std::string text = R"({"dry_run":true)";
    for (const auto& [name, value] : input::splitObject(receipt)) {
        if (name != "voucher_no" && name != "seq" && name != "posted_at" && name != "hash") {
            text.append(",\"").append(name).append("\":").append(value);
        }
    }
    return text + '}';
}

} // namespace counterfoil::rules
