#include "core/values/problem.h"

namespace counterfoil {

Message messageOf(const std::exception& error) {
    const auto* worded = dynamic_cast<const WordedError*>(&error);
    return worded != nullptr ? worded->message() : Message::verbatim(error.what());
}

std::string quote(std::string_view text) {
    constexpr std::size_t longest = 160;
    // As a JSON string, in which bytes that are not UTF-8, and a character that the cut split, are replaced.
    return Message::verbatim(std::string(text.substr(0, longest)) + (text.size() > longest ? "…" : "")).wireText();
}

} // namespace counterfoil
