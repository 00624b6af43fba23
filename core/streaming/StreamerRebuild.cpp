// The part of the streamer that carries what is built over to a new version of the world.

#include "streaming/Streamer.h"

namespace sf {
namespace {

/// Plants know their prefabs by index. Those whose prefab is no longer scattered are never
/// drawn again.
void replant(std::span<Unit> units, const World& before, const World& after)
{
    constexpr auto kGone = std::numeric_limits<std::uint32_t>::max();
    std::vector<std::uint32_t> indices(before.prefabs.size(), kGone);
    for (const ScatterLayer& layer : after.scatter) {
        for (const std::size_t prefab : layer.prefabs) {
            const auto old =
                std::ranges::find(before.prefabs, after.prefabs[prefab].name, &Prefab::name);
            if (old != before.prefabs.end())
                indices[old - before.prefabs.begin()] = prefab;
        }
    }
    for (Unit& unit : units) {
        for (ScatterInstance& item : unit.scattered) {
            if (std::isinf(item.rank) || indices[item.prefab] == kGone)
                item.rank = kInfinity;
            else
                item.prefab = indices[item.prefab];
        }
    }
}

bool outdates(const WorldChange& change, UnitKey key)
{
    if (key.kind != UnitKey::Kind::Terrain)
        return change.touchesAnything(key.area());
    // A skirt is fitted to the coarsest neighbour, whose corners lie up to a cell along the edge.
    return change.touchesGround(key.area().grown(kCellSize)) ||
           (key.level > 0 && change.touchesAnything(key.area()));
}

} // namespace

int Streamer::replaceWorld(BatchIndex batches, const WorldChange& change)
{
    const bool fits = batches.merged() == m_index.merged();
    return replaceBatchIndex(
        fits ? std::move(batches) : BatchIndex(batches.shared(), m_index.merged()), change);
}

void Streamer::setMerging(bool merging)
{
    if (merging != m_index.merged())
        replaceBatchIndex(BatchIndex(m_index.shared(), merging), {});
}

int Streamer::replaceBatchIndex(BatchIndex batchIndex, const WorldChange& change)
{
    m_runner.abandonAll();
    for (BuildJob* job : m_busyJobs) {
        job->result = {};
        job->busy = false;
    }
    m_busyJobs.clear();
    // The last arrivals are known by keys of the old world.
    m_counters.arrived = 0;

    const BatchIndex before = std::exchange(m_index, std::move(batchIndex));
    const std::vector<BatchRecord> records = std::exchange(m_records, {});
    surveyWorld();
    replant(m_units, before.world(), m_index.world());

    std::multimap<Seed, std::size_t> unclaimed;
    for (std::size_t batch = 0; batch < m_index.batches(); ++batch)
        unclaimed.emplace(m_index.batch(batch).identity, batch);
    std::vector<std::optional<std::size_t>> successors(before.batches());
    for (std::size_t batch = 0; batch < before.batches(); ++batch) {
        if (const auto node = unclaimed.extract(before.batch(batch).identity)) {
            successors[batch] = node.mapped();
            m_records[node.mapped()] = records[batch];
        }
    }

    int outdated = 0;
    for (Unit& unit : m_units) {
        bool changed = false;
        if (unit.key.kind != UnitKey::Kind::Pieces) {
            changed = outdates(change, unit.key);
        } else if (const std::optional<std::size_t> successor = successors[unit.key.batch()]) {
            changed = before.batch(unit.key.batch()).digest != m_index.batch(*successor).digest;
            unit.key = UnitKey::pieces(*successor);
            unit.bounds = m_index.batch(*successor).bounds;
        } else {
            free(unit);
            unit.state = UnitState::Unbuilt;
        }
        const bool built = unit.state == UnitState::Built;
        outdated += built && changed;
        unit.rebuild =
            built && (changed || unit.rebuild != Rebuild::None) ? Rebuild::Wanted : Rebuild::None;
    }
    std::erase_if(m_units, [](const Unit& unit) { return unit.state != UnitState::Built; });
    std::ranges::sort(m_units, {}, &Unit::key);
    recount();
    return outdated;
}

} // namespace sf
