#include "gui/widgets/look/desktop_scheme.h"

#include <QDBusConnection>
#include <QDBusPendingCallWatcher>
#include <QDBusPendingReply>

namespace counterfoil::gui {
namespace {

constexpr auto portalService = "org.freedesktop.portal.Desktop";
constexpr auto portalPath = "/org/freedesktop/portal/desktop";
constexpr auto portalInterface = "org.freedesktop.portal.Settings";
constexpr auto appearanceGroup = "org.freedesktop.appearance";
constexpr auto schemeKey = "color-scheme";

} // namespace

DesktopScheme::DesktopScheme(QObject* parent) : QObject(parent) {
    // Qt finds the slot's types by name, and fails to connect if this one has not been used yet.
    qRegisterMetaType<QDBusVariant>();
    QDBusConnection bus = QDBusConnection::sessionBus();
    bus.connect(portalService, portalPath, portalInterface, "SettingChanged", this,
                SLOT(noteSetting(QString, QString, QDBusVariant)));

    QDBusMessage read = QDBusMessage::createMethodCall(portalService, portalPath, portalInterface, "Read");
    read << QString(appearanceGroup) << QString(schemeKey);
    auto* watcher = new QDBusPendingCallWatcher(bus.asyncCall(read), this);
    connect(watcher, &QDBusPendingCallWatcher::finished, this, [this, watcher] {
        // Read wraps its value in a second variant.
        if (const QDBusPendingReply<QDBusVariant> reply = *watcher; reply.isValid()) {
            noteSetting(appearanceGroup, schemeKey, reply.value().variant().value<QDBusVariant>());
        }
    });
}

void DesktopScheme::noteSetting(const QString& group, const QString& key, const QDBusVariant& value) {
    if (group == appearanceGroup && key == schemeKey) {
        // 0 is no preference, 1 dark and 2 light.
        const uint choice = value.variant().toUInt();
        emit changed(choice == 0 ? std::nullopt : std::optional(choice == 1));
    }
}

} // namespace counterfoil::gui
