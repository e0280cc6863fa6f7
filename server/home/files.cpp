#include "server/home/files.h"

#include "core/values/problem.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <system_error>
#include <thread>

namespace counterfoil::home {
namespace {

void giveToOwner(int descriptor, const std::filesystem::path& path) {
    const auto owner = ownerToActFor(path.parent_path());
    if (owner && ::fchown(descriptor, owner->user, owner->group) != 0) {
        failOn("change the owner of", path);
    }
}

} // namespace

void failOn(std::string_view verb, const std::filesystem::path& path) {
    const std::string reason = std::generic_category().message(errno);
    throw Failure(Code::Unavailable, "Cannot " + std::string(verb) + " " + quote(path.native()) + ": " + reason + ".");
}

Descriptor::Descriptor(const std::filesystem::path& path, int flags)
    : path_(path),
      descriptor_(::open(path.c_str(), flags | O_CLOEXEC | ((flags & O_CREAT) != 0 ? O_NOFOLLOW : 0), 0600)) {
    if (descriptor_ < 0) {
        failOn("open", path);
    }
    if ((flags & O_CREAT) != 0) {
        giveToOwner(descriptor_, path);
    }
}

Descriptor::~Descriptor() {
    ::close(descriptor_);
}

bool Descriptor::tryLock(int operation) const {
    const bool locked = ::flock(descriptor_, operation | LOCK_NB) == 0;
    if (!locked && errno != EWOULDBLOCK) {
        failOn("lock", path_);
    }
    return locked;
}

void Descriptor::lock(int operation, std::chrono::minutes patience, const std::function<void()>& meanwhile) const {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    for (; !tryLock(operation); std::this_thread::sleep_for(std::chrono::milliseconds(3))) {
        if (std::chrono::steady_clock::now() > deadline) {
            throw Failure(Code::Unavailable, "Another command has kept " +
                                                 quote(std::filesystem::weakly_canonical(path_).native()) +
                                                 " locked for " + std::to_string(patience.count()) +
                                                 " min. Let it finish, or end it, and try again.");
        }
        if (meanwhile) {
            meanwhile();
        }
    }
}

bool Descriptor::isDeleted() const {
    struct stat status = {};
    return ::fstat(descriptor_, &status) == 0 && status.st_nlink == 0;
}

std::optional<Owner> ownerToActFor(const std::filesystem::path& folder) {
    struct stat status = {};
    if (::geteuid() != 0 || ::stat(folder.c_str(), &status) != 0 || status.st_uid == 0) {
        return std::nullopt;
    }
    return Owner{status.st_uid, status.st_gid};
}

void flushFolder(const std::filesystem::path& folder) {
    if (::fsync(Descriptor(folder, O_RDONLY | O_DIRECTORY).get()) != 0) {
        failOn("flush", folder);
    }
}

void ensurePrivateFolder(const std::filesystem::path& folder) {
    const bool made = ::mkdir(folder.c_str(), S_IRWXU) == 0;
    if (!made && errno != EEXIST) {
        failOn("create", folder);
    }
    const Descriptor opened(folder, O_RDONLY | O_DIRECTORY);
    if (made) {
        giveToOwner(opened.get(), folder);
        flushFolder(folder.parent_path());
    }
    if (::fchmod(opened.get(), S_IRWXU) != 0) {
        failOn("keep other users out of", folder);
    }
}

std::optional<std::string> readSmallFile(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    if (file) {
        return std::string(std::istreambuf_iterator<char>(file), {});
    }
    if (errno != ENOENT && errno != ENOTDIR) {
        failOn("read", path);
    }
    return std::nullopt;
}

void writeSmallFile(const std::filesystem::path& path, std::string_view bytes) {
    const std::filesystem::path draft = path.native() + ".new";
    const Descriptor file(draft, O_WRONLY | O_CREAT | O_TRUNC);
    errno = ENOSPC; // what a short write means
    if (::write(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes) || ::fsync(file.get()) != 0 ||
        std::rename(draft.c_str(), path.c_str()) != 0) {
        failOn("write", path);
    }
    flushFolder(path.parent_path());
}

} // namespace counterfoil::home
