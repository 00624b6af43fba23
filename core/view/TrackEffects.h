#pragma once

#include "view/QuadBatch.h"

namespace sf {

/// The marks and smoke of drifts, and the sparks and dust of crashes.
void addTracks(const DrawListBuilder& builder, QuadBatch& quads);

} // namespace sf
