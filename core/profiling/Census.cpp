#include "profiling/Census.h"

#include "room/SoloLink.h"
#include "world/Scatter.h"

namespace sf {

void buildAll(Runtime& runtime, float aspect)
{
    do {
        runtime.invalidateShadow();
        runtime.present(aspect);
    } while (!runtime.streamer().settled());
}

Census takeCensus(const WorldPtr& world, const RuntimeOptions& options, float aspect)
{
    SoloLink link(world);
    InlineRunner runner;
    Runtime runtime(world, link, runner, options);
    runtime.simulate({});
    buildAll(runtime, aspect);

    const DrawLists& lists = runtime.lists();
    const auto holdsLamp = [](const LightPool::Slot& slot) { return slot.lamp.has_value(); };
    ByPass<int> byPass{};
    for (const Pass pass : kPasses)
        byPass[pass] = static_cast<int>(lists[pass].size());
    return {.drawCalls = lists.drawCalls(),
            .drawCallsByPass = byPass,
            .budgeted = lists.budgeted(),
            .sceneNodes = lists.drawCalls() + 1,
            .counts = lists.counts,
            .at = runtime.player().pose().avatar.feet,
            .awake = static_cast<int>(runtime.entities().pool().all().size()),
            .piecesBuilt = runtime.streamer().counters().piecesBuilt,
            .litSlots =
                static_cast<int>(std::ranges::count_if(runtime.lights().lightSlots(), holdsLamp)),
            .bytesBuilt = runtime.streamer().counters().bytes,
            .rung = runtime.governor().rung(),
            .hour = runtime.frame().hour,
            .regions = regionTotals(runtime.streamer())};
}

std::int64_t countScatter(const World& world, const std::function<void(float)>& progress)
{
    std::int64_t count = 0;
    if (std::ranges::all_of(world.scatter, &ScatterLayer::cover))
        return count;
    forEachCell(world.bounds(), kCellSize, [&](Cell cell) {
        const HeightPatch ground(world.terrain, cell * HeightPatch::kQuads);
        for (const ScatterLayer& layer : world.scatter) {
            if (!layer.cover)
                forEachScatterItem(world, layer, ground.area(), ground,
                                   [&](const ScatterItem&) { ++count; });
        }
        progress(std::clamp(ground.area().min.y / world.size + 0.5F, 0.0F, 1.0F));
    });
    return count;
}

} // namespace sf
