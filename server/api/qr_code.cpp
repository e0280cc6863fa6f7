#include "server/api/qr_code.h"

#include <qrencode.h>

#include <cerrno>
#include <memory>
#include <system_error>

namespace counterfoil::api {

json::array qrCodeOf(const std::string& text) {
    const std::unique_ptr<QRcode, decltype(&QRcode_free)> code(QRcode_encodeString8bit(text.c_str(), 0, QR_ECLEVEL_M),
                                                               QRcode_free);
    if (!code) {
        throw std::system_error(errno, std::generic_category(), "libqrencode");
    }
    json::array rows;
    const unsigned char* square = code->data;
    for (int y = 0; y < code->width; ++y) {
        std::string row;
        for (int x = 0; x < code->width; ++x) {
            row += (*square++ & 1) != 0 ? '1' : '0';
        }
        rows.emplace_back(row);
    }
    return rows;
}

} // namespace counterfoil::api
