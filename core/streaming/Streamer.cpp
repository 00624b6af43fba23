#include "streaming/Streamer.h"

namespace sf {
namespace {

using Kind = UnitKey::Kind;

/// The camera trails the player, so what depends on its distance is built this much earlier.
constexpr float kCameraLead = 24;

/// How far a scattered item may reach out of its cell.
constexpr float kOverhang = 6;

} // namespace

Streamer::Streamer(WorldPtr world, JobRunner& runner, MeshStore& meshes)
    : m_index(std::move(world)), m_runner(runner), m_meshes(meshes)
{
    m_units.reserve(kUsualUnits);
    m_queue.reserve(kUsualUnits);
    m_busyJobs.reserve(m_jobs.size());
    surveyWorld();
}

void Streamer::BuildJob::work()
{
    const auto began = std::chrono::steady_clock::now();
    result = buildUnit(*batchIndex, key);
    buildMs = FloatMs(std::chrono::steady_clock::now() - began).count();
}

void Streamer::surveyWorld()
{
    m_records.resize(m_index.batches());
    m_hasScatter = false;
    m_coverRange = 0;
    for (const ScatterLayer& layer : m_index.world().scatter) {
        m_hasScatter = m_hasScatter || !layer.cover;
        if (layer.cover)
            m_coverRange = std::max(m_coverRange, layer.range);
    }
}

void Streamer::tick(Vec2 position, Vec2 velocity, const StreamingRanges& ranges,
                    const StreamingBudget& budget)
{
    m_way = {position, position + velocity * static_cast<float>(ranges.lookAhead.count())};
    m_ranges = ranges;
    m_counters.examined = 0;
    m_counters.arrived = 0;
    m_counters.arrivedBytes = 0;

    const Counters before = m_counters;
    dropWhatIsFar();
    m_sorted = m_units.size();
    queueWhatIsNear();
    const bool grew = m_units.size() > m_sorted;
    handOver(budget.bytes);
    startBuilds(budget.jobs);
    recount();
    m_counters.changes += grew || m_counters.arrived > 0 || before.queued != m_counters.queued ||
                          before.building != m_counters.building ||
                          before.built != m_counters.built;
}

void Streamer::forgetDetail()
{
    for (Unit& unit : m_units) {
        unit.detail = Detail::Far;
        for (ScatterInstance& item : unit.scattered)
            item.detail = Detail::Far;
    }
}

const Unit* Streamer::find(UnitKey key) const
{
    const auto found = std::ranges::lower_bound(m_units, key, {}, &Unit::key);
    return found != m_units.end() && found->key == key ? &*found : nullptr;
}

UnitState Streamer::stateOf(UnitKey key) const
{
    const Unit* unit = find(key);
    return unit ? unit->state : UnitState::Unbuilt;
}

float Streamer::distanceTo(UnitKey key) const
{
    if (key.kind == Kind::Pieces)
        return m_index.distance(batchOf(key), m_way);
    if (key.kind != Kind::Terrain)
        return m_way.distanceTo(key.area().grown(kOverhang));
    // Four siblings replace their parent together, so they come and go by its distance.
    return m_way.distanceTo((key.level == kCoarsestLevel ? key : key.parent()).area());
}

float Streamer::buildDistance(UnitKey key) const
{
    switch (key.kind) {
    case Kind::Terrain:
        return kCameraLead + (key.level == kCoarsestLevel ? m_ranges.horizon
                                                          : m_ranges.splitDistance(key.parent()));
    case Kind::Pieces:
        return m_ranges.buildDistanceOf(batchOf(key));
    case Kind::Scatter:
        return m_ranges.build;
    case Kind::Cover:
        return kCameraLead + m_coverRange * m_ranges.cover;
    }
    return 0;
}

float Streamer::dropDistance(UnitKey key) const
{
    const auto own = key.kind == Kind::Pieces ? batchOf(key).own.dropMargin : std::nullopt;
    return buildDistance(key) + own.value_or(m_ranges.margin());
}

Unit Streamer::queuedUnit(UnitKey key) const
{
    Unit unit{.key = key, .distance = distanceTo(key)};
    const Rect area = key.area();
    constexpr float kAnyHeight = 5000;
    unit.bounds = {lifted(area.min, -kAnyHeight), lifted(area.max, kAnyHeight)};
    if (key.kind == Kind::Terrain) {
        // The ground comes before what stands on it, coarse first so that it has no holes.
        unit.urgency = -1 - key.level;
    } else if (key.kind == Kind::Pieces) {
        const Batch& batch = batchOf(key);
        unit.urgency = static_cast<int>(batch.priority);
        unit.bounds = batch.bounds;
    } else {
        unit.urgency =
            static_cast<int>(key.kind == Kind::Cover ? Priority::Decoration : Priority::Scenery);
    }
    return unit;
}

void Streamer::free(Unit& unit)
{
    for (const Detail detail : kDetails)
        m_meshes.remove(std::exchange(unit.meshes[detail], {}));
}

void Streamer::dropWhatIsFar()
{
    const ZoneScope zone(Zone::Drop);
    const auto far = [&](const Unit& unit) { return unit.distance > dropDistance(unit.key); };
    for (Unit& unit : m_units) {
        ++m_counters.examined;
        unit.distance = distanceTo(unit.key);
        if (far(unit) && unit.state == UnitState::Built) {
            ++m_counters.drops;
            free(unit);
        }
    }
    std::erase_if(m_units, far);
}

void Streamer::queueWhatIsNear()
{
    const ZoneScope zone(Zone::Queue);
    const auto around = [&](UnitKey sample) {
        return m_way.bounds().grown(buildDistance(sample) + kOverhang);
    };

    const UnitKey root = UnitKey::tile(kCoarsestLevel, {});
    forEachCell(around(root), root.size(),
                [&](Cell cell) { wantTile(UnitKey::tile(kCoarsestLevel, cell)); });

    const auto wantBatch = [&](std::size_t batch) { want(UnitKey::pieces(batch)); };
    m_index.forEachBatchIn(m_way.bounds().grown(m_ranges.build), false, wantBatch);
    m_index.forEachBatchIn(m_way.bounds().grown(m_ranges.horizon), true, wantBatch);

    const Rect land = m_index.world().bounds().grown(-1);
    for (const Kind kind : {Kind::Scatter, Kind::Cover}) {
        if (kind == Kind::Scatter ? !m_hasScatter : m_coverRange == 0)
            continue;
        forEachCell(around({kind}), kCellSize, [&](Cell cell) {
            const UnitKey key{kind, 0, cell.x, cell.y};
            if (key.area().overlaps(land))
                want(key);
        });
    }
    if (m_units.size() > m_sorted)
        std::ranges::sort(m_units, {}, &Unit::key);
}

/// Queues the unit if it is new and near enough. Returns whether it is now in range.
bool Streamer::want(UnitKey key)
{
    ++m_counters.examined;
    if (std::ranges::binary_search(std::span(m_units).first(m_sorted), key, {}, &Unit::key))
        return true;
    if (distanceTo(key) > buildDistance(key))
        return false;
    m_units.push_back(queuedUnit(key));
    return true;
}

void Streamer::wantTile(UnitKey tile)
{
    if (!want(tile) || tile.level == 0)
        return;
    for (const UnitKey child : tile.children())
        wantTile(child);
}

void Streamer::handOver(std::size_t byteBudget)
{
    std::size_t largest = 0;
    for (BuildJob* job : m_busyJobs) {
        if (!job->finished())
            continue;
        Unit* unit = find(job->key);
        if (unit && (unit->state == UnitState::Building || unit->rebuild == Rebuild::Running)) {
            const std::size_t bytes = job->result.bytes();
            if (m_counters.arrivedBytes + bytes > byteBudget && m_counters.arrived > 0)
                break;
            m_counters.arrivedBytes += bytes;
            if (bytes >= largest)
                m_counters.largestArrival = unit->key;
            largest = std::max(largest, bytes);
            accept(*unit, *job);
        } else {
            ++m_counters.staleBuilds;
        }
        job->result = {};
        job->busy = false;
    }
    std::erase_if(m_busyJobs, [](const BuildJob* job) { return !job->busy; });
}

void Streamer::accept(Unit& unit, BuildJob& job)
{
    const ZoneScope zone(Zone::Accept, UnitSubject{m_index, unit.key});
    free(unit);
    unit.state = UnitState::Built;
    unit.rebuild = Rebuild::None;
    unit.bytes = job.result.bytes();
    unit.bounds = job.result.bounds;
    unit.scattered = std::move(job.result.scattered);
    unit.clusters = std::move(job.result.clusters);
    unit.occluders = std::move(job.result.occluders);
    unit.waters = std::move(job.result.waters);
    for (const Detail detail : kDetails)
        unit.meshes[detail] = m_meshes.add(std::move(job.result.meshes[detail]));
    if (unit.key.kind == Kind::Pieces) {
        BatchRecord& record = m_records[unit.key.batch()];
        record = {record.builds + 1, job.buildMs, unit.bytes};
    }
    ++m_counters.arrived;
    ++m_counters.builds;
}

void Streamer::startBuilds(std::size_t mostJobs)
{
    m_queue.clear();
    for (Unit& unit : m_units) {
        if (unit.state == UnitState::Queued || unit.rebuild == Rebuild::Wanted)
            m_queue.push_back(&unit);
    }
    std::ranges::sort(m_queue, {}, &Unit::turn);
    for (Unit* unit : m_queue) {
        if (m_busyJobs.size() >= std::min(mostJobs, m_jobs.size()))
            return;
        BuildJob& job = *std::ranges::find(m_jobs, false, &BuildJob::busy);
        job.batchIndex = &m_index;
        job.key = unit->key;
        job.busy = true;
        job.rearm();
        if (unit->rebuild == Rebuild::Wanted)
            unit->rebuild = Rebuild::Running;
        else
            unit->state = UnitState::Building;
        m_busyJobs.push_back(&job);
        m_runner.submit(job);
    }
}

void Streamer::recount()
{
    Counters& counters = m_counters;
    counters.queued = counters.building = counters.built = counters.rebuilding = 0;
    counters.piecesBuilt = 0;
    counters.bytes = 0;
    for (const Unit& unit : m_units) {
        counters.queued += unit.state == UnitState::Queued;
        counters.building += unit.state == UnitState::Building;
        if (unit.state != UnitState::Built)
            continue;
        ++counters.built;
        counters.rebuilding += unit.rebuild != Rebuild::None;
        counters.bytes += unit.bytes;
        if (unit.key.kind == Kind::Pieces)
            counters.piecesBuilt += static_cast<int>(batchOf(unit.key).pieces.size());
    }
}

} // namespace sf
