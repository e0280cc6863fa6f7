#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace counterfoil::home {

/// Throws a Failure that says what could not be done to the path, and why (from errno).
[[noreturn]] void failOn(std::string_view verb, const std::filesystem::path& path);

/// An open file or folder. Programs that this one starts do not inherit it.
class Descriptor {
public:
    /// A file made by O_CREAT is for the owner of its folder alone.
    Descriptor(const std::filesystem::path& path, int flags);
    ~Descriptor();
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    int get() const { return descriptor_; }
    /// flock(2), which ends with the descriptor, however the process ends. False if it is taken.
    bool tryLock(int operation) const;
    /// Throws a Failure if it stays taken for so long. `meanwhile` may throw to give up sooner.
    void lock(int operation, std::chrono::minutes patience, const std::function<void()>& meanwhile = {}) const;
    /// Whether it has been deleted since it was opened.
    bool isDeleted() const;

private:
    std::filesystem::path path_;
    int descriptor_;
};

struct Owner {
    uid_t user;
    gid_t group;
};

/// The owner of the folder, if this process is root and the owner is not. What root does in another's folder it does
/// in their name, or they could not use the folder afterwards.
std::optional<Owner> ownerToActFor(const std::filesystem::path& folder);

/// Makes the names in the folder durable.
void flushFolder(const std::filesystem::path& folder);

/// Makes the folder if it is missing, and closes it to everybody but its owner.
void ensurePrivateFolder(const std::filesystem::path& folder);

/// Empty if there is no such file.
std::optional<std::string> readSmallFile(const std::filesystem::path& path);

/// Replaces the file durably and in one step. The caller holds a lock against other writers.
void writeSmallFile(const std::filesystem::path& path, std::string_view bytes);

} // namespace counterfoil::home
