#pragma once

#include "core/model/staff.h"

#include <QString>

namespace counterfoil::office {

/// Whether it is among the first that a guesser would try for this user.
bool isEasyToGuess(const QString& password, const UserName& user);

} // namespace counterfoil::office
