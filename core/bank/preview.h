#pragma once

#include "core/tables/preview.h"

namespace counterfoil::bank {

/// The first lines of a statement, for which the start of a text file is enough.
tables::Preview previewStatement(QIODevice& file, const std::optional<std::string>& encoding);

} // namespace counterfoil::bank
