#pragma once

#include "core/values/names.h"

namespace counterfoil::gui {

/// The names that the server's answers have brought lately. Memory stays flat however far one scrolls.
class KnownNames {
public:
    void learn(const Names& names);
    /// Those to ask about this thing.
    const Names& about(const Nameable& thing) const { return newer_.given().contains(thing) ? newer_ : older_; }
    Names mentionedIn(const Message& message) const;

private:
    /// Several times what the rows that the lists keep in memory can name.
    static constexpr std::size_t generation = 50'000;

    Names newer_;
    Names older_;
};

} // namespace counterfoil::gui
