#include "streaming/StreamingReport.h"

namespace sf {

StreamingStatus StreamingStatus::of(const Streamer& streamer)
{
    StreamingStatus status{streamer.way(), streamer.ranges().build, streamer.ranges().drop,
                           streamer.batchIndex().batches()};
    status.units.reserve(streamer.units().size());
    for (const Unit& unit : streamer.units())
        status.units.push_back({unit.key, unit.state, unit.bytes});
    return status;
}

UnitState StreamingStatus::stateOf(UnitKey key) const
{
    const auto found = std::ranges::lower_bound(units, key, {}, &UnitStatus::key);
    return found != units.end() && found->key == key ? found->state : UnitState::Unbuilt;
}

std::vector<RegionTotals> regionTotals(const Streamer& streamer)
{
    return regionTotals(streamer.batchIndex(), StreamingStatus::of(streamer));
}

std::vector<RegionTotals> regionTotals(const BatchIndex& batchIndex, const StreamingStatus& status)
{
    const World& world = batchIndex.world();
    std::vector<RegionTotals> totals;
    totals.reserve(world.regions.size());
    for (const Region& region : world.regions)
        totals.push_back({region.name, region.pieces});

    for (const UnitStatus& unit : status.units) {
        if (unit.key.kind != UnitKey::Kind::Pieces)
            continue;
        const Batch& batch = batchIndex.batch(unit.key.batch());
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

RegionTotals unitTotals(const StreamingStatus& status, UnitKey::Kind kind)
{
    RegionTotals totals;
    for (const UnitStatus& unit : status.units) {
        if (unit.key.kind != kind)
            continue;
        ++totals.pieces;
        ++(unit.state == UnitState::Built ? totals.built : totals.waiting);
        totals.bytes += unit.bytes;
    }
    return totals;
}

} // namespace sf
