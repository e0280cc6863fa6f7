#include "core/tables/paper_file.h"
#include "tests/files/files.h"
#include "tests/runner/suite.h"

namespace counterfoil::test {

class LayoutTest : public QObject {
    Q_OBJECT

    tables::Scratch scratch_;

    static layout::Paper paperOf(int rows, const std::string& words) {
        layout::Block table{.widths = {8, 1}, .header = {{{{"Heading"}, {"Sum"}}, true}}, .ruled = true};
        table.lines.assign(rows, {{{words}, layout::figure({-maxExact, Currency()})}});
        return {.title = "Paper",
                .head = {{.lines = {{{{"Top"}}}}}},
                .body = {table},
                .foot = {{.lines = {{{{"Signed"}}}}}},
                .pageNumber = "%1 of %2"};
    }

    QString textOf(const layout::Paper& paper) const {
        tables::writePaper(paper, tables::PaperFormat::Pdf, scratch_ / "paper");
        return pdfText(scratch_ / "paper");
    }

private slots:
    void everyPageHasItsHeadHeaderAndFootAndNoFigureIsCut() {
        const QString text = textOf(paperOf(100, "row"));
        const auto pages = text.count('\f');
        QVERIFY(pages > 1);
        for (const QString& part :
             {QString("Top"), QString("Heading"), QString("Signed"), QString(" of %1").arg(pages)}) {
            QCOMPARE(text.count(part), pages);
        }
        QCOMPARE(text.count("row"), 100);
        QCOMPARE(text.count("-90,071,992,547,409.91"), 100);
    }

    void wordsThatCannotFitAreMarkedAsCut() {
        layout::Paper paper = paperOf(1, std::string(4000, 'x'));
        QVERIFY(!textOf(paper).contains(u'…'));
        paper.body.front().lineHeight = 28;
        QVERIFY(textOf(paper).contains(u'…'));
    }

    void textStaysText() {
        const layout::Paper paper = paperOf(1, "=1+1 <b>%1</b>");
        QVERIFY(textOf(paper).contains("=1+1 <b>%1</b>"));
        tables::writePaper(paper, tables::PaperFormat::Xlsx, scratch_ / "book");
        QVERIFY(unzipped(scratch_ / "book")["xl/worksheets/sheet1.xml"].contains("<t>=1+1 &lt;b&gt;%1&lt;/b&gt;</t>"));
    }

    void aPaperTravelsWholeAndNonsenseIsRefused() {
        const layout::Paper paper = paperOf(2, "两行\n文字");
        const QByteArray wire = layout::toWire(paper);
        QCOMPARE(wire.count('\n'), 1);
        QVERIFY(layout::paperFromWire(wire) == paper);
        for (const QByteArray& wrong : {wire.left(wire.size() / 2), QByteArray(wire).replace("[8,1]", "[0,0]"),
                                        QByteArray(wire).replace("\"sheet\":0", "\"sheet\":3")}) {
            QVERIFY_THROWS_EXCEPTION(std::runtime_error, layout::paperFromWire(wrong));
        }
    }
};

COUNTERFOIL_SUITE(LayoutTest)

} // namespace counterfoil::test

#include "layout_test.moc"
