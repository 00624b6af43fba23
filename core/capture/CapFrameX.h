#pragma once

#include "perf/Recording.h"

namespace sf {

/// Reads a CapFrameX session, with its runs end to end. Whatever fails throws an `Error`.
Recording readCapFrameX(std::string_view text, std::string_view process);

} // namespace sf
