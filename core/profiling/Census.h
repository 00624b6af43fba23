#pragma once

#include "runtime/Runtime.h"
#include "streaming/StreamingReport.h"

namespace sf {

/// What would be built and drawn at a place, in a frame that redraws the shadow.
struct Census {
    int drawCalls = 0;
    ByPass<int> drawCallsByPass{};
    DrawLoad budgeted;
    int sceneNodes = 0; ///< A model for each draw call, and the camera.
    DrawCounts counts;
    Vec3 at{}; ///< Where the player stands.
    int awake = 0;
    int piecesBuilt = 0;
    int litSlots = 0; ///< That hold a lamp.
    std::size_t bytesBuilt = 0;
    int rung = 0;
    float hour = 0;
    std::vector<RegionTotals> regions;
};

/// Presents frames, on an `InlineRunner`, until everything in range is built.
void buildAll(Runtime& runtime, float aspect);

/// Runs the game's own streaming and culling, with no window, until everything is built.
Census takeCensus(const WorldPtr& world, const RuntimeOptions& options, float aspect);

/// The scattered items in the whole world, without ground cover. Its cost grows with the area, so
/// it calls `progress` with the share done.
std::int64_t countScatter(const World& world, const std::function<void(float)>& progress);

} // namespace sf
