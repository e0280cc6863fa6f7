#include "gui/widgets/look/theme.h"

#include "gui/widgets/look/desktop_scheme.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QPalette>
#include <QPointer>

#include <array>

namespace counterfoil::gui {
namespace {

constexpr std::array toneNames{"plain", "muted", "accent", "good", "warning", "bad"};

struct Colours {
    QRgb window;
    QRgb base;
    QRgb stripe;
    QRgb line;
    QRgb selection;
    /// In the order of Tone. Each has a contrast of at least 4.5 against `base`.
    std::array<QRgb, toneNames.size()> tones;
};

constexpr Colours lightColours{0xf3f4f6, 0xffffff, 0xf8f9fb,
                               0xd5d9e0, 0xd9e7f8, {0x1d2430, 0x636c7a, 0x1f5fae, 0x1b7a46, 0x9a5b00, 0xbd2c2c}};
constexpr Colours darkColours{0x1c1f25, 0x252930, 0x292e36,
                              0x3d434e, 0x2d4566, {0xe3e6eb, 0x9ba4b2, 0x7db2f5, 0x6cc793, 0xe5b25d, 0xf28b85}};

const Colours* coloursInUse = &lightColours;

QPalette paletteOf(const Colours& colours) {
    const QColor text = colourOf(Tone::Plain);
    QPalette palette(QColor(colours.base), QColor(colours.window));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, colourOf(Tone::Muted));
    }
    palette.setColor(QPalette::Base, colours.base);
    palette.setColor(QPalette::ToolTipBase, colours.base);
    palette.setColor(QPalette::AlternateBase, colours.stripe);
    palette.setColor(QPalette::Mid, colours.line);
    palette.setColor(QPalette::Highlight, colours.selection);
    palette.setColor(QPalette::Link, colourOf(Tone::Accent));
    palette.setColor(QPalette::PlaceholderText, colourOf(Tone::Muted));
    return palette;
}

QString styleSheetOf(const Colours& colours) {
    QFile file(":/desk.qss");
    file.open(QIODevice::ReadOnly);
    QString sheet = QString::fromUtf8(file.readAll());
    for (std::size_t at = 0; at < toneNames.size(); ++at) {
        const auto tone = static_cast<Tone>(at);
        sheet.replace(QString("@%1-wash").arg(nameOf(tone)), washOf(tone).name());
        sheet.replace(QString("@") + nameOf(tone), colourOf(tone).name());
    }
    for (const auto& [name, colour] : {std::pair("@window", colours.window), std::pair("@base", colours.base),
                                       std::pair("@line", colours.line), std::pair("@selection", colours.selection)}) {
        sheet.replace(name, QColor(colour).name());
    }
    return sheet;
}

void paintApplication(bool dark) {
    coloursInUse = dark ? &darkColours : &lightColours;
    QApplication::setPalette(paletteOf(*coloursInUse));
    qApp->setStyleSheet(styleSheetOf(*coloursInUse));
}

} // namespace

void useScheme(const QString& scheme) {
    // Read before the desk's own palette hides the desktop's.
    static const bool desktopPaletteIsDark = QApplication::palette().window().color().lightness() < 128;
    [[maybe_unused]] static const QStyle* const style = QApplication::setStyle("Fusion");
    paintApplication(scheme.isEmpty() ? desktopPaletteIsDark : scheme == "dark");

#ifdef Q_OS_WIN
    // Qt would take Chinese from a Japanese font, or from SimSun, where Windows itself is in another language.
    for (const auto use : {QFontDatabase::GeneralFont, QFontDatabase::FixedFont}) {
        QFont::insertSubstitution(QFontDatabase::systemFont(use).family(), "Microsoft YaHei UI");
    }
#endif

#ifdef QT_DBUS_LIB
    static QPointer<DesktopScheme> desktop;
    delete desktop;
    if (scheme.isEmpty()) {
        desktop = new DesktopScheme(qApp);
        QObject::connect(desktop, &DesktopScheme::changed, desktop,
                         [](std::optional<bool> dark) { paintApplication(dark.value_or(desktopPaletteIsDark)); });
    }
#endif
}

QColor colourOf(Tone tone) {
    return coloursInUse->tones.at(static_cast<std::size_t>(tone));
}

QColor washOf(Tone tone) {
    const QColor ink = colourOf(tone);
    const bool dark = coloursInUse == &darkColours;
    return QColor::fromHsl(ink.hslHue(), ink.hslSaturation() * (dark ? 4 : 9) / 10, dark ? 54 : 238);
}

const char* nameOf(Tone tone) {
    return toneNames.at(static_cast<std::size_t>(tone));
}

} // namespace counterfoil::gui
