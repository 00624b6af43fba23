#pragma once

#include "viewport/Game.h"

namespace sf {

/// The game's preface, with the facts of the machine, build, world and settings as they now stand.
Preface prefaceOf(Game& game);

} // namespace sf
