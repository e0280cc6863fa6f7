#pragma once

#include "core/tables/export.h"
#include "core/tables/preview.h"

// Help with the files that staff hand in. `type` is an import's, `bill` or `bank-statement`; any other is an
// `invalid_request`.
namespace counterfoil::office {

/// A file to fill in, with headers in that language.
std::string fileTemplate(std::string_view type, tables::Format format, Language language);

/// Stores nothing. Throws the Failure that the file's header would get if it were handed in.
tables::Preview previewFile(std::string_view type, std::string_view file, const std::optional<std::string>& encoding);

} // namespace counterfoil::office
