#include "core/tables/archive.h"

#include "core/values/message.h"
#include "core/values/problem.h"

#include <zip.h>
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <utility>

namespace counterfoil::tables {
namespace {

constexpr std::size_t unpackedPieceBytes = 256 * 1024;

/// Bills and packs shrink about ten times, and a bomb a thousand.
constexpr std::int64_t maxSwelling = 100;
constexpr std::int64_t harmlessUnpackedBytes = 16 << 20;

[[noreturn]] void refuseSwollen(std::int64_t limit) {
    throw Failure(Code::TooLarge, Message::of("The archive unpacks to more than %1 MiB.", limit >> 20));
}

ByteSink limitedTo(std::int64_t limit, const ByteSink& sink) {
    return [limit, &sink, left = limit](std::string_view bytes) mutable {
        left -= std::ssize(bytes);
        if (left < 0) {
            refuseSwollen(limit);
        }
        sink(bytes);
    };
}

[[noreturn]] void refuseArchive(const Message& cause) {
    throw Failure(Code::InvalidRequest, Message::of("The archive cannot be unpacked: %1.", cause));
}

Message zipErrorText(int code) {
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    Message text = Message::verbatim(zip_error_strerror(&error));
    zip_error_fini(&error);
    return text;
}

zip_stat_t statOf(zip* archive, zip_int64_t member) {
    zip_stat_t stat;
    if (zip_stat_index(archive, member, 0, &stat) != 0) {
        refuseArchive(Message::verbatim(zip_strerror(archive)));
    }
    return stat;
}

/// Carries an exception across libzip, which is C.
struct ZipWatcher {
    const std::function<void(double)>& onProgress;
    std::exception_ptr stopped;

    static void progress(zip* /*archive*/, double done, void* self) {
        try {
            static_cast<ZipWatcher*>(self)->onProgress(done);
        } catch (...) {
            static_cast<ZipWatcher*>(self)->stopped = std::current_exception();
        }
    }

