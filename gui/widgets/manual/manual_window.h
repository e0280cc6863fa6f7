#pragma once

class QWidget;

namespace counterfoil::gui {

/// Brings up the one window of the manual, in the desk's language. It has no parent, so it can be read beside a form.
QWidget& openManual();

} // namespace counterfoil::gui
