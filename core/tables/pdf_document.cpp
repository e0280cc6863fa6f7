#include "core/tables/pdf_document.h"

#include "core/values/message.h"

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

PdfDocument::PdfDocument(const std::filesystem::path& file, const std::string& title,
                         QPageLayout::Orientation orientation)
    : file_(file), writer_(deviceForPdf(file_)) {
    writer_.setResolution(72 * unitsPerPoint);
    writer_.setPageLayout({QPageSize(QPageSize::A4), orientation, {12, 12, 12, 10}, QPageLayout::Millimeter});
    writer_.setTitle(QString::fromStdString(title));
    writer_.setCreator("Counterfoil");
    if (!painter_.begin(&writer_)) {
        file_.fail(Message::of("the PDF could not be started"));
    }
    setFont(8);
}

void PdfDocument::setFont(double points, bool bold) {
    QFont font(QStringList{"WenQuanYi Micro Hei", "Microsoft YaHei", "PingFang SC"});
    font.setPointSizeF(points);
    font.setBold(bold);
    painter_.setFont(font);
}

QString PdfDocument::printable(const std::string& text) const {
    const QFontMetrics metrics = painter_.fontMetrics();
    QString shown;
    for (const char32_t character : QString::fromStdString(text).remove('\r').replace('\t', ' ').toUcs4()) {
        if (character == '\n' || (character >= ' ' && character <= '~') ||
            (QChar::isPrint(character) && metrics.inFontUcs4(character))) {
            shown += QChar::fromUcs4(character);
        } else if (QChar::script(character) == QChar::Script_Han && !metrics.inFont(u'中')) {
            file_.fail(Message::of("no font has Chinese glyphs; install fonts-wqy-microhei"));
        } else {
            shown += QString::asprintf("<U+%04X>", unsigned{character});
        }
    }
    return shown;
}

void PdfDocument::newPage() {
    if (!writer_.newPage()) {
        file_.fail(Message::of("a page could not be added"));
    }
}

void PdfDocument::finish() {
    painter_.end();
    file_.commit();
}

QString groupedAmount(const Amount& amount) {
    const int decimals = amount.currency.decimals();
    QString text = QString::fromStdString(formatDecimal(amount.minor, decimals));
    const qsizetype firstDigit = amount.minor < 0 ? 1 : 0;
    for (qsizetype at = text.size() - (decimals > 0 ? decimals + 1 : 0) - 3; at > firstDigit; at -= 3) {
        text.insert(at, ',');
    }
    return text;
}

} // namespace counterfoil::tables
