// Workbooks: the ZIP as it comes, or its XML files one after another.

#include "tests/files/workbooks.h"

#include "core/tables/csv_reader.h"
#include "tests/fuzz/target.h"

#include <QBuffer>

namespace counterfoil::fuzz {
namespace {

std::vector<std::string> workbookSeeds() {
    using test::numberCell;
    using test::sheetRow;
    const test::TestWorkbook book{
        .sheets = {{"Notes", sheetRow({"nothing"}), true},
                   {"一月",
                    sheetRow({"Takings &amp; fees"}) + sheetRow({"no", "amount", "date"}) +
                        sheetRow({R"(<c r="A3" t="s"><v>0</v></c>)", "<c><f>1+2</f><v>12.5</v></c>",
                                  numberCell("46418.5", test::Styled::DateAndTime)}) +
                        sheetRow({"A&#x8336;_x0041_", numberCell("1E3", test::Styled::Yuan),
                                  R"(<c t="d"><!-- day --><v><![CDATA[2027-01-31]]></v></c>)"}),
                    false, R"(<mergeCells><mergeCell ref="A1:C1"/></mergeCells>)"}},
        .texts = {"<r><t>A</t></r><r><t>1</t></r><rPh><t>ei</t></rPh>"},
        .settings = R"(<workbookPr date1904="0"/>)"};
    std::string parts;
    for (const auto& [name, bytes] : book.parts()) {
        parts.append(name).append(1, '\0').append(bytes.toStdString()).append(1, '\0');
    }
    return {book.bytes().toStdString(), parts};
}

/// Packing the parts here lets the fuzzer change them without having to mend a checksum.
QByteArray workbookFrom(std::string_view input) {
    if (input.starts_with("PK")) {
        return {input.data(), std::ssize(input)};
    }
    test::ZipContent parts{{"[Content_Types].xml", "<Types/>"}};
    while (!input.empty()) {
        const std::string name(takePart(input, '\0'));
        parts[name] = QByteArray::fromStdString(std::string(takePart(input, '\0')));
    }
    return test::zipBytes(parts);
}

void readAsWorkbook(std::string_view input) {
    QByteArray bytes = workbookFrom(input);
    QBuffer file(&bytes);
    file.open(QIODevice::ReadOnly);
    const std::array layouts{tables::Layout{Message::of("a list"), {{"no"}, {"amount"}, {"date"}}}};
    tables::CsvReader reader(file, layouts);
    for (std::int64_t last = reader.line(); reader.next(); last = reader.line()) {
        expect(reader.line() > last, "rows come in their order");
        expect(QByteArrayView(reader.id("no")).isValidUtf8(), "a cell is UTF-8");
        reader.amount("amount", Currency());
        reader.instant("date", Zone());
    }
}

} // namespace

Target workbooksTarget() {
    return {workbookSeeds, [](std::string_view input) { return accepts([&] { readAsWorkbook(input); }); }};
}

} // namespace counterfoil::fuzz
