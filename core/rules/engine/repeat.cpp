#include "core/rules/engine/repeat.h"

#include "core/input/strict_json.h"
#include "core/model/kinds.h"
#include "core/rules/engine/content.h"
#include "core/values/message.h"

namespace counterfoil::rules {
namespace {

constexpr std::size_t maxDifferences = 100;

/// A null side is a member or element that is absent there.
void collectDifferences(const json::value* left, const json::value* right, const std::string& pointer,
                        std::vector<std::string>& found) {
    if (found.size() == maxDifferences) {
        return;
    }
    const bool both = left != nullptr && right != nullptr;
    if (both && left->is_object() && right->is_object()) {
        for (const auto& member : left->get_object()) {
            collectDifferences(&member.value(), right->get_object().if_contains(member.key()),
                               input::pointerTo(pointer, member.key()), found);
        }
        for (const auto& member : right->get_object()) {
            if (!left->get_object().contains(member.key())) {
                collectDifferences(nullptr, &member.value(), input::pointerTo(pointer, member.key()), found);
            }
        }
    } else if (both && left->is_array() && right->is_array()) {
        for (std::size_t at = 0; at < std::max(left->get_array().size(), right->get_array().size()); ++at) {
            collectDifferences(left->get_array().if_contains(at), right->get_array().if_contains(at),
                               input::pointerTo(pointer, at), found);
        }
    } else if (!both || *left != *right) {
        found.push_back(pointer);
    }
}

} // namespace

std::vector<std::string> differences(const json::value& left, const json::value& right) {
    std::vector<std::string> found;
    collectDifferences(&left, &right, "", found);
    return found;
}

std::optional<Problem> judgeRepeat(const Voucher& original, const Request& request) {
    if (original.request == request.raw) {
        return std::nullopt;
    }
    const std::string number = quote(request.key.name.value);
    if (original.kind == kinds::voided) {
        return Problem{Code::Voided, Message::of("Order number %1 was voided.", number)};
    }
    if (request.kind == kinds::voided) {
        return Problem{Code::AlreadyPosted,
                       Message::of("Order number %1 has been posted; reverse it instead.", number)};
    }
    const auto pointers = differences(contentOf(original.request), contentOf(request.raw));
    if (pointers.empty()) {
        return std::nullopt;
    }
    return Problem{
        Code::OrderNoConflict,
        Message::of("Order number %1 was posted with other content, first at %2.", number, quote(pointers.front())),
        {{"differences", pointers}}};
}

} // namespace counterfoil::rules
