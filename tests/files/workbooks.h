#pragma once

#include "tests/files/files.h"

namespace counterfoil::test {

struct TestSheet {
    QString name;
    /// The XML of its rows.
    QString rows;
    bool hidden = false;
    /// XML that follows the rows.
    QString after;
};

/// The styles of cells in a TestWorkbook.
enum class Styled { General, Date, DateAndTime, ChineseDate, SixDigits, Percent, Yuan, Time };

/// An xlsx file, written out by hand so that a test can put in it what any program might.
struct TestWorkbook {
    std::vector<TestSheet> sheets;
    /// The XML within each shared string.
    QStringList texts;
    /// XML for the workbook's own part, such as `<workbookPr date1904="1"/>`.
    QString settings;

    ZipContent parts() const;
    QByteArray bytes() const;
};

QString numberCell(const QString& stored, Styled style = Styled::General);
/// A cell that does not start with `<` is text.
QString sheetRow(const QStringList& cells);
QByteArray zipBytes(const ZipContent& content);

} // namespace counterfoil::test
