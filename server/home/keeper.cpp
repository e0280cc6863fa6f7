#include "server/home/keeper.h"

#include <poll.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <string_view>

namespace counterfoil::home {
namespace {

/// Long enough to write out a large buffer pool.
constexpr std::chrono::minutes longestStop(2);
constexpr std::chrono::seconds longestDeath(30);

bool greets(const sockaddr_un& socket) {
    constexpr int patienceMs = 1000;
    pollfd caller{::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0), POLLIN, 0};
    char first = 0;
    const bool greeted = ::connect(caller.fd, reinterpret_cast<const sockaddr*>(&socket), sizeof socket) == 0 &&
                         ::poll(&caller, 1, patienceMs) == 1 && ::read(caller.fd, &first, 1) == 1;
    ::close(caller.fd);
    return greeted;
}

/// Otherwise `ps` would show the command that started the daemon long after it has ended.
void takeKeeperTitle(std::size_t titleBytes) {
    constexpr std::string_view title = "mariadb-keeper";
    ::prctl(PR_SET_NAME, title.data());
    std::fill_n(program_invocation_name, titleBytes, '\0');
    title.copy(program_invocation_name, std::max<std::size_t>(titleBytes, 1) - 1);
}

} // namespace

sockaddr_un socketAddress(const std::filesystem::path& path) {
    sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
    path.native().copy(address.sun_path, sizeof address.sun_path - 1);
    return address;
}

bool endDaemon(pid_t daemon, const sockaddr_un& socket, const std::function<bool()>& isAlive) {
    constexpr int pauseMs = 2;
    const auto began = std::chrono::steady_clock::now();
    for (int sent = 0; isAlive(); ::poll(nullptr, 0, pauseMs)) {
        const auto waited = std::chrono::steady_clock::now() - began;
        const int due = waited > longestStop ? SIGKILL : sent == 0 && greets(socket) ? SIGTERM : sent;
        if (waited > longestStop + longestDeath || (due != sent && ::kill(daemon, due) != 0 && errno != ESRCH)) {
            return false;
        }
        sent = due;
    }
    return true;
}

void forkUnderKeeper(int users, const sockaddr_un& socket, std::size_t titleBytes) {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        std::signal(number, SIG_DFL);
    }
    struct sigaction endWithDaemon = {};
    endWithDaemon.sa_flags = SA_NOCLDSTOP;
    endWithDaemon.sa_handler = [](int) {
        ::wait(nullptr);
        ::_exit(0);
    };
    ::sigaction(SIGCHLD, &endWithDaemon, nullptr);

    const pid_t daemon = ::_Fork();
    if (daemon == 0) {
        return;
    }
    ::dup2(users, STDIN_FILENO);
    ::closefrom(STDERR_FILENO + 1);
    takeKeeperTitle(titleBytes);
    // The lock also keeps a new user waiting until the daemon has gone.
    if (daemon > 0 && ::flock(STDIN_FILENO, LOCK_EX) == 0) {
        // Not left to the handler, which ThreadSanitizer holds back in a forked process.
        endDaemon(daemon, socket, [daemon] { return ::waitpid(daemon, nullptr, WNOHANG) == 0; });
    }
    ::_exit(1);
}

} // namespace counterfoil::home
