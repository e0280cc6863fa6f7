#pragma once

#include <QObject>

#include <optional>

class QDBusVariant;

namespace counterfoil::gui {

/// Follows the desktop's choice of light or dark, which Qt reports only from 6.5, through the XDG settings portal.
class DesktopScheme : public QObject {
    Q_OBJECT

public:
    explicit DesktopScheme(QObject* parent);

signals:
    /// Empty if the desktop has no preference.
    void changed(std::optional<bool> dark);

private slots:
    void noteSetting(const QString& group, const QString& key, const QDBusVariant& value);
};

} // namespace counterfoil::gui
