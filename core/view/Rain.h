#pragma once

#include "view/QuadBatch.h"

namespace sf {

/// The drops round the camera. Each is worked out from the time alone.
void addRain(const DrawListBuilder& builder, QuadBatch& quads, const World& world);

} // namespace sf
