#include "server/home/page_checksums.h"

#include "server/home/files.h"
#include "server/home/interruption.h"

#include <QtEndian>

#include <boost/crc.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <thread>

namespace counterfoil::home {
namespace {

using InnoDbPage = std::array<char, 16 * 1024>;

/// MariaDB's `full_crc32`: a page that was ever written ends in the CRC-32C of the rest.
bool matchesChecksum(const InnoDbPage& page) {
    static constexpr InnoDbPage unwritten{};
    constexpr std::size_t covered = sizeof page - sizeof(quint32);
    if (page == unwritten) {
        return true;
    }
    boost::crc_optimal<32, 0x1EDC6F41, 0xFFFFFFFF, 0xFFFFFFFF, true, true> crc;
    crc.process_bytes(page.data(), covered);
    return crc.checksum() == qFromBigEndian<quint32>(&page[covered]);
}

} // namespace

bool pagesAreWhole(const std::filesystem::path& file) {
    // A page that is read while the server writes it may be half old.
    constexpr int mostReadings = 10;
    constexpr std::chrono::milliseconds pause(50);
    const Descriptor opened(file, O_RDONLY);
    InnoDbPage page{};
    int readings = 0;
    for (off_t offset = 0; readings < mostReadings;) {
        stopIfInterrupted();
        const ssize_t count = ::pread(opened.get(), page.data(), page.size(), offset);
        if (count < 0) {
            failOn("read", file);
        }
        if (count < std::ssize(page)) {
            return true;
        }
        if (matchesChecksum(page)) {
            offset += count;
            readings = 0;
        } else {
            ++readings;
            std::this_thread::sleep_for(pause);
        }
    }
    return false;
}

} // namespace counterfoil::home
