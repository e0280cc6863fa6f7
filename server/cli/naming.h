#pragma once

#include "core/office/ledger/naming.h"
#include "server/cli/command.h"

namespace counterfoil::cli {

/// An option such as --name, whose help starts with `what`.
inline Option nameOption(std::string option, const std::string& what) {
    return {std::move(option), "TEXT",
            what + ", in any script, of up to " + std::to_string(maxNameCharacters) +
                " characters; \"\" takes it away"};
}

/// Names the thing if the option was given, and then returns the name as it is kept.
inline std::optional<std::string> nameFrom(const Invocation& call, std::string_view option, const office::Deed& deed,
                                           const Nameable& thing) {
    const auto typed = call.text(option);
    return typed ? std::optional(office::setName(deed, thing, *typed)) : std::nullopt;
}

/// What to tell people after nameFrom.
inline std::string nameSentence(const std::string& name) {
    return name.empty() ? "The name is taken away." : "The name is now " + name + ".";
}

} // namespace counterfoil::cli
