#pragma once

#include <string_view>

namespace counterfoil {

/// A sort of file that can be attached to a voucher.
struct AttachmentType {
    std::string_view media;
    /// Without the dot.
    std::string_view extension;
};

/// By what the file holds, whatever it is called. Null if it is no whole PDF or picture.
const AttachmentType* attachmentTypeOf(std::string_view bytes);
/// Null if there is no such type.
const AttachmentType* attachmentTypeCalled(std::string_view media);

} // namespace counterfoil
