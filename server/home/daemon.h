#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace counterfoil::home {

/// A program that runs in a folder, answers on `socket` there, and may outlive the process that started it.
///
/// It holds a POSIX lock on a file in that folder. The kernel names the lock's holder and frees it when the program
/// ends, so a stale pid file, a reused pid or a copy of the folder can never point at the wrong process.
class Daemon {
public:
    Daemon(std::filesystem::path folder, std::filesystem::path log)
        : folder_(std::move(folder)), log_(std::move(log)) {}

    /// Starts it in a session of its own, away from the terminal's signals, with none of this process's descriptors
    /// or environment. Its output is added to the log. A keeper stops it once no process holds a lock on `users`.
    void start(const std::vector<std::string>& command, const std::filesystem::path& users);
    /// Whether the program that start() began is still there.
    bool startedAndAlive();
    /// The running program, whoever started it. Zero if it is in another pid namespace.
    std::optional<pid_t> pid() const;
    /// Asks the program to end, and waits until it has.
    void stop();
    /// Ends it at once, for files that are to be thrown away.
    void kill();

    /// The line of the log, since start(), that best explains a failure.
    std::string complaint() const;

private:
    std::filesystem::path folder_;
    std::filesystem::path log_;
    std::uintmax_t logStart_ = 0;
    pid_t child_ = 0;
};

} // namespace counterfoil::home
