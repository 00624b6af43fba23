#pragma once

#include "perf/Recording.h"

namespace sf {

/// Gives the frames of a format 1 capture, or of its CSV, today's meaning. That format stored each
/// GPU time with a later frame, and flagged frames of play as warm-up if they built a shader.
void upgradeFromFormat1(Recording& recording);

} // namespace sf
