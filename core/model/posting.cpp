#include "core/model/posting.h"

#include <boost/json/monotonic_resource.hpp>

namespace counterfoil {
namespace {

/// Room on the stack for a usual posting, which spares the allocator twice for each voucher.
struct Scratch {
    std::array<unsigned char, 2048> bytes;
    json::monotonic_resource memory{bytes.data(), bytes.size()};
};

template <class Element, class Encode>
void encodeList(json::object& into, std::string_view name, const std::vector<Element>& elements, Encode encodeOne) {
    if (!elements.empty()) {
        json::array& array = into[name].emplace_array();
        for (const Element& element : elements) {
            encodeOne(array.emplace_back(nullptr), element);
        }
    }
}

template <class Decode>
auto decodeList(const json::object& from, std::string_view name, Decode decodeOne) {
    std::vector<std::invoke_result_t<Decode, const json::value&>> elements;
    if (const json::value* array = from.if_contains(name)) {
        elements.reserve(array->as_array().size());
        for (const json::value& element : array->as_array()) {
            elements.push_back(decodeOne(element));
        }
    }
    return elements;
}

void encodeLine(json::value& into, const Line& line) {
    into = {line.account.value, line.name.value, line.ofPlatform ? 1 : 0, line.change.minor(), line.after.minor()};
}

Line decodeLine(const json::value& line) {
    return {AccountId(line.at(0).as_int64()), AccountName(stringOf(line.at(1))), line.at(2).as_int64() != 0,
            Money(line.at(3).as_int64()), Money(line.at(4).as_int64())};
}

void encodeMove(json::value& into, const StockMove& move) {
    into = {move.item.value,   move.sku.value,      move.onHandChange, move.reservedChange,
            move.after.onHand, move.after.reserved, move.after.version};
}

StockMove decodeMove(const json::value& move) {
    return {ItemId(move.at(0).as_int64()),
            Sku(stringOf(move.at(1))),
            move.at(2).as_int64(),
            move.at(3).as_int64(),
            {move.at(4).as_int64(), move.at(5).as_int64(), move.at(6).as_int64()}};
}

} // namespace

WideSum Posting::merchantsGain() const {
    WideSum gain = 0;
    for (const Line& line : lines) {
        gain += line.ofPlatform ? 0 : line.change.minor();
    }
    return gain;
}

std::string encode(const Posting& posting) {
    Scratch scratch;
    json::object object(&scratch.memory);
    encodeList(object, "lines", posting.lines, encodeLine);
    encodeList(object, "holds", posting.holds, encodeLine);
    encodeList(object, "moves", posting.moves, encodeMove);
    encodeList(object, "standings", posting.standings, [](json::value& into, const auto& one) { into = toJson(one); });
    encodeList(object, "numbers", posting.numbers, [](json::value& into, const auto& number) { into = number; });
    if (posting.ref) {
        object["ref"] = json::array{posting.ref->seq.value, posting.ref->orderNo.value};
    }
    if (json::object details = toJson(posting.details); !details.empty()) {
        object["details"] = std::move(details);
    }
    return json::serialize(object);
}

Posting postingFromJson(const json::object& object) {
    Posting posting{.lines = decodeList(object, "lines", decodeLine),
                    .holds = decodeList(object, "holds", decodeLine),
                    .moves = decodeList(object, "moves", decodeMove),
                    .standings = decodeList(object, "standings", standingFromJson),
                    .numbers = decodeList(object, "numbers", stringOf)};
    if (const json::value* ref = object.if_contains("ref")) {
        posting.ref = Ref{Seq(ref->at(0).as_int64()), OrderNo(stringOf(ref->at(1)))};
    }
    if (const json::value* details = object.if_contains("details")) {
        posting.details = detailsFromJson(details->as_object());
    }
    return posting;
}

Posting decodePosting(std::string_view text) {
    Scratch scratch;
    return postingFromJson(json::parse(text, &scratch.memory).as_object());
}

} // namespace counterfoil
