#pragma once

#include "core/audit/pack.h"
#include "core/office/engine/deed.h"

namespace counterfoil::office {

/// The name of the data folder's key that signs packs.
inline constexpr std::string_view packKeyName = "audit-packs";

audit::PackFacts makePack(posting::Book& book, const Actor& actor, const audit::PackDates& dates,
                          std::string_view signingSeed, const std::filesystem::path& file,
                          const audit::Progress& progress);

json::object toJson(const audit::PackFacts& facts);
json::object toJson(const audit::Fault& fault);
/// The same with `detail_message`.
json::object toStaffJson(const audit::Fault& fault);

} // namespace counterfoil::office
