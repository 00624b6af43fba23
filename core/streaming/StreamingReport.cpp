#include "streaming/StreamingReport.h"

namespace sf {

std::vector<RegionTotals> regionTotals(const Streamer& streamer)
{
    const World& world = streamer.world();
    std::vector<RegionTotals> totals;
    totals.reserve(world.regions.size());
    for (const Region& region : world.regions)
        totals.push_back({region.name, region.pieces});

    for (const Unit& unit : streamer.units()) {
        if (unit.key.kind != UnitKey::Kind::Pieces)
            continue;
        const Batch& batch = streamer.batchOf(unit.key);
        for (const std::size_t piece : batch.pieces) {
            RegionTotals& region = totals[world.pieces[piece].region];
            if (unit.state != UnitState::Built) {
                ++region.waiting;
                continue;
            }
            ++region.built;
            const Prefab& prefab = world.prefabs[world.pieces[piece].prefab];
            region.triangles += prefab.triangles.near;
            region.bytes += prefab.instanced ? 0 : prefab.bytes;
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

} // namespace sf
