#include "core/office/proposals/proposal_type.h"

#include "core/values/message.h"

namespace counterfoil::office {

std::string Planning::text(std::string_view name, std::size_t mostBytes) const {
    const auto field = terms.optional(name);
    return field ? field->text(mostBytes) : "";
}

bool Planning::flag(std::string_view name) const {
    const auto field = terms.optional(name);
    return field && field->boolean();
}

std::optional<MerchantCode> Planning::merchant() const {
    const auto field = terms.optional("merchant");
    return field && field->value() != "" ? std::optional(field->name<MerchantCode>()) : std::nullopt;
}

std::int64_t numberIn(const input::Field& term) {
    if (!term.value().is_string()) {
        return term.integer(1, maxExact);
    }
    const std::string spelt = stringOf(term.value());
    const auto parsed = parseInteger(spelt);
    if (!parsed) {
        throw Failure(Code::NotFound, Message::of("The path has %1 where a number belongs.", quote(spelt)));
    }
    return *parsed;
}

} // namespace counterfoil::office
