#include "core/tables/paper_file.h"

#include "core/layout/press.h"
#include "core/tables/pdf_document.h"
#include "core/values/filter.h"
#include "core/values/words.h"

namespace counterfoil::tables {
namespace {

constexpr std::array<std::string_view, 3> paperFormatNames{"pdf", "xlsx", "pages"};

class PdfPapers final : public PaperFile {
public:
    explicit PdfPapers(std::filesystem::path file) : file_(std::move(file)) {}

    void write(const layout::Paper& paper) override {
        if (!press_) {
            press_.emplace(document_.emplace(file_, paper.title, layout::pageLayoutOf(paper.sheet)).device());
        }
        press_->print(paper);
    }

    void finish() override {
        press_.value().finish();
        document_.value().commit();
    }

private:
    std::filesystem::path file_;
    std::optional<PdfDocument> document_;
    std::optional<layout::Press> press_;
};

class WirePapers final : public PaperFile {
public:
    explicit WirePapers(const std::filesystem::path& file) : file_(file) {}

    void write(const layout::Paper& paper) override { file_.write(layout::toWire(paper).toStdString()); }
    void finish() override { file_.commit(); }

private:
    OutputFile file_;
};

} // namespace

PaperFormat parsePaperFormat(std::string_view name) {
    requireOneOf("format", std::string(name), {paperFormatNames.begin(), paperFormatNames.end()});
    return enumOf<PaperFormat>(paperFormatNames, name).value();
}

std::string_view extensionOf(PaperFormat format) {
    return paperFormatNames.at(static_cast<std::size_t>(format));
}

std::unique_ptr<PaperFile> PaperFile::open(PaperFormat format, const std::filesystem::path& file) {
    switch (format) {
    case PaperFormat::Pdf:
        return std::make_unique<PdfPapers>(file);
    case PaperFormat::Xlsx:
        return openPaperXlsx(file);
    case PaperFormat::Pages:
        break;
    }
    return std::make_unique<WirePapers>(file);
}

void writePaper(const layout::Paper& paper, PaperFormat format, const std::filesystem::path& file) {
    const auto output = PaperFile::open(format, file);
    output->write(paper);
    output->finish();
}

} // namespace counterfoil::tables
