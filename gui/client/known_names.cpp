#include "gui/client/known_names.h"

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

} // namespace counterfoil::gui
