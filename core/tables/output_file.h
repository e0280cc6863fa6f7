#pragma once

#include "core/values/message.h"

#include <QFileDevice>
#include <QTemporaryDir>

#include <filesystem>
#include <functional>
#include <memory>
#include <string_view>

namespace counterfoil::tables {

using ByteSink = std::function<void(std::string_view)>;

/// A file that appears whole, at `commit`, or not at all. "-" is standard output.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path path);

    void write(std::string_view bytes);
    /// For libraries that can only write a file by its name.
    void copyFrom(const std::filesystem::path& finished);
    void commit();
    /// For libraries that write by themselves; `commit` reports their errors.
    QFileDevice& device() { return *device_; }
    [[noreturn]] void fail(const Message& cause) const;

private:
    void check(bool succeeded) const;

    std::filesystem::path path_;
    std::unique_ptr<QFileDevice> device_;
};

/// A private folder for work in progress, removed with all it holds. The next process that needs one removes any that
/// a killed process left.
class Scratch {
public:
    Scratch();
    ~Scratch();
    std::filesystem::path operator/(std::string_view name) const;

private:
    QTemporaryDir folder_;
    /// The folder, open and locked.
    int lock_ = -1;
};

/// Opens a file to read, or throws a Failure that names it and the cause.
std::unique_ptr<QFileDevice> openInput(const std::filesystem::path& path);
/// Passes on all that is left of a device, in pieces.
void readAll(QIODevice& device, const ByteSink& sink);

} // namespace counterfoil::tables