    static int cancelled(zip* /*archive*/, void* self) { return static_cast<ZipWatcher*>(self)->stopped ? 1 : 0; }
};

void zipInto(const std::filesystem::path& file, zip_int32_t method, const OutputFile& out,
             const std::vector<ZipMember>& members, const std::function<void(double)>& onProgress) {
    ZipWatcher watcher{onProgress};
    int error = 0;
    std::unique_ptr<zip, ZipDiscarder> archive(zip_open(file.c_str(), ZIP_CREATE | ZIP_TRUNCATE, &error));
    if (!archive) {
        out.fail(zipErrorText(error));
    }
    for (const ZipMember& member : members) {
        zip_source_t* source = zip_source_file(archive.get(), member.content.c_str(), 0, 0);
        const zip_int64_t at = source != nullptr ? zip_file_add(archive.get(), member.name.c_str(), source, 0) : -1;
        if (at < 0) {
            zip_source_free(source);
            out.fail(Message::verbatim(zip_strerror(archive.get())));
        }
        // libzip's default is the slowest level, which saves little on text that is largely hashes.
        zip_set_file_compression(archive.get(), at, method, 2);
    }
    zip_register_progress_callback_with_state(archive.get(), 0.002, ZipWatcher::progress, nullptr, &watcher);
    zip_register_cancel_callback_with_state(archive.get(), ZipWatcher::cancelled, nullptr, &watcher);
    zip* closing = archive.release();
    if (zip_close(closing) != 0) {
        archive.reset(closing);
    }
    if (watcher.stopped) {
        std::rethrow_exception(watcher.stopped);
    }
    if (archive) {
        out.fail(Message::verbatim(zip_strerror(archive.get())));
    }
}

} // namespace

std::int64_t mostUnpackedFrom(std::uintmax_t packedBytes) {
    return harmlessUnpackedBytes + maxSwelling * static_cast<std::int64_t>(packedBytes);
}

bool isGzip(QIODevice& file) {
    return file.peek(2) == "\x1F\x8B";
}

bool isZip(QIODevice& file) {
    return file.peek(4) == "PK\x03\x04";
}

void gunzip(QIODevice& file, std::int64_t limit, const ByteSink& sink) {
    constexpr int gzipOnly = 16;
    z_stream stream{};
    if (inflateInit2(&stream, gzipOnly + MAX_WBITS) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> release(&stream, inflateEnd);
    const ByteSink counted = limitedTo(std::min(limit, mostUnpackedFrom(file.size())), sink);
    std::string piece(unpackedPieceBytes, '\0');
    int status = Z_OK;
    readAll(file, [&](std::string_view packed) {
        stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
        stream.avail_in = static_cast<uInt>(packed.size());
        while (stream.avail_in > 0) {
            // A gzip file may be several joined end to end.
            if (status == Z_STREAM_END) {
                inflateReset(&stream);
            }
            stream.next_out = reinterpret_cast<Bytef*>(piece.data());
            stream.avail_out = static_cast<uInt>(piece.size());
            status = inflate(&stream, Z_NO_FLUSH);
            if (status != Z_OK && status != Z_STREAM_END) {
                refuseArchive(stream.msg != nullptr ? Message::verbatim(stream.msg) : Message::of("it is damaged"));
            }
            counted(std::string_view(piece).substr(0, piece.size() - stream.avail_out));
        }
    });
    if (status != Z_STREAM_END) {
        refuseArchive(Message::of("it is cut short"));
    }
}

void ZipDiscarder::operator()(zip* archive) const {
    zip_discard(archive);
}

void ZipDiscarder::operator()(zip_file* member) const {
    zip_fclose(member);
}

ZipReader::ZipReader(const std::filesystem::path& file, std::int64_t mostMembers) {
    int error = 0;
    archive_.reset(zip_open(file.c_str(), ZIP_RDONLY, &error));
    if (!archive_) {
        throw Failure(Code::InvalidRequest,
                      Message::of("Cannot read %1: %2.", quote(file.string()), zipErrorText(error)));
    }
    list(std::filesystem::file_size(file), mostMembers);
}

ZipReader::ZipReader(std::span<const char> bytes) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (!archive_) {
        zip_source_free(source);
        refuseArchive(Message::of("it is damaged"));
    }
    list(bytes.size(), maxZipMembers);
}

void ZipReader::list(std::uintmax_t packedBytes, std::int64_t mostMembers) {
    const zip_int64_t count = zip_get_num_entries(archive_.get(), 0);
    if (count > mostMembers) {
        refuseArchive(Message::of("it holds more than %1 files", mostMembers));
    }
    const std::int64_t most = mostUnpackedFrom(packedBytes);
    std::uint64_t left = most;
    for (zip_int64_t at = 0; at < count; ++at) {
        const zip_stat_t stat = statOf(archive_.get(), at);
        if (stat.size > left) {
            refuseSwollen(most);
        }
        left -= stat.size;
        // Other methods can ask for any amount of memory.
        if (stat.comp_method != ZIP_CM_STORE && stat.comp_method != ZIP_CM_DEFLATE) {
            refuseArchive(Message::of("it is compressed by another method than deflate"));
        }
        const std::string name = zip_get_name(archive_.get(), at, ZIP_FL_ENC_RAW);
        if (!places_.emplace(name, at).second) {
            refuseArchive(Message::of("it holds %1 twice", quote(name)));
        }
        names_.push_back(name);
    }
}

ZipReader::Member ZipReader::open(const std::string& name, std::int64_t limit) const {
    const auto found = places_.find(name);
    if (found == places_.end()) {
        refuseArchive(Message::of("it has no %1", quote(name)));
    }
    Member member;
    member.file_.reset(zip_fopen_index(archive_.get(), found->second, 0));
    if (!member.file_) {
        refuseArchive(Message::verbatim(zip_strerror(archive_.get())));
    }
    member.name_ = name;
    member.left_ = static_cast<std::int64_t>(statOf(archive_.get(), found->second).size);
    if (member.left_ > limit) {
        refuseSwollen(limit);
    }
    member.piece_.resize(std::min<std::size_t>(unpackedPieceBytes, member.left_ + 1));
    return member;
}

std::string_view ZipReader::Member::next() {
    const zip_int64_t count = zip_fread(file_.get(), piece_.data(), piece_.size());
    if (count < 0) {
        refuseArchive(Message::verbatim(zip_file_strerror(file_.get())));
    }
    left_ -= count;
    if (left_ < 0) {
        refuseArchive(Message::of("%1 is longer than it claims", quote(name_)));
    }
    return std::string_view(piece_).substr(0, count);
}

void ZipReader::read(const std::string& name, std::int64_t limit, const ByteSink& sink) const {
    Member member = open(name, limit);
    for (std::string_view piece = member.next(); !piece.empty(); piece = member.next()) {
        sink(piece);
    }
}

void writeZip(OutputFile& out, const std::vector<ZipMember>& members, const std::function<void(double)>& onProgress) {
    const Scratch scratch;
    const std::filesystem::path file = scratch / "archive";
    zipInto(file, ZIP_CM_DEFLATE, out, members, onProgress);
    std::uintmax_t unpacked = 0;
    for (const ZipMember& member : members) {
        unpacked += std::filesystem::file_size(member.content);
    }
    // Honest text that repeats itself must not be taken for a bomb.
    if (std::cmp_greater(unpacked, mostUnpackedFrom(std::filesystem::file_size(file)))) {
        zipInto(file, ZIP_CM_STORE, out, members, onProgress);
    }
    out.copyFrom(file);
}

void LineSplitter::add(std::string_view bytes) {
    while (!bytes.empty()) {
        const std::size_t end = bytes.find('\n');
        line_ += bytes.substr(0, end);
        if (line_.size() > longest_) {
            throw Failure(Code::TooLarge, Message::of("A line is longer than %1 KiB.", longest_ >> 10));
        }
        if (end == std::string_view::npos) {
            return;
        }
        onLine_(line_);
        line_.clear();
        bytes.remove_prefix(end + 1);
    }
}

void LineSplitter::finish() {
    if (!line_.empty()) {
        onLine_(std::exchange(line_, {}));
    }
}

} // namespace counterfoil::tables
