#include "core/tables/pdf_document.h"

#include "core/layout/type.h"

#include <QGuiApplication>

namespace counterfoil::tables {
namespace {

QIODevice* deviceForPdf(OutputFile& file) {
    if (qobject_cast<QGuiApplication*>(QCoreApplication::instance()) == nullptr) {
        throw std::logic_error("A PDF needs a QGuiApplication for its fonts.");
    }
    return &file.device();
}

} // namespace

PdfDocument::PdfDocument(const std::filesystem::path& file, const std::string& title, const QPageLayout& page)
    : file_(file), writer_(deviceForPdf(file_)) {
    writer_.setResolution(72 * layout::unitsPerPoint);
    writer_.setPageLayout(page);
    writer_.setTitle(QString::fromStdString(title));
    writer_.setCreator("Counterfoil");
}

} // namespace counterfoil::tables
