#include "core/values/attachment_type.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace counterfoil {
namespace {

using namespace std::string_view_literals;

bool holdsBytes(std::string_view bytes, std::string_view mark) {
    return bytes.find(mark) != std::string_view::npos;
}

/// Whether the file is as long as the little-endian number at that place says.
bool hasStatedLength(std::string_view bytes, std::size_t at) {
    std::uint32_t stated = 0;
    for (int shift = 0; const char byte : bytes.substr(at, 4)) {
        stated |= std::uint32_t{static_cast<unsigned char>(byte)} << shift;
        shift += 8;
    }
    return stated <= bytes.size();
}

struct KnownAttachmentType {
    AttachmentType type;
    /// Looks at the end too where it can, since a download that broke off would be on the chain for good.
    bool (*fits)(std::string_view bytes);
};

constexpr std::size_t shortestAttachment = 26;

constexpr std::array<KnownAttachmentType, 7> attachmentTypes{{
    {{"application/pdf", "pdf"},
     [](std::string_view bytes) {
         // Some banks' servers send blank lines or a byte order mark first.
         const std::size_t start = std::min(bytes.find_first_not_of(" \t\r\n\xEF\xBB\xBF"), bytes.size());
         return bytes.substr(start).starts_with("%PDF-") && holdsBytes(bytes, "%%EOF");
     }},
    {{"image/png", "png"},
     [](std::string_view bytes) {
         return bytes.starts_with("\x89PNG\r\n\x1A\n") && holdsBytes(bytes, "\0\0\0\0IEND"sv);
     }},
    {{"image/jpeg", "jpg"},
     [](std::string_view bytes) { return bytes.starts_with("\xFF\xD8\xFF") && holdsBytes(bytes, "\xFF\xD9"); }},
    {{"image/gif", "gif"},
     [](std::string_view bytes) { return bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a"); }},
    {{"image/tiff", "tif"},
     [](std::string_view bytes) { return bytes.starts_with("II*\0"sv) || bytes.starts_with("MM\0*"sv); }},
    {{"image/webp", "webp"},
     [](std::string_view bytes) {
         return bytes.starts_with("RIFF") && bytes.substr(8).starts_with("WEBP") && hasStatedLength(bytes, 4);
     }},
    {{"image/bmp", "bmp"},
     [](std::string_view bytes) {
         return bytes.starts_with("BM") && bytes.substr(15).starts_with("\0\0\0"sv) && hasStatedLength(bytes, 2);
     }},
}};

} // namespace

const AttachmentType* attachmentTypeOf(std::string_view bytes) {
    const auto found = std::ranges::find_if(attachmentTypes, [&](const KnownAttachmentType& known) {
        return bytes.size() >= shortestAttachment && known.fits(bytes);
    });
    return found == attachmentTypes.end() ? nullptr : &found->type;
}

const AttachmentType* attachmentTypeCalled(std::string_view media) {
    const auto found =
        std::ranges::find(attachmentTypes, media, [](const KnownAttachmentType& known) { return known.type.media; });
    return found == attachmentTypes.end() ? nullptr : &found->type;
}

} // namespace counterfoil
