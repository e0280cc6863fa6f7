#pragma once

#include <QStringList>
#include <QWidget>

namespace counterfoil::test {

/// Whether a text has one of the program's own codes, such as `payout_paid`, `balance` or `staff/cf39`, with no wording
/// for it. A code in brackets after its name has one.
bool showsBareIdentifier(QString text);
/// The texts on show that do: labels, buttons, tabs, choices, hints, headings and cells.
QStringList bareIdentifiersIn(const QWidget& parent);

} // namespace counterfoil::test
