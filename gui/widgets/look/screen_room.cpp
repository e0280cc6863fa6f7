#include "gui/widgets/look/screen_room.h"

#include <QScreen>
#include <QWidget>

#include <algorithm>

namespace counterfoil::gui {

QSize roomFor(const QWidget& window) {
    // A window has no frame to measure until it is on show.
    constexpr QMargins usualFrame(8, 40, 8, 8);
    return window.screen()->availableSize().shrunkBy(usualFrame);
}

void keepOnScreen(QWidget& window) {
    const QRect room = window.screen()->availableGeometry();
    const QRect frame = window.frameGeometry();
    if (!room.contains(frame)) {
        window.move(std::max(room.x(), std::min(frame.x(), room.x() + room.width() - frame.width())),
                    std::max(room.y(), std::min(frame.y(), room.y() + room.height() - frame.height())));
    }
}

} // namespace counterfoil::gui
