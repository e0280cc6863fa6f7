#pragma once

#include "core/office/engine/secrets.h"
#include "core/posting/book.h"

#include <QProcess>

#include <filesystem>

namespace counterfoil::cli {

bool hasDisplay();
/// Where `counterfoil-desk` would be: beside this program.
std::filesystem::path deskProgram();
/// The demo's users and what to try, ending in an empty line.
std::string howToUseDesk(const std::string& program, const std::string& url, const json::object& notes);

/// The desk, signed in to the demo's book, for as long as this lives or until the user closes it.
class DemoDesk {
public:
    DemoDesk(posting::Book& book, const office::SealingKey& key, const std::string& url, const json::object& notes);
    ~DemoDesk();

private:
    QProcess process_;
};

} // namespace counterfoil::cli
