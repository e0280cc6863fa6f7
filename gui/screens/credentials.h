#pragma once

#include "gui/widgets/forms/form.h"

// The forms in which users look after what they sign in with.
namespace counterfoil::gui {

void openPasswordChange(Desk& desk);
/// Adds one, or removes the one that the user has.
void openSecondFactor(Desk& desk);
void openSecondFactorRequirement(Desk& desk);

/// Adds the member `password`, to be typed twice, after the form's other fields.
void askForNewPassword(FormSpec& spec);
Field appCodeField();

} // namespace counterfoil::gui
