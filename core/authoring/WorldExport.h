#pragma once

#include "gltf/Writer.h"
#include "world/World.h"

namespace sf {

struct WorldExport {
    std::string glb;
    std::size_t pieces = 0;
    std::size_t scattered = 0;
};

/// The ground, sea, pieces, lamps and scatter at full detail, without grass and flowers: of the
/// whole world, or of what streaming builds for a player at `at`. It gives the reason if there is
/// too much.
Result<WorldExport> exportWorld(const WorldPtr& world, std::optional<Vec2> at,
                                const gltf::ImageWriter& images,
                                const std::function<void(float)>& progress);

} // namespace sf
