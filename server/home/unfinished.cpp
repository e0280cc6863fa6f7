#include "server/home/unfinished.h"

#include "core/values/problem.h"

#include <algorithm>

namespace counterfoil::home {
namespace {

std::string commandOf(Maker maker) {
    return maker == Maker::Init ? "init" : maker == Maker::Restore ? "restore" : "demo";
}

} // namespace

std::filesystem::path unfinishedMark(const std::filesystem::path& folder, Maker maker) {
    return folder / ("unfinished-" + commandOf(maker));
}

void refuseUnfinished(const std::filesystem::path& folder, Maker asker) {
    for (const Maker maker : {Maker::Restore, Maker::Demo}) {
        if (std::error_code unknown;
            maker != asker && std::filesystem::exists(unfinishedMark(folder, maker), unknown)) {
            throw Failure(Code::WrongState, "A " + commandOf(maker) + " into " + quote(folder.native()) +
                                                " has not finished. If it was cut short, run the same `counterfoil " +
                                                commandOf(maker) + "` again.");
        }
    }
}

bool isVacant(const std::filesystem::path& folder) {
    return !std::filesystem::exists(folder) ||
           (std::filesystem::is_directory(folder) &&
            std::all_of(std::filesystem::directory_iterator(folder), {},
                        [](const auto& entry) { return entry.path().filename() == "lost+found"; }));
}

} // namespace counterfoil::home
