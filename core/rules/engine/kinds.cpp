#include "core/rules/engine/kinds.h"

#include "core/values/message.h"

#include <algorithm>

namespace counterfoil::rules {
namespace {

bool mayUse(Origin origin, const Kind& kind) {
    return kind.parse != nullptr && (origin == Origin::Platform || kind.openTo == Origin::Merchant);
}

template <class Predicate>
std::vector<std::string_view> namesWhere(Predicate wanted) {
    std::vector<std::string_view> names;
    for (const Kind& kind : allKinds) {
        if (wanted(kind)) {
            names.push_back(kind.name);
        }
    }
    return names;
}

} // namespace

const Kind& traitsOf(std::string_view kind) {
    static constexpr Kind unknown;
    const auto found = std::ranges::find(allKinds, kind, &Kind::name);
    return found != allKinds.end() ? *found : unknown;
}

const Kind& findKind(const input::Field& name, Origin origin) {
    if (const json::string* text = name.value().if_string()) {
        if (const Kind& kind = traitsOf(*text); mayUse(origin, kind)) {
            return kind;
        }
    }
    std::string choices;
    for (const std::string_view choice : namesWhere([origin](const Kind& kind) { return mayUse(origin, kind); })) {
        choices += (choices.empty() ? "" : ", ") + std::string(choice);
    }
    name.reject(Message::of("must be one of %1", choices));
}

std::vector<std::string_view> kindNames() {
    std::vector<std::string_view> names = namesWhere([](const Kind& /*kind*/) { return true; });
    std::ranges::sort(names);
    return names;
}

std::vector<std::string_view> kindsWithoutTurnover() {
    return namesWhere([](const Kind& kind) { return kind.turnover != Turnover::Counted; });
}

} // namespace counterfoil::rules
