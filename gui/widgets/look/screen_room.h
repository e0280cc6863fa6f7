#pragma once

#include <QSize>

class QWidget;

namespace counterfoil::gui {

/// The largest that a window can be on its screen, beside the desktop's panels and its own frame.
QSize roomFor(const QWidget& window);
/// Moves a window no further than it takes to have all of it on its screen.
void keepOnScreen(QWidget& window);

} // namespace counterfoil::gui
