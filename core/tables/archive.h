#pragma once

#include "core/tables/output_file.h"

#include <map>
#include <span>
#include <vector>

struct zip;
struct zip_file;

// Readers count the bytes that they really unpack, whatever the archive claims. They stop at the caller's limit, and at
// 16 MiB plus 100 times the archive's own size.
namespace counterfoil::tables {

inline constexpr std::int64_t maxZipMembers = 1000;

std::int64_t mostUnpackedFrom(std::uintmax_t packedBytes);

bool isGzip(QIODevice& file);
bool isZip(QIODevice& file);

void gunzip(QIODevice& file, std::int64_t limit, const ByteSink& sink);

struct ZipDiscarder {
    void operator()(zip* archive) const;
    void operator()(zip_file* member) const;
};

class ZipReader {
public:
    /// A file that is being unpacked. The archive must outlive it.
    class Member {
    public:
        /// Empty at the end. It is good until the next call.
        std::string_view next();

    private:
        friend ZipReader;

        std::unique_ptr<zip_file, ZipDiscarder> file_;
        std::string name_;
        std::int64_t left_ = 0;
        std::string piece_;
    };

    explicit ZipReader(const std::filesystem::path& file, std::int64_t mostMembers = maxZipMembers);
    /// The bytes must outlive it.
    explicit ZipReader(std::span<const char> bytes);

    /// As stored, in no known encoding. An archive that has a name twice is refused.
    const std::vector<std::string>& names() const { return names_; }
    Member open(const std::string& name, std::int64_t limit) const;
    void read(const std::string& name, std::int64_t limit, const ByteSink& sink) const;

private:
    void list(std::uintmax_t packedBytes, std::int64_t mostMembers);

    std::unique_ptr<zip, ZipDiscarder> archive_;
    std::vector<std::string> names_;
    std::map<std::string, std::int64_t> places_;
};

struct ZipMember {
    std::string name;
    std::filesystem::path content;
};

/// `onProgress` gets 0 to 1, and may throw to stop.
void writeZip(OutputFile& out, const std::vector<ZipMember>& members, const std::function<void(double)>& onProgress);

/// Gathers pieces into lines, and passes each on without its line feed.
class LineSplitter {
public:
    LineSplitter(std::size_t longest, ByteSink onLine) : longest_(longest), onLine_(std::move(onLine)) {}

    void add(std::string_view bytes);
    /// Passes on a last line that has no line feed.
    void finish();

private:
    std::size_t longest_;
    ByteSink onLine_;
    std::string line_;
};

} // namespace counterfoil::tables
