#pragma once

#include "viewport/Game.h"

namespace sf {

/// The version, and the commit that it was built from. CMake writes its definition.
extern const char* const kBuild;

/// The game's preface, with the facts of the machine, build, world and settings as they now stand.
Preface prefaceOf(Game& game);

} // namespace sf
