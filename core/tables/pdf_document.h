#pragma once

#include "core/tables/output_file.h"
#include "core/values/table.h"

#include <QPainter>
#include <QPdfWriter>

namespace counterfoil::tables {

/// An A4 PDF that appears at `finish`, measured in tenths of a point. Fonts need a QGuiApplication.
class PdfDocument {
public:
    static constexpr int unitsPerPoint = 10;

    PdfDocument(const std::filesystem::path& file, const std::string& title, QPageLayout::Orientation orientation);

    QPainter& painter() { return painter_; }
    QRect page() const { return {0, 0, writer_.width(), writer_.height()}; }
    void setFont(double points, bool bold = false);
    /// Text that will show as it is. A character that no font has is spelt as <U+1F600>, but Chinese must have glyphs.
    QString printable(const std::string& text) const;
    void newPage();
    void finish();

private:
    OutputFile file_;
    QPdfWriter writer_;
    QPainter painter_;
};

/// -1,234.50
QString groupedAmount(const Amount& amount);

} // namespace counterfoil::tables
