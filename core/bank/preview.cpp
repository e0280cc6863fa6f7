#include "core/bank/preview.h"

#include "core/bank/layouts.h"
#include "core/bank/sheet.h"
#include "core/bank/xml_element.h"

namespace counterfoil::bank {
namespace {

constexpr std::size_t entriesPreviewed = 5;

bool enterChild(XmlWalk& walk, QStringView name) {
    while (walk.nextChild()) {
        if (walk.name() == name) {
            return true;
        }
        walk.take();
    }
    return false;
}

tables::Preview previewCamt(QIODevice& file) {
    static constexpr std::array<QStringView, 4> paths{u"BookgDt/Dt", u"CdtDbtInd", u"Amt",
                                                      u"NtryDtls/TxDtls/Refs/EndToEndId"};
    XmlWalk walk(file);
    requireCamt(walk);
    tables::Preview preview{.layout = Message::of("a camt.053 statement")};
    preview.headings = {{"BookgDt", true}, {"CdtDbtInd", true}, {"Amt", true}, {"EndToEndId", true}};
    if (!enterChild(walk, u"BkToCstmrStmt") || !enterChild(walk, u"Stmt")) {
        return preview;
    }
    try {
        while (preview.rows.size() < entriesPreviewed && enterChild(walk, u"Ntry")) {
            const XmlElement entry = walk.take();
            tables::CsvRow& row = preview.rows.emplace_back(tables::CsvRow{entry.line});
            row.cells.reserve(paths.size());
            for (const QStringView path : paths) {
                row.cells.push_back(fitted(entry.textAt({path}), maxReferenceBytes));
            }
        }
    } catch (const Failure&) {
        // A batch's details may run on past the start of the file.
        return preview;
    }
    return preview;
}

} // namespace

tables::Preview previewStatement(QIODevice& file, const std::optional<std::string>& encoding) {
    return startsAsXml(file) ? previewCamt(file) : tables::previewOf(file, sheetLayouts(), encoding);
}

} // namespace counterfoil::bank
