#pragma once

#include <sys/types.h>
#include <sys/un.h>

#include <filesystem>
#include <functional>

// Ending a daemon. A keeper runs between fork and exit, so all but socketAddress make only async-signal-safe calls.
namespace counterfoil::home {

sockaddr_un socketAddress(const std::filesystem::path& path);

/// Sends SIGTERM once the daemon greets callers on its socket: mariadbd hangs for good on one that comes while it is
/// starting. Sends SIGKILL, from which it recovers as from a crash, if it has not ended after 2 minutes.
/// False if it cannot be signalled, or outlasts that too.
bool endDaemon(pid_t daemon, const sockaddr_un& socket, const std::function<bool()>& isAlive);

/// Forks, and returns in the child, which is to become the daemon. The parent stays as its keeper: it ends when the
/// daemon does, and ends the daemon once it can lock `users` exclusively, which shows that they have all been killed.
/// `titleBytes` is the length of this process's command line, which the keeper replaces with its own name.
void forkUnderKeeper(int users, const sockaddr_un& socket, std::size_t titleBytes);

} // namespace counterfoil::home
