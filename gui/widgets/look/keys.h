#pragma once

#include <QKeyEvent>

namespace counterfoil::gui {

/// Accountants use the one on the number pad, which Qt tells from the other.
inline bool isEnter(const QKeyEvent& event) {
    return event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
}

} // namespace counterfoil::gui
