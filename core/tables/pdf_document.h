#pragma once

#include "core/tables/output_file.h"

#include <QPdfWriter>

namespace counterfoil::tables {

/// A PDF to paint on, measured in layout's units. Fonts need a QGuiApplication.
class PdfDocument {
public:
    PdfDocument(const std::filesystem::path& file, const std::string& title, const QPageLayout& page);

    QPdfWriter& device() { return writer_; }
    /// The file appears only now. Its painter must have ended.
    void commit() { file_.commit(); }

private:
    OutputFile file_;
    QPdfWriter writer_;
};

} // namespace counterfoil::tables
