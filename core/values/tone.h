#pragma once

namespace counterfoil {

/// What a colour says.
enum class Tone { Plain, Muted, Accent, Good, Warning, Bad };

} // namespace counterfoil
