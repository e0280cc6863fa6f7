#include "gui/widgets/language/tr.h"

#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>

#include <algorithm>

namespace counterfoil::gui {
namespace {

/// The first of the user's languages that the desk has.
bool prefersChinese(const QLocale& locale) {
    const QStringList wanted = locale.uiLanguages();
    const auto first = std::ranges::find_if(
        wanted, [](const QString& language) { return language.startsWith("zh") || language.startsWith("en"); });
    return first != wanted.end() && first->startsWith("zh");
}

} // namespace

void useLanguage(const QString& language) {
    const bool chinese = prefersChinese(language.isEmpty() ? QLocale::system() : QLocale(language));
    QLocale::setDefault(chinese ? QLocale(QLocale::Chinese, QLocale::China) : QLocale(QLocale::English));

    qDeleteAll(QCoreApplication::instance()->findChildren<QTranslator*>());
    for (const QString& file :
         {QString(":/translations/desk"), QLibraryInfo::path(QLibraryInfo::TranslationsPath) + "/qtbase"}) {
        auto* translator = new QTranslator(QCoreApplication::instance());
        if (chinese && translator->load(file + "_zh_CN")) {
            QCoreApplication::installTranslator(translator);
        }
    }
}

bool speaksChinese() {
    return QLocale().language() == QLocale::Chinese;
}

Language readersLanguage() {
    return speaksChinese() ? Language::Chinese : Language::English;
}

QString joinSentences(QStringList sentences) {
    sentences.removeAll("");
    return sentences.join(speaksChinese() ? "" : " ");
}

} // namespace counterfoil::gui
