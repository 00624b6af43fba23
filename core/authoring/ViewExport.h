#pragma once

#include "authoring/WorldExport.h"
#include "runtime/Runtime.h"

namespace sf {

/// All that the renderer holds for a player who has just arrived, in every direction, so that
/// another renderer can do the same work: batches and instances at both detail levels, grass,
/// figures and lamps. docs/authoring.md lists the `extras` that go with them.
WorldExport exportView(const WorldPtr& world, RuntimeOptions options,
                       const gltf::ImageWriter& images);

} // namespace sf
