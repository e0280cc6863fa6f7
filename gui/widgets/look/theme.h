#pragma once

#include "core/values/tone.h"

#include <QColor>

namespace counterfoil::gui {

using counterfoil::Tone;

/// Styles the whole application. The scheme is `light`, `dark`, or empty to follow the desktop's choice.
void useScheme(const QString& scheme);

QColor colourOf(Tone tone);
/// The same, faint enough to stand behind text.
QColor washOf(Tone tone);
/// The name that the style sheet knows it by.
const char* nameOf(Tone tone);

} // namespace counterfoil::gui
