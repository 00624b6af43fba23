#pragma once

#include "viewport/FrameLoop.h"

namespace sf {

/// The game's header, with the facts of the machine, build, world and settings as they now stand.
RecordingHeader headerOf(FrameLoop& game);

} // namespace sf
