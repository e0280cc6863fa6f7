#include "server/cli/demo_desk.h"

#include "core/office/staff/sessions.h"

#include <sys/prctl.h>

#include <csignal>
#include <iomanip>
#include <iostream>
#include <sstream>

namespace counterfoil::cli {
namespace {

/// Can both make drafts and approve the clerk's.
constexpr const char* demoDeskUser = "approver";

} // namespace

bool hasDisplay() {
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY");
}

std::filesystem::path deskProgram() {
    return std::filesystem::read_symlink("/proc/self/exe").replace_filename("counterfoil-desk");
}

std::string howToUseDesk(const std::string& program, const std::string& url, const json::object& notes) {
    std::ostringstream text;
    text << "The staff's desk"
         << (hasDisplay() ? "" : " needs a display, and there is none here. Where there is one, it")
         << " opens with:\n\n  " << program << " --server " << url << "\n\n"
         << "Search it for " << stringOf(notes.at("sent_again")) << ", which was sent again and again, and for "
         << stringOf(notes.at("paid_twice")) << ", which was paid twice.\n"
         << "Its users are named after their roles, and have these passwords:\n\n";
    for (const auto& user : notes.at("passwords").as_object()) {
        text << "  " << std::left << std::setw(10) << std::string(user.key()) << stringOf(user.value()) << '\n';
    }
    return text.str() + '\n';
}

DemoDesk::DemoDesk(posting::Book& book, const office::SealingKey& key, const std::string& url,
                   const json::object& notes) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    try {
        const std::string password = stringOf(notes.at("passwords").at(demoDeskUser));
        const auto outcome = office::signIn(book, key, {UserName(demoDeskUser), password}, "127.0.0.1");
        if (const auto* signedIn = std::get_if<office::SignedIn>(&outcome)) {
            // Never on the command line, which every user of the machine can read.
            environment.insert("COUNTERFOIL_DESK_TOKEN", signedIn->token.c_str());
        }
    } catch (const Failure&) {
        std::cerr << "The " << demoDeskUser << "'s password has been changed, so the desk will ask for it.\n";
    }
    process_.setProcessEnvironment(environment);
    process_.setProcessChannelMode(QProcess::ForwardedChannels);
    // So that it also closes when the demo is killed.
    process_.setChildProcessModifier([] { ::prctl(PR_SET_PDEATHSIG, SIGTERM); });
    process_.start(deskProgram().c_str(), {"--server", url.c_str()});
    if (!process_.waitForStarted()) {
        std::cerr << "The desk did not open: " << process_.errorString().toStdString() << '\n';
    }
}

DemoDesk::~DemoDesk() {
    process_.terminate();
    process_.waitForFinished();
}

} // namespace counterfoil::cli
