#include "gui/client/known_names.h"

#include "core/values/mention.h"

#include <utility>

namespace counterfoil::gui {

void KnownNames::learn(const Names& names) {
    if (newer_.given().size() >= generation) {
        older_ = std::exchange(newer_, {});
    }
    for (const auto& [thing, name] : names.given()) {
        newer_.set(thing, name);
    }
}

Names KnownNames::mentionedIn(const Message& message) const {
    Names names;
    for (const Nameable& thing : nameablesIn(message)) {
        if (const auto& given = about(thing).given(); given.contains(thing)) {
            names.set(thing, given.at(thing));
        }
    }
    return names;
}

} // namespace counterfoil::gui
