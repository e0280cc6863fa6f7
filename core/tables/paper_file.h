#pragma once

#include "core/layout/paper.h"

#include <filesystem>
#include <memory>

namespace counterfoil::tables {

/// `Pages` is a line of layout::toWire for each paper, which the desk paints on its printer.
enum class PaperFormat { Pdf, Xlsx, Pages };

/// Takes `pdf`, `xlsx` or `pages`; throws a Failure that names the choices.
PaperFormat parsePaperFormat(std::string_view name);
std::string_view extensionOf(PaperFormat format);

/// Writes papers of one Sheet to a file, one after another. Every step throws a Failure that names the cause.
class PaperFile {
public:
    /// A PDF needs a QGuiApplication.
    static std::unique_ptr<PaperFile> open(PaperFormat format, const std::filesystem::path& file);

    virtual void write(const layout::Paper& paper) = 0;
    /// The file appears only now. It must have been given a paper.
    virtual void finish() = 0;
    virtual ~PaperFile() = default;
};

/// A file of one paper.
void writePaper(const layout::Paper& paper, PaperFormat format, const std::filesystem::path& file);

/// Defined in paper_xlsx.cpp.
std::unique_ptr<PaperFile> openPaperXlsx(const std::filesystem::path& file);

} // namespace counterfoil::tables
