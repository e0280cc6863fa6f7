#include "core/backup/blocks.h"

#include "core/crypto/running_digest.h"
#include "core/values/problem.h"

#include <QtEndian>

#include <lz4.h>

namespace counterfoil::backup {
namespace {

constexpr std::string_view signature = "counterfoil backup ";
constexpr std::string_view formatVersion = "1\n";
constexpr std::size_t sizeBytes = sizeof(quint32);
/// Above the largest page of rows, and a bound on what a damaged size can make a reader allocate.
constexpr std::size_t largestBlock = 64 * 1024 * 1024;

Hash digestAfter(const Hash& previous, std::string_view sizes, std::string_view packed) {
    crypto::Sha256 digest;
    digest.add(bytesOf(previous));
    digest.add(sizes);
    digest.add(packed);
    return digest.finish();
}

} // namespace

BlockWriter::BlockWriter(tables::ByteSink sink) : sink_(std::move(sink)) {
    sink_(signature);
    sink_(formatVersion);
}

void BlockWriter::write(std::string_view block) {
    if (block.size() > largestBlock / 2) {
        throw std::logic_error("A block is too large to be read again.");
    }
    const int size = static_cast<int>(block.size());
    std::string packed(LZ4_compressBound(size), '\0');
    packed.resize(LZ4_compress_default(block.data(), packed.data(), size, static_cast<int>(packed.size())));
    std::string sizes(2 * sizeBytes, '\0');
    qToBigEndian(static_cast<quint32>(packed.size()), sizes.data());
    qToBigEndian(static_cast<quint32>(size), &sizes[sizeBytes]);
    digest_ = digestAfter(digest_, sizes, packed);
    sink_(sizes);
    sink_(bytesOf(digest_));
    sink_(packed);
}

BlockReader::BlockReader(QIODevice& source) : source_(source) {
    const std::string line = source_.readLine(64).toStdString();
    offset_ = std::ssize(line);
    if (!line.starts_with(signature) || !line.ends_with('\n')) {
        throw Failure(Code::InvalidRequest, "This is not a Counterfoil backup.");
    }
    if (const std::string version = line.substr(signature.size()); version != formatVersion) {
        throw Failure(Code::InvalidRequest, "The backup is in a newer format, " +
                                                quote(version.substr(0, version.size() - 1)) +
                                                ", than this program reads. Upgrade Counterfoil.");
    }
}

std::string BlockReader::read() {
    blockStart_ = offset_;
    const std::string sizes = take(2 * sizeBytes);
    const auto packedSize = qFromBigEndian<quint32>(sizes.data());
    const auto size = qFromBigEndian<quint32>(&sizes[sizeBytes]);
    if (std::max(packedSize, size) > largestBlock) {
        rejectAsDamaged("has an impossible size");
    }
    const std::string claimed = take(digest_.size());
    const std::string packed = take(packedSize);
    digest_ = digestAfter(digest_, sizes, packed);
    if (claimed != bytesOf(digest_)) {
        rejectAsDamaged("does not match its checksum");
    }
    std::string block(size, '\0');
    if (LZ4_decompress_safe(packed.data(), block.data(), static_cast<int>(packedSize), static_cast<int>(size)) !=
        std::ssize(block)) {
        rejectAsDamaged("cannot be decompressed");
    }
    return block;
}

void BlockReader::requireEnd() {
    if (!source_.read(1).isEmpty()) {
        rejectAsDamaged("is its last, yet more bytes follow");
    }
}

void BlockReader::rejectAsDamaged(const std::string& why) const {
    throw Failure(Code::InvalidRequest,
                  "The backup is damaged: the block at byte " + std::to_string(blockStart_) + " " + why + ".");
}

std::string BlockReader::take(std::size_t count) {
    std::string bytes(count, '\0');
    for (std::size_t filled = 0; filled < count;) {
        const qint64 got = source_.read(&bytes[filled], static_cast<qint64>(count - filled));
        if (got < 0) {
            throw Failure(Code::InvalidRequest, "Cannot read the backup: " + source_.errorString().toStdString() + ".");
        }
        if (got == 0) {
            throw Failure(Code::InvalidRequest,
                          "The backup is cut short, after " + std::to_string(offset_) + " bytes.");
        }
        filled += got;
        offset_ += got;
    }
    return bytes;
}

} // namespace counterfoil::backup
