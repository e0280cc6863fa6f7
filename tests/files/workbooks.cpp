#include "tests/files/workbooks.h"

namespace counterfoil::test {
namespace {

QByteArray xmlFile(const QString& root, const QString& content) {
    return QString(R"(<?xml version="1.0" encoding="UTF-8" standalone="yes"?>)"
                   "\r\n"
                   R"(<%1 xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" )"
                   R"(xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">%2</%1>)")
        .arg(root, content)
        .toUtf8();
}

QString relationTo(const QString& target, const QString& type) {
    return QString(R"(<Relationship Id="%1" Target="%1" )"
                   R"(Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/%2"/>)")
        .arg(target, type);
}

} // namespace

ZipContent TestWorkbook::parts() const {
    ZipContent content;
    QString listed;
    QString relations = relationTo("styles.xml", "styles") + relationTo("/xl/sharedStrings.xml", "sharedStrings");
    for (int number = 1; const TestSheet& sheet : sheets) {
        const QString part = QString("worksheets/sheet%1.xml").arg(number++);
        listed += QString(R"(<sheet name="%1" state="%2" r:id="%3"/>)")
                      .arg(sheet.name, sheet.hidden ? "hidden" : "visible", part);
        relations += relationTo(part, "worksheet");
        content["xl/" + part.toStdString()] =
            xmlFile("worksheet", "<sheetData>" + sheet.rows + "</sheetData>" + sheet.after);
    }
    QString formats;
    for (const int id : {0, 14, 22, 164, 165, 10, 166, 21}) {
        formats += QString(R"(<xf numFmtId="%1"/>)").arg(id);
    }
    content["xl/styles.xml"] =
        xmlFile("styleSheet",
                R"(<numFmts><numFmt numFmtId="164" formatCode="yyyy&quot;年&quot;m&quot;月&quot;d&quot;日&quot;;@"/>)"
                R"(<numFmt numFmtId="165" formatCode="000000"/>)"
                R"(<numFmt numFmtId="166" formatCode="[$CNY]\ #,##0.00_);[Red]\(#,##0.00\)&quot;days&quot;"/>)"
                R"(</numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs>)" +
                    formats + "</cellXfs>");
    content["xl/sharedStrings.xml"] = xmlFile("sst", texts.empty() ? "" : "<si>" + texts.join("</si><si>") + "</si>");
    content["xl/workbook.xml"] = xmlFile("workbook", settings + "<sheets>" + listed + "</sheets>");
    content["xl/_rels/workbook.xml.rels"] = xmlFile("Relationships", relations);
    content["_rels/.rels"] = xmlFile("Relationships", relationTo("xl/workbook.xml", "officeDocument"));
    content["[Content_Types].xml"] = xmlFile("Types", "");
    return content;
}

QByteArray TestWorkbook::bytes() const {
    return zipBytes(parts());
}

QString numberCell(const QString& stored, Styled style) {
    return QString(R"(<c s="%1"><v>%2</v></c>)").arg(static_cast<int>(style)).arg(stored);
}

QString sheetRow(const QStringList& cells) {
    QString row = "<row>";
    for (const QString& cell : cells) {
        row += cell.startsWith('<') ? cell : R"(<c t="inlineStr"><is><t>)" + cell + "</t></is></c>";
    }
    return row + "</row>";
}

QByteArray zipBytes(const ZipContent& content) {
    const tables::Scratch scratch;
    return QByteArray::fromStdString(readFile(zipped(scratch / "file.zip", content)));
}

} // namespace counterfoil::test
