#pragma once

#include "core/values/message.h"

#include <QCoreApplication>

namespace counterfoil::gui {

/// The desk has one translation context, so that a term is translated once and is the same on every screen.
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(Tr)
};

/// Installs the translation for a language such as `zh_CN`, or for the system's if it is empty.
void useLanguage(const QString& language);
bool speaksChinese();
Language readersLanguage();
/// With a space between them, in a language that has spaces.
QString joinSentences(QStringList sentences);

} // namespace counterfoil::gui
