#pragma once

#include "core/layout/paper.h"

#include <QFont>
#include <QRectF>

class QPainter;

// Setting text on paper. Lengths are in tenths of a point, and fonts need a QGuiApplication.
namespace counterfoil::layout {

inline constexpr int unitsPerPoint = 10;

QFont paperFont(double points);

/// Text that will show as it is. A character that no font has is spelt as <U+1F600>, but Chinese must have glyphs:
/// without them this throws a Failure.
QString printable(const std::string& text);

/// How tall the box's text is at that width.
double textHeight(const Box& box, double points, double width);
/// Shrinks the type until the text fits. Words are then cut, and a figure never is.
void drawFitted(QPainter& painter, const Box& box, double points, const QRectF& room);

} // namespace counterfoil::layout
