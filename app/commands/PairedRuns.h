#pragma once

#include "analysis/Comparison.h"
#include "commands/Options.h"

namespace sf {

/// Has two programs bench one route in turn, until the verdict is settled or the pairs run out.
Outcome<Comparison> compareByRunning(const Options& options);

} // namespace sf
