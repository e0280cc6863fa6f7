#include "core/rules/engine/content.h"

#include "core/input/members.h"

#include <algorithm>
#include <array>

namespace counterfoil::rules {
namespace {

/// A member that may come unset: as `null`, or as the empty value of its type. A client may have one class for all
/// kinds, so that goes for the members of other kinds too.
struct Unsettable {
    std::string_view name;
    json::kind emptyAs = json::kind::null;
    /// The kinds for which the empty value stays: it means something, or must be refused.
    std::array<std::string_view, 4> keptBy{};
};

constexpr std::array unsettables{
    Unsettable{"memo"},
    Unsettable{"metadata"},
    Unsettable{"date", json::kind::string},
    Unsettable{"ref", json::kind::string},
    Unsettable{"account", json::kind::string},
    Unsettable{"currency", json::kind::string},
    Unsettable{"expires_in", json::kind::int64},
    Unsettable{"release_after", json::kind::int64},
    // A capture without an amount takes all of its hold, which whoever wrote 0 may not have meant.
    Unsettable{"amount", json::kind::int64, {"order", "capture", "refund", "payout"}},
    Unsettable{"lines", json::kind::array, {"transfer", "hold"}},
    Unsettable{"items", json::kind::array, {"deduct", "restock"}},
    Unsettable{"funding", json::kind::array},
    Unsettable{"splits", json::kind::array, {"refund"}},
};

bool isUnsetMember(const json::key_value_pair& member, const json::object& request) {
    if (!input::isBlank(member.value())) {
        return false;
    }
    const auto known = std::ranges::find(unsettables, std::string_view(member.key()), &Unsettable::name);
    if (known == unsettables.end()) {
        return false;
    }
    const json::value* kind = request.if_contains("kind");
    const auto isItsKind = [kind](std::string_view name) {
        return kind != nullptr && kind->is_string() && kind->get_string() == name;
    };
    return member.value().is_null() ||
           (member.value().kind() == known->emptyAs && std::ranges::none_of(known->keptBy, isItsKind));
}

bool hasUnsetNumber(const json::object& object, std::string_view name) {
    const json::value* value = object.if_contains(name);
    return value != nullptr && (value->is_null() || (value->is_int64() && value->get_int64() == 0));
}

void dropOtherSide(json::object& line) {
    // With one side only, as nearly always, a 0 stays to be refused.
    constexpr std::size_t membersWithOneSide = 2;
    for (const std::string_view side : {"debit", "credit"}) {
        if (line.size() > membersWithOneSide && hasUnsetNumber(line, side)) {
            line.erase(side);
        }
    }
}

void dropUnsetVersion(json::object& item) {
    if (hasUnsetNumber(item, "if_version")) {
        item.erase("if_version");
    }
}

void forEachObjectIn(json::object& request, std::string_view name, void (*change)(json::object&)) {
    if (json::value* list = request.if_contains(name); list != nullptr && list->is_array()) {
        for (json::value& element : list->get_array()) {
            if (json::object* object = element.if_object()) {
                change(*object);
            }
        }
    }
}

} // namespace

json::value contentOf(std::string_view request) {
    json::value content = input::parseWithNulls(request);
    if (json::object* members = content.if_object()) {
        for (auto* member = members->begin(); member != members->end();) {
            member = isUnsetMember(*member, *members) ? members->erase(member) : member + 1;
        }
        forEachObjectIn(*members, "lines", dropOtherSide);
        forEachObjectIn(*members, "items", dropUnsetVersion);
    }
    return content;
}

} // namespace counterfoil::rules
