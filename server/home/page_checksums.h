#pragma once

#include <filesystem>

namespace counterfoil::home {

/// Whether each page of an InnoDB file matches its checksum, read from the file while the server runs. The server
/// itself answers from memory where it can, and cuts a long value short at a damaged page without an error.
bool pagesAreWhole(const std::filesystem::path& file);

} // namespace counterfoil::home
