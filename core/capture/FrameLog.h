#pragma once

#include "base/Result.h"
#include "perf/Recording.h"

namespace sf {

/// Reads CapFrameX's JSON, or a table of frame times by its columns' names: our own CSV,
/// PresentMon's in its three generations, MangoHud's or FRAPS's. Of several processes it takes the
/// one that `process` names or numbers, or else the likeliest to be the game.
Result<Recording> readFrameLog(std::string_view text, std::string_view process = {});

} // namespace sf
