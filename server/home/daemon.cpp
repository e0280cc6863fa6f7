#include "server/home/daemon.h"

#include "core/values/problem.h"
#include "server/home/files.h"
#include "server/home/keeper.h"

#include <fcntl.h>
#include <grp.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>

namespace counterfoil::home {
namespace {

constexpr const char* runningLockName = "running.lock";
constexpr const char* socketName = "socket";
constexpr std::uintmax_t largestLog = 1 << 20;

struct flock wholeFileLock() {
    return {.l_type = F_WRLCK, .l_whence = SEEK_SET};
}

struct Launch {
    char* const* command;
    const char* folder;
    int log;
    int users;
    sockaddr_un socket;
    std::size_t titleBytes;
    std::optional<Owner> owner;
};

/// Runs between fork and exec, where only async-signal-safe calls are allowed.
[[noreturn]] void becomeDaemon(const Launch& launch) {
    constexpr int couldNotStart = 127;
    sigset_t none;
    sigemptyset(&none);
    ::pthread_sigmask(SIG_SETMASK, &none, nullptr);
    ::setsid();
    ::umask(S_IRWXG | S_IRWXO);
    ::dup2(launch.log, STDOUT_FILENO);
    ::dup2(launch.log, STDERR_FILENO);
    ::dup2(::open("/dev/null", O_RDONLY), STDIN_FILENO);
    const std::optional<Owner>& owner = launch.owner;
    if (::chdir(launch.folder) != 0 ||
        (owner && (::setgroups(0, nullptr) != 0 || ::setgid(owner->group) != 0 || ::setuid(owner->user) != 0))) {
        ::_exit(couldNotStart);
    }
    forkUnderKeeper(launch.users, launch.socket, launch.titleBytes);

    // Inherited locks last until exec, by which time this process holds its own.
    for (int descriptor = STDERR_FILENO + 1;
         ::close_range(descriptor, ~0U, CLOSE_RANGE_CLOEXEC) != 0 && descriptor < 1024; ++descriptor) {
        ::fcntl(descriptor, F_SETFD, FD_CLOEXEC); // kernels before 5.11
    }
    const struct flock lock = wholeFileLock();
    const std::array<char*, 1> noEnvironment{};
    if (::fcntl(::open(runningLockName, O_RDWR | O_CREAT, S_IRUSR | S_IWUSR), F_SETLK, &lock) == 0) {
        ::execve(launch.command[0], launch.command, noEnvironment.data());
    }
    ::_exit(couldNotStart);
}

} // namespace

void Daemon::start(const std::vector<std::string>& command, const std::filesystem::path& users) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (const std::string& word : command) {
        arguments.push_back(const_cast<char*>(word.c_str()));
    }
    arguments.push_back(nullptr);

    if (std::filesystem::exists(log_) && std::filesystem::file_size(log_) > largestLog) {
        std::filesystem::rename(log_, log_.native() + ".old");
    }
    const Descriptor log(log_, O_WRONLY | O_CREAT | O_APPEND);
    logStart_ = std::filesystem::file_size(log_);
    const Descriptor usersForKeeper(users, O_RDWR | O_CREAT);
    const Launch launch{.command = arguments.data(),
                        .folder = folder_.c_str(),
                        .log = log.get(),
                        .users = usersForKeeper.get(),
                        .socket = socketAddress(socketName),
                        .titleBytes = readSmallFile("/proc/self/cmdline").value_or("").size(),
                        .owner = ownerToActFor(folder_)};

    startedAndAlive(); // collects an earlier child
    const pid_t child = ::fork();
    if (child < 0) {
        failOn("start", command.front());
    }
    if (child == 0) {
        becomeDaemon(launch);
    }
    child_ = child;
}

bool Daemon::startedAndAlive() {
    if (child_ != 0 && ::waitpid(child_, nullptr, WNOHANG) != 0) {
        child_ = 0;
    }
    return child_ != 0;
}

std::optional<pid_t> Daemon::pid() const {
    const Descriptor file(folder_ / runningLockName, O_RDWR | O_CREAT);
    struct flock lock = wholeFileLock();
    if (::fcntl(file.get(), F_GETLK, &lock) != 0) {
        failOn("test the lock on", folder_ / runningLockName);
    }
    return lock.l_type == F_UNLCK ? std::nullopt : std::optional(lock.l_pid);
}

void Daemon::stop() {
    const auto running = pid();
    const auto isAlive = [this] { return pid() || startedAndAlive(); };
    // One in another pid namespace is left to its keeper.
    if (running > 0 && !endDaemon(*running, socketAddress(folder_ / socketName), isAlive)) {
        throw Failure(Code::Unavailable,
                      "The private database, process " + std::to_string(*running) + ", does not end.");
    }
}

void Daemon::kill() {
    if (const auto running = pid(); running > 0) {
        ::kill(*running, SIGKILL);
    }
    stop();
}

std::string Daemon::complaint() const {
    std::ifstream log(log_);
    log.seekg(static_cast<std::streamoff>(logStart_));
    std::string last;
    for (std::string line; std::getline(log, line); last = line) {
        if (line.find("[ERROR]") != std::string::npos) {
            return line.substr(line.find("[ERROR]"));
        }
    }
    return last;
}

} // namespace counterfoil::home
