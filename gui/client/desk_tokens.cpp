#include "gui/client/desk_tokens.h"

#include "gui/client/answer.h"

#include <QFile>
#include <QSettings>

namespace counterfoil::gui {
namespace {

/// As many as the server takes.
constexpr qsizetype mostDeskTokens = 8;

/// Its value lists "BOOK TOKEN", the newest first.
QString deskTokenSetting(const std::string& user) {
    return "desk-tokens/" + QString::fromLatin1(QByteArray::fromStdString(user).toHex());
}

} // namespace

QJsonArray deskTokensOf(const std::string& user) {
    QJsonArray tokens;
    for (const QString& kept : QSettings().value(deskTokenSetting(user)).toStringList()) {
        tokens.append(kept.section(' ', -1));
    }
    return tokens;
}

void keepDeskToken(const Session& session, const QJsonValue& answer) {
    const QString token = qtextAt(answer, "/desk_token");
    if (token.isEmpty()) {
        return;
    }
    QSettings settings;
    const QString ofBook = qtext(session.book) + ' ';
    QStringList kept = settings.value(deskTokenSetting(session.user)).toStringList();
    kept.removeIf([&ofBook](const QString& other) { return other.startsWith(ofBook); });
    kept.prepend(ofBook + token);
    settings.setValue(deskTokenSetting(session.user), QStringList(kept.mid(0, mostDeskTokens)));
    settings.sync();
    QFile::setPermissions(settings.fileName(), QFile::ReadOwner | QFile::WriteOwner);
}

} // namespace counterfoil::gui
