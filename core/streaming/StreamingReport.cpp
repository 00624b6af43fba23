#include "streaming/StreamingReport.h"

namespace sf {

std::vector<RegionTotals> regionTotals(const Streamer& streamer)
{
    const World& world = streamer.registry().world();
    std::vector<RegionTotals> totals;
    totals.reserve(world.regions.size());
    for (const Region& region : world.regions)
        totals.push_back({region.name, region.pieces});

    for (const Unit& unit : streamer.units()) {
        if (unit.key.kind != UnitKey::Kind::Pieces)
            continue;
        const Batch& batch = streamer.registry().batch(unit.key.batch());
        const auto trianglesOf = [&](std::size_t piece) {
            return world.prefabs[world.pieces[piece].prefab].triangles.near;
        };
        std::size_t batchTriangles = 0;
        for (const std::size_t piece : batch.pieces)
            batchTriangles += trianglesOf(piece);
        for (const std::size_t piece : batch.pieces) {
            RegionTotals& region = totals[world.pieces[piece].region];
            if (unit.state != UnitState::Built) {
                ++region.waiting;
                continue;
            }
            ++region.built;
            region.triangles += trianglesOf(piece);
            region.bytes +=
                unit.bytes * trianglesOf(piece) / std::max<std::size_t>(batchTriangles, 1);
        }
    }
    return totals;
}

RegionTotals unitTotals(const Streamer& streamer, UnitKey::Kind kind)
{
    RegionTotals totals;
    for (const Unit& unit : streamer.units()) {
        if (unit.key.kind != kind)
            continue;
        ++totals.pieces;
        ++(unit.state == UnitState::Built ? totals.built : totals.waiting);
        totals.bytes += unit.bytes;
    }
    return totals;
}

std::vector<PieceMark> piecesIn(const Streamer& streamer, const Rect& area)
{
    const Registry& registry = streamer.registry();
    std::vector<PieceMark> marks;
    for (const bool landmarks : {false, true}) {
        registry.forEachBatchIn(area, landmarks, [&](std::size_t batch) {
            const UnitState state = streamer.stateOf(UnitKey::pieces(batch));
            for (const std::size_t piece : registry.batch(batch).pieces)
                marks.push_back({&registry.world().pieces[piece], state});
        });
    }
    return marks;
}

} // namespace sf
