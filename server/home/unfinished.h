#pragma once

#include <filesystem>

namespace counterfoil::home {

/// The command that makes a data folder.
enum class Maker { Init, Restore, Demo };

/// The file that a maker keeps in the folder until its book is whole.
std::filesystem::path unfinishedMark(const std::filesystem::path& folder, Maker maker);

/// Throws a Failure that names the one way out if the folder bears the mark of a restore or a demo, unless that is
/// the command that asks.
void refuseUnfinished(const std::filesystem::path& folder, Maker asker = Maker::Init);

/// Whether the folder is missing, or holds nothing but a file system's own `lost+found`.
bool isVacant(const std::filesystem::path& folder);

} // namespace counterfoil::home
