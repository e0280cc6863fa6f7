#include "gui/widgets/forms/app_setup.h"

#include "gui/widgets/language/tr.h"

#include <QImage>
#include <QJsonArray>
#include <QVBoxLayout>
#include <QtMath>

namespace counterfoil::gui {
namespace {

/// Black on white with a margin, in either theme: phones read nothing else reliably.
QPixmap qrPicture(const QJsonArray& rows, qreal pixelRatio) {
    constexpr int margin = 4;
    constexpr int squareSize = 4;
    const int size = static_cast<int>(rows.size());
    QImage image(size + 2 * margin, size + 2 * margin, QImage::Format_RGB32);
    image.fill(Qt::white);
    for (int y = 0; y < size; ++y) {
        const QString row = rows.at(y).toString().left(size);
        for (int x = 0; x < row.size(); ++x) {
            image.setPixelColor(margin + x, margin + y, row[x] == '1' ? Qt::black : Qt::white);
        }
    }
    QPixmap picture = QPixmap::fromImage(image.scaledToWidth(image.width() * qCeil(squareSize * pixelRatio)));
    picture.setDevicePixelRatio(pixelRatio);
    return picture;
}

} // namespace

AppSetup::AppSetup() {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(picture_, 0, Qt::AlignHCenter);
    layout->addWidget((new Label(Tr::tr("Scan this with an authenticator app, or type this key into it:")))->wrapped());
    layout->addWidget(key_->selectable()->enlarged(1), 0, Qt::AlignHCenter);
    picture_->setObjectName("qr");
    picture_->setAccessibleName(Tr::tr("QR code"));
    key_->setObjectName("key");
}

void AppSetup::setValue(const QJsonValue& setup) {
    constexpr qsizetype groupLength = 4;
    picture_->setPixmap(qrPicture(listAt(setup, "/qr"), devicePixelRatioF()));
    const QString secret = qtextAt(setup, "/secret");
    QStringList groups;
    for (qsizetype at = 0; at < secret.size(); at += groupLength) {
        groups << secret.mid(at, groupLength);
    }
    key_->setText(groups.join(' '));
}

} // namespace counterfoil::gui
