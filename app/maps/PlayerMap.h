#pragma once

#include "world/World.h"

#include <QImage>

namespace sf {

/// The player's map of a square `area`, in the world's own colours: sea, shaded land, roads and
/// buildings. The ground is sampled `samples` times along a side. Safe on any thread.
QImage playerMapOf(const World& world, const Rect& area, int samples, int pixels);

} // namespace sf
