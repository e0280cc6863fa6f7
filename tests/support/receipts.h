#pragma once

#include <string>

namespace counterfoil::test {

/// Enough of a PDF to be taken for one. Different words give different files.
inline std::string receiptSaying(const std::string& words) {
    return "%PDF-1.4\n1 0 obj<</Title(" + words + ")>>endobj\ntrailer<</Info 1 0 R>>\n%%EOF\n";
}

} // namespace counterfoil::test
