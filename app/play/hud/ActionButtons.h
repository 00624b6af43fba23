#pragma once

#include "game/Action.h"
#include "runtime/Runtime.h"
#include "viewport/Hud.h"

namespace sf {

/// The icon, label and state of an action's button, for what the player is now doing.
HudButton buttonFor(Action action, const Runtime& runtime);

} // namespace sf
